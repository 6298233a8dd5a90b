//! Native solvers for the seven puzzles.
