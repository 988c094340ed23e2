use crate::harness::{Folder, queens};

#[test]
fn every_format_but_the_drawing_reads_back() {
    let vectors = queens("list 6").ok();
    for format in ["vector", "tuple", "csv", "ascii", "dots", "matrix", "chess", "fen", "json"] {
        let text = queens(&format!("list 6 --format {format}")).ok();
        assert_eq!(Folder::new().feed("draw - --format vector", &text).ok(), vectors, "{format}");
    }
}

#[test]
fn the_results_of_solve_read_back() {
    let solved = queens("4").ok() + &queens("5").ok();
    for format in ["vector", "csv", "json", "ascii"] {
        let text = queens(&format!("solve 4 3 5 --format {format}")).with_status(1);
        assert_eq!(Folder::new().feed("draw - --format vector", &text).ok(), solved, "{format}");
    }
}

#[test]
fn a_size_is_an_empty_board_to_add_to() {
    let ascii = queens("draw 3 --queen a1 --block 1,2 --base 1 --format ascii").ok();
    assert_eq!(ascii, "-#-\n---\nQ--\n\n");
    let lossy = queens("draw 3 --block 0,0 --format vector");
    assert!(lossy.err.contains("blocked"));
    assert_eq!(lossy.with_status(0), "- - -\n");
}

#[test]
fn a_drawing_in_a_pipe_has_no_colour() {
    let drawing = queens("draw 0 1 2 3").ok();
    assert_eq!(drawing.matches("♛!").count(), 5, "four queens and the key");
    assert!(!drawing.contains('\x1b'));
    assert!(queens("draw 1e9 --queen 0,0").ok().contains('⠁'));
}

#[test]
fn a_format_that_cannot_hold_the_board_is_an_error() {
    queens("draw 4 --queen 2,0 --queen 2,3 --format vector").refused("row 2");
}

#[test]
fn the_options_reach_the_reader() {
    let draw =
        |options: &str, text| Folder::new().feed(&format!("draw - -f ascii {options}"), text);
    assert_eq!(draw("--mark blocked", "x..\n...\n.Q.\n").ok(), "#--\n---\n-Q-\n\n");
    assert_eq!(draw("--size 3", "(0,1)\n").ok(), "-Q-\n---\n---\n\n");
    assert_eq!(draw("--as vectors", "0 1\n1 0\n").ok(), "Q-\n-Q\n\n-Q\nQ-\n\n");
    let diagonals = "n = 2\nnumdiags = 2\ndiags = [[0,1], [2,1]]\n";
    assert_eq!(draw("--diagonals 1", diagonals).ok(), "#-\n--\n\n");
}
