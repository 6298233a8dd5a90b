//! Finds errors and likely slips without running the program.

mod newline;

use crate::Program;
use crate::excerpt::Locator;

use super::Diagnostic;

/// The one warning that is worth giving before every run: that a final newline has added a stage.
///
/// This takes next to no time.
///
/// ```
/// let program = retina::Program::compile("K`Hello\n")?;
/// assert_eq!(program.run("")?, "6");
/// assert!(retina::inspect::final_newline(&program).is_some());
/// # Ok::<(), retina::Error>(())
/// ```
pub fn final_newline(program: &Program) -> Option<Diagnostic> {
    let compiled = &program.compiled;
    let finding = newline::empty_last_stage(&compiled.lines, &compiled.tree)?;
    Some(finding.located(&Locator::new(&compiled.lines.written)))
}
