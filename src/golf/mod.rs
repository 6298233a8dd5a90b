//! Makes a program shorter, and shows that it still works.
//!
//! A candidate is source text, so what is counted is what is run. Each module uses only those before it:
//!
//! | module | job |
//! |---|---|
//! | `layout`, `edit`, `spelling`, `vocabulary`, `groups` | a program's tokens, and changes to them |
//! | `meaning`, `hazards` | whether two programs are alike for every input; whether one runs alike in the original |
//! | `rules`, `guesses`, `moves` | edits that may hold always, that may hold for the task's inputs, and at random |
//! | `step`, `outcome`, `always` | what a golf consists of; the steps that need no inputs |
//! | `bench`, `inputs`, `record` | running a candidate; hunting for inputs; what the threads share |
//! | `audit`, `search`, `golfer` | holding the shortest program to fresh inputs; finding a shorter one; the whole |

mod always;
mod audit;
mod bench;
mod edit;
mod golfer;
mod groups;
mod guesses;
mod hazards;
mod inputs;
mod layout;
mod meaning;
mod moves;
mod outcome;
mod record;
mod rules;
mod search;
mod spelling;
mod step;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use always::{always_choices, always_steps};
pub use bench::Clock;
pub use golfer::{GolfError, Golfer, Task};
pub use outcome::{Evidence, Outcome, Remark};
pub use step::{Step, Trust, in_place_of};
