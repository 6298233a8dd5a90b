//! Drives each parser, and the executor, with arbitrary bytes. The fuzz targets include this file too.
//!
//! A case is a byte of settings, then a piece of program, and after [`SEPARATOR`] the input.

use std::time::Duration;

use retina::{Dialect, Error, ErrorKind, Options, Program, Source};

pub const SEPARATOR: u8 = 1;

const MAX_SIZE: usize = 1 << 14;

struct Case<'a> {
    settings: u8,
    code: &'a [u8],
    input: &'a [u8],
}

impl<'a> Case<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let (&settings, rest) = bytes.split_first().unwrap_or((&0, &[]));
        let mut parts = rest.splitn(2, |&byte| byte == SEPARATOR);
        Self { settings, code: parts.next().unwrap_or_default(), input: parts.next().unwrap_or_default() }
    }

    fn code_as_line(&self) -> String {
        String::from_utf8_lossy(self.code).replace('\n', "¶")
    }

    fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[usize::from(self.settings >> 1) % choices.len()]
    }

    /// Panics unless the run ends in valid UTF-8, or in an error that is fit to show.
    fn run(&self, source: Source, max_steps: u64) {
        let dialect = if self.settings & 1 == 0 { Dialect::V1_2 } else { Dialect::V0_8_2 };
        let options = Options::new().seed(1).threads(1).timeout(Duration::from_millis(50));
        let options = options.max_steps(max_steps).max_size(MAX_SIZE);
        let mut output = Vec::new();
        let outcome = Program::new(&source.with_dialect(dialect))
            .and_then(|program| program.runner(&options).run_reader(&mut &*self.input, &mut output));
        assert!(str::from_utf8(&output).is_ok(), "the output is not UTF-8");
        if let Err(error) = outcome {
            assert_presentable(&error);
        }
    }
}

/// A report must be short, safe for a terminal, and give a place unless a limit was met before the first stage.
pub fn assert_presentable(error: &Error) {
    let report = error.report("case.ret", false);
    assert!(report.len() < 8192, "a report of {} bytes", report.len());
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "a control character in {report:?}");
    let may_lack_place = matches!(error.kind(), ErrorKind::SizeLimit | ErrorKind::Timeout);
    assert!(error.position().is_some() || may_lack_place, "no place in {report:?}");
}

/// The code is a program file, which is compiled and barely started.
pub fn program(bytes: &[u8]) {
    let case = Case::new(bytes);
    case.run(if case.pick(&[true, false]) { Source::new(case.code) } else { Source::exact(case.code) }, 0);
}

/// The code is the second line of a stage.
pub fn substitution(bytes: &[u8]) {
    let case = Case::new(bytes);
    let stage =
        case.pick(&[r"(\w)(?<n>\d)*", r"\d+", "", r"r`(.)(x)?", r"O$`\S+", r"3+`.+", r"Lw$`(.).?", "%`(a)|(b)"]);
    case.run(Source::exact(format!("{stage}\n{}", case.code_as_line())), 50);
}

/// The code is the regex of a stage.
pub fn regex(bytes: &[u8]) {
    let case = Case::new(bytes);
    let flags = case.pick(&["", "i", "r", "ms", "x", "n", "e", "ei", "ri", "v", "w", "a", "rw", "l", "c", "xr"]);
    case.run(Source::exact(format!("{flags}`{}\n<$&$1$#2>", case.code_as_line())), 50);
}

/// The code is a program file, which runs until it ends or meets a limit.
pub fn executor(bytes: &[u8]) {
    let case = Case::new(bytes);
    case.run(Source::new(case.code), 200);
}
