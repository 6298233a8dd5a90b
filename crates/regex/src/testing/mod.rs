//! What the tests of this crate, those of the interpreter and the fuzz targets share.

pub mod cases;
pub mod fence;
pub mod generate;
pub mod tiers;
