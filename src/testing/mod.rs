//! What the library's own tests share.

mod eager;
mod fast_paths;
pub mod generate;
