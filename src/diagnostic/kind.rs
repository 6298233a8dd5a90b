//! The broad causes of errors.

/// The broad cause of an [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The program, or one that it generated, is wrong.
    Program,
    /// The run took longer than its timeout.
    Timeout,
    /// The run took more steps than it was allowed.
    StepLimit,
    /// A text, the history, a list of matches or the backtracking stack outgrew the size limit, or memory.
    SizeLimit,
    /// Stages, regex groups, substitution brackets or evals are nested too deeply.
    NestingLimit,
    /// Reading the input failed.
    Input,
    /// Writing the output failed.
    Output,
    /// The run would have held more memory than it was allowed.
    MemoryLimit,
    /// The run was cancelled.
    Cancelled,
}
