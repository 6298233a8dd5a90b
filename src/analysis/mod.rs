//! What follows from a program's tree of stages, for the compiler and the inspecting tools alike.
