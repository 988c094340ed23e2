use itertools::Itertools;
use queens::{Board, Checker, Format, Printer, Puzzle, Regions, Rules};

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

fn text(printer: &Printer, board: &Board, puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    printer.draw(board, puzzle, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn four_regions() -> Puzzle {
    Regions::new(4, "AABBCABBCCDDCCDD".chars().map(String::from)).unwrap().into()
}

#[test]
fn regions_have_borders_or_else_letters() {
    let (board, printer) =
        (Board::from_columns([1, 3, 0, 2]).unwrap(), Printer::new(Format::Board));
    let bordered = "     0   1   2   3
   ┌───────┬───────┐
 0 │ ·   ♛ │ ·   · │ 4
   ├───┐   │       │
 1 │ · │ · │ ·   ♛ │ 3
   │   └───┼───────┤
 2 │ ♛   · │ ·   · │ 2
   │       │       │
 3 │ ·   · │ ♛   · │ 1
   └───────┴───────┘
     a   b   c   d

";
    assert_eq!(text(&printer, &board, &four_regions()), bordered);

    let puzzle = four_regions().with_queen((0, 1)).unwrap().with_block((0, 3)).unwrap();
    assert!(text(&printer, &board, &puzzle).contains(" 0 │ ·  [♛]│ ·   # │ 4\n"));
    let lettered = text(&printer.clone().fit(80, 11), &board, &puzzle);
    assert!(lettered.contains(" 0 │ A [♛] B B# │ 4\n 1 │ C  A  B B♛ │ 3\n"), "{lettered}");
    for rows in [11, 12] {
        let coloured = text(&printer.clone().color(true).fit(80, rows), &board, &puzzle);
        let shades = coloured.split("\x1b[48;5;").skip(1).map(|it| it.split('m').next());
        assert_eq!(shades.unique().count(), 4);
    }
}

#[test]
fn regions_stay_on_the_screen_and_their_names_off_it() {
    for (n, (columns, rows)) in (0..70).cartesian_product([(80, 24), (60, 72), (210, 72)]) {
        let names = (0..n * n).map(|place| format!("\x1b[{}m", place % n));
        let puzzle = Puzzle::from(Regions::new(n, names).unwrap());
        let board = Board::from_columns(0..n).unwrap();
        let text = text(&Printer::new(Format::Board).fit(columns, rows), &board, &puzzle);
        assert!(text.trim_end().lines().count() <= rows && !text.contains('\x1b'), "{n}");
        assert!(text.lines().all(|line| line.chars().count() <= columns), "{n}");
    }
}

#[test]
fn the_marks_agree_with_the_checker_under_all_rules() {
    let open = |rules| Puzzle::new(5).unwrap().with_rules(rules).unwrap();
    let puzzles = [open(Rules::Classic), open(Rules::Toroidal), open(Rules::Super), four_regions()];
    for puzzle in puzzles {
        let n = puzzle.n();
        for squares in (0..n).cartesian_product(0..n).combinations(3) {
            let board = Board::new(n).unwrap().with_queens(squares).unwrap();
            let verdict = Checker::new().check_against(&board, &puzzle).unwrap();
            let is_attacked = |it| verdict.attacks().iter().any(|&(a, b)| it == a || it == b);
            let text = text(&Printer::new(Format::Board), &board, &puzzle);
            let marked = text.split('♛').skip(1).take(3).map(|rest| rest.starts_with('!'));
            assert!(marked.eq(board.queens().map(is_attacked)), "{}\n{text}", puzzle.rules());
        }
    }
}

#[test]
fn json_keeps_the_rules_and_regions_of_a_puzzle() {
    let printer = Printer::new(Format::Json);
    let json = |puzzle: Puzzle| text(&printer, puzzle.board(), &puzzle).trim_end().to_owned();
    let torus = Puzzle::new(5).unwrap().with_rules(Rules::Toroidal).unwrap();
    assert_eq!(json(torus), r#"{"n":5,"queens":[],"rules":"toroidal"}"#);
    let rows = r#"{"n":4,"queens":[],"regions":["AABB","CABB","CCDD","CCDD"]}"#;
    assert_eq!(json(four_regions()), rows);
    let odd = Regions::new(2, ["10", "10", "\"\\\x1b", "10"]).unwrap();
    let lists = r#"{"n":2,"queens":[],"regions":[["10","10"],["\"\\\u001b","10"]]}"#;
    assert_eq!(json(odd.into()), lists);
    let answer = text(&printer, &Board::from_columns([1, 3, 0, 2]).unwrap(), &four_regions());
    assert_eq!(answer, "{\"n\":4,\"columns\":[1,3,0,2]}\n");
}
