//! What the library's own tests share.

#[path = "../../tests/common/cases.rs"]
pub mod cases;
