//! Runs the reference command on one input, within bounds on its time and its output.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use retina::harness::MAX_OUTPUT_MIB;
use wait_timeout::ChildExt;

use super::process_group::Group;
use crate::cli::message::printable;

/// How long a wait may be before an interrupt is looked for.
const TICK: Duration = Duration::from_millis(20);
/// How long the last words of a failed reference may take to arrive.
const GRACE: Duration = Duration::from_millis(500);
const SHOWN_LINES: usize = 5;
const SHOWN_COLUMNS: usize = 200;

/// The message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum ReferenceFailure {
    #[error("cannot run {0}")]
    Start(String),
    /// With the end of its stderr, or a hint, as further lines.
    #[error("it ended with {0}{1}")]
    Status(ExitStatus, String),
    #[error("it timed out after {0:?}, or a process that it started did; --timeout allows more")]
    Hang(Duration),
    #[error("its {0} passed the limit of {MAX_OUTPUT_MIB} MiB")]
    Flood(&'static str),
}

impl ReferenceFailure {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Start(..) | Self::Status(..) => "reference fails",
            Self::Hang(_) => "reference hangs",
            Self::Flood(_) => "reference floods",
        }
    }
}

pub struct Reference {
    /// There is at least one.
    words: Vec<String>,
}

/// The name of one of the command's outputs, and its bytes, up to its end or to just past the limit.
type Output = (&'static str, Vec<u8>);

impl Reference {
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        // On Windows a backslash is part of a path, and escapes nothing. It hides as NUL, which no argument can hold.
        let command = if cfg!(windows) { &command.replace('\\', "\0") } else { command };
        let words = shlex::split(command).ok_or("the command has an unclosed quotation")?;
        let words: Vec<String> = words.iter().map(|word| word.replace('\0', "\\")).collect();
        if words.is_empty() { Err("the command is empty") } else { Ok(Self { words }) }
    }

    /// What it prints. As in a shell's `$(...)`, that ends when all who hold its stdout have closed it.
    pub fn run(&self, input: &str, timeout: Duration) -> Result<String, ReferenceFailure> {
        let cannot_run = |error| self.cannot_run(&error);
        let (started, (sender, outputs)) = (Instant::now(), mpsc::channel());
        let mut group = self.start(input, &sender).map_err(cannot_run)?;
        let (mut stdout, mut stderr) = (None, None);
        let status = loop {
            group.pass_on_interrupt();
            if let Ok(output) = outputs.recv_timeout(if stdout.is_none() { TICK } else { Duration::ZERO }) {
                let kept = if output.0 == "stdout" { &mut stdout } else { &mut stderr };
                *kept = Some(within_limit(output)?);
            }
            if stdout.is_some()
                && let Some(status) = group.leader.wait_timeout(TICK).map_err(cannot_run)?
            {
                break status;
            } else if started.elapsed() > timeout {
                return Err(ReferenceFailure::Hang(timeout));
            }
        };
        drop(group);
        if status.success() {
            return Ok(String::from_utf8_lossy(&stdout.unwrap_or_default()).into());
        }
        let stderr = stderr.map(Ok).or_else(|| outputs.recv_timeout(GRACE).ok().map(within_limit)).transpose()?;
        Err(ReferenceFailure::Status(status, self.last_words(&stderr.unwrap_or_default())))
    }

    fn cannot_run(&self, error: &io::Error) -> ReferenceFailure {
        let name = printable(&self.words[0]);
        let hint = format!("\n    A Retina program needs its interpreter: --against 'retina {name}'");
        ReferenceFailure::Start(format!("{name}: {error}{}", if name.ends_with(".ret") { &hint } else { "" }))
    }

    /// Each pipe has a thread that nobody waits for, since a process that left the group may hold it for ever.
    fn start(&self, input: &str, sender: &Sender<Output>) -> io::Result<Group> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(&mut command)?;
        let (stdin, input) = (group.leader.stdin.take(), input.to_owned());
        // A reference need not read all of its input.
        thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        collect(group.leader.stdout.take(), "stdout", sender.clone())?;
        collect(group.leader.stderr.take(), "stderr", sender.clone())?;
        Ok(group)
    }

    fn last_words(&self, stderr: &[u8]) -> String {
        let stderr = String::from_utf8_lossy(stderr);
        let shown = |line: &str| printable(line.chars().take(SHOWN_COLUMNS).collect::<String>());
        let mut lines: Vec<String> = stderr.trim_end().lines().rev().take(SHOWN_LINES).map(shown).collect();
        lines.reverse();
        if let Some(word) = self.words.iter().find(|word| ["|", "<", ">", "&&", "||"].contains(&word.as_str())) {
            let shell = if cfg!(windows) { "cmd /C" } else { "sh -c" };
            lines.push(format!("No shell runs the command, so `{word}` was an argument. Put it inside {shell} '...'."));
        }
        lines.iter().map(|line| format!("\n    {line}")).collect()
    }
}

fn collect(pipe: Option<impl Read + Send + 'static>, stream: &'static str, sender: Sender<Output>) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?.take((MAX_OUTPUT_MIB << 20) as u64 + 1);
    let read = move || {
        let mut bytes = Vec::new();
        _ = pipe.read_to_end(&mut bytes);
        _ = sender.send((stream, bytes));
    };
    thread::Builder::new().spawn(read).map(drop)
}

fn within_limit((stream, bytes): Output) -> Result<Vec<u8>, ReferenceFailure> {
    if bytes.len() > MAX_OUTPUT_MIB << 20 { Err(ReferenceFailure::Flood(stream)) } else { Ok(bytes) }
}
