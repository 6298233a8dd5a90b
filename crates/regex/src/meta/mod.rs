//! Every choice among the tiers of search. None of them changes a result.
//!
//! | tier | taken when |
//! |---|---|
//! | interpreter | always at first, since evals compile all the time |
//! | vectors | the interpreter has done work enough to repay planning a scan for starts, and there is no native code |
//! | pivot | the same for a scan for a later place in the pattern, which has to be much rarer in a long text |
//! | native code | a program has done work enough, over the whole run, to repay translating it |
//! | automaton | backtracking costs more for each unit than a DFA would; it gives way if it does no better |
//! | memo | backtracking has outgrown the text |
//!
//! Work is counted in the machine's fuel and not in time, so a run makes the same choices everywhere. Choices are made
//! when the fuel runs out, and so cost a search nothing in between.

mod compiled;
mod cursor;
mod lease;
mod policy;
mod scratch;
mod searcher;

pub use compiled::Regex;
pub use cursor::Cursor;
pub use scratch::{Scratch, Tiers};
pub use searcher::Searcher;
