//! What the library's own tests share.

#[path = "../../tests/common/cases.rs"]
pub mod cases;
mod fast_paths;
pub mod generate;
