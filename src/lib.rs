//! An interpreter for Retina, the regex-based programming language.
