//! Drives `solve`, `compare` and `play` through the real binary.

mod compare;
mod digits;
mod library;
mod messages;
mod northcott;
mod octopus;
mod passwords;
mod pictures;
mod play;
mod raptors;
mod resistors;
mod submarine;
mod support;
