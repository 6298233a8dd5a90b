//! How far a pattern looks around a match, so that a loop can search near its edits only.
