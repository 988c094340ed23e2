//! Tests of local search on puzzles.
