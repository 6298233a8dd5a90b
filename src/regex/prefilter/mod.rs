//! Ways to rule out starts, or whole stretches of text, without backtracking.

pub mod automaton;
mod needle;
mod pair;
mod screen;
mod starts;
mod windows;

pub use screen::Screen;
pub use starts::StartFilter;
pub use windows::Windows;
