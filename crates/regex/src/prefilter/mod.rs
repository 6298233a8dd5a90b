//! Ways to rule out starts, or whole stretches of text, without backtracking.

pub mod automaton;
mod needle;
mod pair;
mod prefixes;
mod screen;
mod starts;
mod windows;

#[cfg(any(test, all(feature = "jit", target_arch = "x86_64")))]
pub use prefixes::Prefixes;
pub use screen::Screen;
pub use starts::StartFilter;
pub use windows::Windows;
