//! CSPLib's parameter files.

use std::path::PathBuf;

use queens::{Diagonal, Puzzle, Reader};

use crate::puzzles;

#[test]
fn diagonals() {
    let text = b"n =  4\nnumdiags =  2\ndiags =  [[5, 1], [2, 0]]";
    let first = Puzzle::new(4).unwrap().with_banned_diagonal(Diagonal::Rising(5)).unwrap();
    let both = first.clone().with_banned_diagonal(Diagonal::Falling(2)).unwrap();
    assert_eq!(puzzles(&Reader::new(), text), Ok(vec![both]));
    assert_eq!(puzzles(&Reader::new().diagonals(1), text), Ok(vec![first]));
    assert!(puzzles(&Reader::new().diagonals(3), text).unwrap_err().contains("only 2"));
}

#[test]
#[ignore = "needs the CSPLib instances in QUEENS_DATA"]
fn every_csplib_instance() {
    let data = PathBuf::from(std::env::var_os("QUEENS_DATA").unwrap_or("../shared/data".into()));
    let files = ["blocked", "diagonals"].iter().flat_map(|set| data.join(set).read_dir().unwrap());
    let paths = files.map(|file| file.unwrap().path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "param")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let [puzzle] = &puzzles(&Reader::new(), text.as_bytes()).unwrap()[..] else { panic!() };
        let listed = puzzle.blocks().len() + puzzle.banned_diagonals().len();
        assert_eq!(listed, text.matches('[').count() - 1, "{path:?}");
        count += 1;
    }
    assert_eq!(count, 300);
}
