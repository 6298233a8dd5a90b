//! The cases beside a program. They run in a process of their own, so nothing that the program does reaches the server.

mod process;
mod trial;

pub use process::run;
pub use trial::Trial;
