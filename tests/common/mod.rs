//! What the tests share.

pub mod exercise;
