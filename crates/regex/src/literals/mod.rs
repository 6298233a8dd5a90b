//! What a match must contain, and how rare that is. The prefilters and the plans of scans are built from this.
//!
//! [`ways`] follows the pattern. A way can be read as a literal, or as a [`Fingerprint`] of sets at offsets.

mod fingerprint;
mod literal;
mod rarity;
mod ways;

pub use fingerprint::Fingerprint;
pub use literal::required_literal;
pub use rarity::Rarity;
pub use ways::{Effort, Twins, ways};
