//! The front end for Retina 1.2.

pub mod configuration;
pub(super) mod stages;
pub(super) mod substitution;
