//! One run of a program's cases, as the server sees it.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use gen_lsp_types::{
    self as lsp, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Position, Uri,
};
use percent_encoding::percent_decode_str;
use retina::Dialect;

use super::super::client::Waker;
use super::super::findings::diagnostic;
use super::super::text::Text;
use super::process::Report;
use crate::cli::message::counted;

/// One slip often fails every case. The tally counts the rest.
const MOST_FAILURES: usize = 20;

/// The process ends when this is dropped, and also when the server is killed.
pub struct Trial {
    _stdin: Option<ChildStdin>,
    /// Until the last report has come.
    incoming: Option<Receiver<Report>>,
    reports: Vec<Report>,
    cases: Uri,
}

impl Trial {
    /// `None` for a document that is no file. `retina` is the path of this binary.
    pub fn start(retina: &Path, program: &Uri, dialect: Option<Dialect>, waker: Waker) -> Option<Self> {
        let mut command = Command::new(retina);
        command.args(["lsp", "--stdio", "--cases-of"]).arg(path_of(program)?);
        command.args(dialect.map(|dialect| format!("--dialect={dialect}")));
        let (sender, incoming) = mpsc::channel();
        let started =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().and_then(|mut child| {
                let stdin = child.stdin.take();
                thread::Builder::new().spawn(move || relay(child, sender, &waker)).map(|_| stdin)
            });
        let reports = Vec::from_iter(
            started.as_ref().err().map(|error| stopped(&format!("cannot start {}: {error}", retina.display()))),
        );
        Some(Self { _stdin: started.ok().flatten(), incoming: Some(incoming), reports, cases: Self::cases_of(program) })
    }

    /// The case file beside a program.
    pub fn cases_of(Uri(program): &Uri) -> Uri {
        let name = program.rfind('/').map_or(0, |slash| slash + 1);
        let end = program.rfind('.').filter(|&dot| dot > name).unwrap_or(program.len());
        Uri(format!("{}.toml", &program[..end]))
    }

    /// Takes in the reports that have come.
    pub fn catch_up(&mut self) {
        while let Some(incoming) = &self.incoming {
            match incoming.try_recv() {
                Ok(report) => self.reports.push(report),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.incoming = None,
            }
        }
    }

    /// `2 of 3 cases pass`, once they have all run.
    pub fn tally(&self) -> Option<String> {
        let is_stopped = matches!(self.reports.last()?, Report::Stopped { .. });
        let (passed, all) =
            (self.reports.iter().filter(|report| matches!(report, Report::Passed)).count(), self.reports.len());
        let verb = if all == 1 { "passes" } else { "pass" };
        (self.incoming.is_none() && !is_stopped).then(|| format!("{passed} of {} {verb}", counted(all, "case")))
    }

    /// A failure is shown where its run stopped, unless the text has changed since, and otherwise on `last_line`.
    pub fn diagnostics(&self, text: &Text, last_line: usize, is_as_saved: bool) -> Vec<Diagnostic> {
        let show = |report: &Report| {
            let (severity, message, case_line, line) = match report {
                Report::Passed => return None,
                Report::Failed { message, case_line, program_line } => {
                    (DiagnosticSeverity::Error, message, case_line, program_line.filter(|_| is_as_saved))
                }
                Report::Stopped { message, case_line } => (DiagnosticSeverity::Warning, message, case_line, None),
            };
            let line = line.and_then(|line| text.lines.get(line - 1)).unwrap_or(&text.lines[last_line]);
            let case = Position { line: case_line.saturating_sub(1) as u32, character: 0 };
            let location = Location { uri: self.cases.clone(), range: lsp::Range { start: case, end: case } };
            let related = DiagnosticRelatedInformation { location, message: "in the case file".into() };
            let shown = diagnostic(text.range(line), severity, "case", message.clone());
            Some(Diagnostic { related_information: Some(vec![related]), ..shown })
        };
        self.reports.iter().filter_map(show).take(MOST_FAILURES).collect()
    }
}

fn relay(mut child: Child, reports: Sender<Report>, waker: &Waker) {
    let lines = child.stdout.take().into_iter().flat_map(|stdout| BufReader::new(stdout).lines());
    for report in lines.map_while(io::Result::ok).filter_map(|line| serde_json::from_str(&line).ok()) {
        let is_news = !matches!(report, Report::Passed);
        if reports.send(report).is_ok() && is_news {
            waker.wake();
        }
    }
    if let Ok(status) = child.wait()
        && !status.success()
    {
        _ = reports.send(stopped(&format!("their process ended with {status}")));
    }
    drop(reports);
    waker.wake();
}

fn stopped(why: &str) -> Report {
    Report::Stopped { message: format!("the cases did not all run: {why}"), case_line: 1 }
}

fn path_of(Uri(uri): &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    // On Windows `///c:/a` is on a drive, and `//host/a` is a path as it stands.
    Some(path.strip_prefix(if cfg!(windows) { "///" } else { "//" }).unwrap_or(&path).into())
}
