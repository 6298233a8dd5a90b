//! The front end for Retina 0.8.2.

pub mod configuration;
pub(super) mod stages;
pub(super) mod substitution;
