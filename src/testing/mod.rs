//! What the library's own tests share.

#[path = "../../tests/common/cases.rs"]
pub mod cases;
mod eager;
mod fast_paths;
pub mod generate;
