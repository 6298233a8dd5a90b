//! The instruction set, and programs made of it.

mod emit;
mod insn;
mod liveness;
mod memoise;
mod operands;
mod scopes;
mod table_loop;

pub use emit::emit;
pub use insn::{Address, Insn, Program, Readout, unique_number};
pub use memoise::memoise;
pub use operands::{BackrefLoop, FollowingBackref, MemoPoint, Repetition, Scanner, Switch, Unary};
pub use table_loop::TableLoop;
