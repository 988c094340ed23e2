//! Pictures, decoded and compared with their boards.

use std::io::Cursor;

use itertools::Itertools;
use queens::{Board, Control, Error, Format, Gallery, Lister, Printer, Puzzle, Style};

use crate::harness::{Folder, queens};

const INK: u32 = 0x24201e;
const RED: u32 = 0xd01c1c;
const WHITE: u32 = 0xffffff;
const FRAME: u32 = 0x5c4a38;

struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Image {
    fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let colour = |it: &[u8]| it.iter().cycle().take(3).fold(0, |c, &b| c << 8 | u32::from(b));
        let pixels = bytes.chunks(info.color_type.samples()).map(colour).collect();
        Image { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// The picture of a run that ends with `status`.
    fn of(arguments: &str, status: i32) -> Self {
        let folder = Folder::new();
        folder.run(&format!("{arguments} -o it.png")).with_status(status);
        Self::decode(&std::fs::read(folder.path("it.png")).unwrap())
    }

    fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The colour at the centre of each square of the one chessboard, in reading order.
    fn centres(&self, n: usize) -> Vec<u32> {
        let frame = self.pixels.iter().positions(|&it| it == FRAME).minmax().into_option().unwrap();
        let [(left, top), (right, _)] =
            [frame.0, frame.1].map(|i| (i % self.width, i / self.width));
        let thickness = (0..).find(|i| self.at(left + i, top + i) != FRAME).unwrap();
        let side = right + 1 - left - 2 * thickness;
        let centre = |index: usize| thickness + (2 * index + 1) * side / (2 * n);
        (0..n * n).map(|i| self.at(left + centre(i % n), top + centre(i / n))).collect()
    }
}

fn columns(line: &str) -> Vec<usize> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn gray_is_the_matrix() {
    for (n, options, width) in
        [(1, "", 512), (128, "", 512), (1000, "", 1000), (7, "--width 70", 70)]
    {
        let solve = format!("solve {n} --seed 1");
        let board = columns(&queens(&solve).ok());
        let image = Image::of(&format!("{solve} --style gray {options}"), 0);
        assert_eq!((image.width, image.height), (width, width));
        for (x, y) in (0..width).cartesian_product(0..width) {
            let is_queen = board[y * n / width] == x * n / width;
            assert_eq!(image.at(x, y), if is_queen { WHITE } else { 0 }, "{n}: {x},{y}");
        }
    }
}

#[test]
fn chess_has_its_queens_and_no_others() {
    for n in [1, 8, 32, 128] {
        let solve = format!("solve {n} --seed 2");
        let board = columns(&queens(&solve).ok());
        let inked = Image::of(&solve, 0).centres(n).into_iter().positions(|it| it == INK);
        let squares = board.iter().enumerate().map(|(row, column)| row * n + column);
        assert_eq!(inked.collect_vec(), squares.collect_vec());
    }
    assert!(Image::of("8", 0).pixels != Image::of("8 --base 1", 0).pixels);
}

#[test]
fn attacks_blocks_and_given_queens_are_marked() {
    let puzzle = Puzzle::new(5).unwrap().with_queen((1, 4)).unwrap().with_block((4, 0)).unwrap();
    let board = puzzle.board().clone().with_queens([(0, 0), (3, 3)]).unwrap();
    let mut file = Vec::new();
    Printer::new(Format::Png).print(&board, &puzzle, &mut file).unwrap();
    let centres = Image::decode(&file).centres(5);
    let with = |colour| centres.iter().positions(|&it| it == colour).collect_vec();
    assert_eq!([RED, WHITE, 0x565b63].map(with), [vec![0, 6, 12, 18], vec![9], vec![20]]);
}

#[test]
fn a_solved_puzzle_shows_what_was_given() {
    for command in ["solve", "list"] {
        let centres = Image::of(&format!("{command} 4 --queen 0,1 --block 3,3"), 0).centres(4);
        let with = |colour| centres.iter().positions(|&it| it == colour).collect_vec();
        assert_eq!([INK, WHITE, 0x565b63].map(with), [vec![7, 8, 14], vec![1], vec![15]]);
    }
}

#[test]
fn banned_diagonals_are_marked() {
    let folder = Folder::new().with("it", "n = 4\nnumdiags = 2\ndiags = [[1,1], [5,0]]\n");
    folder.run("draw it -o it.png").ok();
    let centres = Image::decode(&std::fs::read(folder.path("it.png")).unwrap()).centres(4);
    let open = Image::of("draw 4", 0).centres(4);
    assert_eq!((0..16).filter(|&i| centres[i] != open[i]).collect_vec(), [1, 4, 8, 13]);
}

#[test]
fn a_gallery_has_the_list_in_reading_order() {
    let image = Image::of("list 8 --unique --style gray", 0);
    assert_eq!((image.width, image.height), (4 * 136 - 8, 3 * 136 - 8));
    for (index, line) in queens("list 8 --unique").ok().lines().enumerate() {
        let (left, top) = (index % 4 * 136, index / 4 * 136);
        let queen =
            |row: usize| (0..8_usize).find(|&c| image.at(left + 16 * c, top + 16 * row) == WHITE);
        assert_eq!((0..8).filter_map(queen).collect_vec(), columns(line));
    }
    let (printer, mut file) = (Printer::new(Format::Png).style(Style::Gray), Vec::new());
    let listed = Lister::new().unique(true).write(&Puzzle::new(8).unwrap(), &printer, &mut file);
    assert_eq!(listed.unwrap(), 12);
    assert!(Image::decode(&file).pixels == image.pixels);

    let solved = queens("solve 4 3 5 --format svg").with_status(1);
    let boards = queens("solve 4").ok() + &queens("solve 5").ok();
    assert_eq!(Folder::new().feed("draw - --format svg", &boards).ok(), solved);
}

#[test]
fn a_million_queens_are_a_plot_of_bounded_size() {
    let n = 1_000_000;
    let board = columns(&queens("1e6").ok());
    let image = Image::of("1e6 --style gray", 0);
    assert_eq!((image.width, image.height), (1024, 1024));
    assert!((0..n).step_by(997).all(|row| image.at(board[row] * 1024 / n, row * 1024 / n) != 0));
    assert!(image.pixels.iter().filter(|&&it| it != 0).count() < 8 * 1024);
    let sparse = Image::of("draw 1e9 --queen 0,0 --queen 999999999,999999999", 0);
    assert!(sparse.width <= 1100 && sparse.pixels.iter().filter(|&&it| it == RED).count() > 500);
}

#[test]
fn nothing_to_show_is_still_a_picture() {
    assert!(Image::of("list 3", 0).pixels.iter().all(|&it| it == WHITE));
    assert!(Image::of("solve 0 --style gray", 0).pixels.iter().all(|&it| it == 0));
    assert!(Image::of("solve 0", 0).pixels.contains(&FRAME));
    assert_eq!(Image::of("solve 100 --width 16", 0).width, 16);
}

#[test]
fn a_refusal_leaves_the_older_file() {
    let folder = Folder::new().with("it.svg", "older").with("many", &"1 3 0 2\n".repeat(1002));
    for (arguments, words) in [
        ("list 16", "1000 boards"),
        ("draw many", "1000 boards"),
        ("10001", "png holds any size"),
        ("8 --width 0", "16 to 10000 pixels"),
        ("8 --width 1e9", "16 to 10000 pixels"),
        ("list 8 --width 20", "too small"),
        ("8 --style gray --format csv", "--style is for pictures"),
        ("count 8", "not svg"),
    ] {
        folder.run(&format!("{arguments} -o it.svg")).refused(words);
    }
    folder.run("3 -o it.svg").with_status(1);
    assert_eq!(folder.read("it.svg"), "older");
}

#[test]
fn a_stopped_gallery_keeps_its_boards() {
    let (control, board) = (Control::new(), Board::from_columns([0]).unwrap());
    let printer = Printer::new(Format::Png).control(control.clone());
    let (mut gallery, mut file) = (Gallery::new(&printer).unwrap(), Vec::new());
    gallery.add(&board, &board.clone().into()).unwrap();
    control.cancel();
    let listed = Lister::new().control(control).write(&board.into(), &printer, &mut file);
    assert!(matches!(listed, Err(Error::Cancelled)) && file.is_empty());
    gallery.write(&mut file).unwrap();
    assert_eq!(Image::decode(&file).centres(1), [INK]);
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let arguments = "list 8 --unique --limit 3 --width 840";
    assert!(include_str!("../../README.md").contains(&format!("{arguments} -o docs/boards.svg")));
    let saved = include_str!("../../docs/boards.svg").replace('\r', "");
    assert!(queens(&format!("{arguments} --format svg")).ok() == saved);
}
