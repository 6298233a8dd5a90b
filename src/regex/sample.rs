//! Draws texts that a pattern may match.
