//! Holds a program to its cases, or to a reference.
