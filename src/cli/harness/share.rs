//! `retina share`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueHint;
use retina::share::{ByteCount, Submission};
use retina::{Dialect, Program, Source};

use super::output;
use crate::cli::failure::Failure;
use crate::cli::puzzles::input::Input;
use crate::cli::run::ProgramText;
use crate::cli::source::{self, Named};
use crate::cli::{inspect, message};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that holds the program
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "lines")]
    program: Option<PathBuf>,
    /// One line of the program, instead of a PROGRAM file; repeat it for more lines
    #[arg(short = 'e', value_name = "LINE", conflicts_with = "program", allow_hyphen_values = true)]
    lines: Vec<String>,
    /// Lines that run before the program and are not counted, such as '%(G`' to run it on each input line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    header: Option<String>,
    /// Lines that run after the program and are not counted
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    footer: Option<String>,
    /// The input for the link, or - for stdin
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// Add an explanation of each stage, regex and substitution to the post
    #[arg(long)]
    explain: bool,
    /// What to print
    #[arg(long, value_name = "FORMAT", default_value = "post")]
    format: Format,
    /// The version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION")]
    dialect: Option<Dialect>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An answer for Code Golf, in Markdown
    Post,
    /// A link to TIO
    Tio,
    /// A link to Attempt This Online
    Ato,
    /// The byte count
    Bytes,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    if [&arguments.program, &arguments.input].iter().all(|path| path.as_deref().is_some_and(source::is_stdin)) {
        return Err(Failure::Usage("the program and --input cannot both be stdin".into()));
    }
    let (name, source) = match &arguments.program {
        Some(path) => (source::name_of(path), Source::new(read_program(path)?)),
        None => ("<-e>".into(), Source::exact(arguments.lines.join("\n"))),
    };
    let named = Named { name, source: arguments.dialect.into_iter().fold(source, Source::with_dialect) };
    let submission = Submission {
        header: arguments.header.clone().unwrap_or_default(),
        footer: arguments.footer.clone().unwrap_or_default(),
        input: arguments.input.as_deref().map(Input::read).transpose()?.map(|input| input.text).unwrap_or_default(),
        ..Submission::of_source(&named.source)
    };
    // This comes first, since it refuses a program that is too large even to be compiled.
    let is_explained = arguments.explain && matches!(arguments.format, Format::Post);
    let explanation = is_explained.then(|| submission.explanation()).transpose();
    let explanation = explanation.map_err(|error| Failure::Run(format!("--explain: {error}")))?;
    warn_of_slips(&named);
    if let Err(error) = Program::new(&submission.source()) {
        message::warning(&format!("what is shared does not run: {}", message::printable(error.to_string())), None);
    }
    if matches!(arguments.format, Format::Post | Format::Tio) {
        let parts = [("program", &submission.program()), ("input", &submission.input)];
        for (part, _) in parts.iter().filter(|(_, text)| text.contains('\r')) {
            let help = (*part == "program").then_some("a regex or a transliteration can say `\\r` instead");
            message::warning(&format!("TIO turns each CR into an LF, so the link runs with another {part}"), help);
        }
    }
    output::print(&match arguments.format {
        Format::Post => submission.post(explanation.as_deref()),
        Format::Tio => submission.tio_link(),
        Format::Ato => {
            let missing = || Failure::Run("Attempt This Online has only Retina 1.2; TIO has 0.8.2 too".into());
            submission.ato_link().ok_or_else(missing)?
        }
        Format::Bytes => {
            let count = ByteCount::of(&submission.code);
            count.reason().inspect(|reason| message::note(reason));
            count.bytes.to_string()
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn read_program(path: &Path) -> Result<Vec<u8>, Failure> {
    let name = source::name_of(path);
    let bytes = source::read(path).map_err(|error| Failure::Run(format!("cannot read the program {name}: {error}")))?;
    ProgramText::new(&bytes).warn_of_damage(&name);
    Ok(bytes)
}

/// Says where the code that is posted will not do what the file does, or was meant to.
pub fn warn_of_slips(named: &Named) {
    if let Ok(program) = Program::new(&named.source) {
        inspect::warn_at_load(named, &program);
    }
    if let Some(lost) = lost_options(named) {
        let is_linewise = lost.split(' ').any(|word| ["-n", "--each-line"].contains(&word));
        let help = is_linewise.then_some("share's --header '%(G`' runs a program on each line of the input");
        message::warning(&format!("the sites take no options, so {} runs there without `{lost}`", named.name), help);
    }
}

/// Those of a script's options that a post cannot have, if there are any.
pub fn lost_options(named: &Named) -> Option<String> {
    let is_kept = |word: &str| {
        ["run", "--", "--dialect"].contains(&word) || word.trim_start_matches("--dialect=").parse::<Dialect>().is_ok()
    };
    let words = named.source.script_words().unwrap_or_default().iter().map(String::as_str);
    let lost: Vec<&str> = words.filter(|word| !is_kept(word)).collect();
    (!lost.is_empty()).then(|| message::printable(lost.join(" ")))
}
