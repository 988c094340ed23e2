//! Puzzles and weights, from arrays and from text.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyIterator;
use queens::internal::{check_weights_size, collect};
use queens::{Base, Board, Diagonal, Regions, Square};

use crate::call::Call;
use crate::failure::Result;
use crate::words::in_python;

#[pyfunction]
pub fn parse_size(text: &str) -> Result<usize> {
    Ok(queens::parse_size(text)?)
}

#[pyfunction]
pub fn parse_square(text: &str, n: usize) -> Result<(usize, usize)> {
    let Square { row, column } = queens::parse_square(text, n, Base::Zero)?;
    Ok((row, column))
}

/// Lists of squares come and go as flat arrays: a row, a column, a row and so on.
type Squares<'py> = Bound<'py, PyArray1<i32>>;

#[pyclass(frozen, eq, from_py_object, module = "pyqueens._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle(pub Arc<queens::Puzzle>);

impl From<queens::Puzzle> for Puzzle {
    fn from(puzzle: queens::Puzzle) -> Self {
        Puzzle(Arc::new(puzzle))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        n: usize,
        queens: PyReadonlyArray1<i32>,
        blocks: PyReadonlyArray1<i32>,
        rising: Vec<usize>,
        falling: Vec<usize>,
    ) -> Result<Self> {
        let puzzle = queens::Puzzle::new(n)?.with_queens(squares(&queens)?)?;
        let puzzle = puzzle.with_blocks(squares(&blocks)?)?;
        let rising = rising.into_iter().map(Diagonal::Rising);
        let mut banned = rising.chain(falling.into_iter().map(Diagonal::Falling));
        Ok(banned.try_fold(puzzle, queens::Puzzle::with_banned_diagonal)?.into())
    }

    /// A negative column is an open row.
    #[staticmethod]
    fn from_columns(py: Python, columns: PyReadonlyArray1<i32>) -> Result<Self> {
        let columns = columns.as_slice().map_err(PyErr::from)?;
        let columns = columns.iter().map(|&column| usize::try_from(column).ok());
        Ok(queens::Puzzle::from(py.detach(|| Board::from_columns(columns))?).into())
    }

    fn with_rules(&self, rules: &str) -> Result<Self> {
        Ok(queens::Puzzle::clone(&self.0).with_rules(rules.parse()?)?.into())
    }

    /// `rows` yields the names of each row's squares. Only one row of them is held at a time.
    fn with_regions(&self, n: usize, rows: Bound<PyIterator>) -> Result<Self> {
        let rows = rows.map(|row| row?.extract::<Vec<String>>());
        let regions = itertools::process_results(rows, |rows| Regions::new(n, rows.flatten()))??;
        Ok(queens::Puzzle::clone(&self.0).with_regions(regions)?.into())
    }

    /// The size of the class of the solution that this is.
    fn copies(&self, py: Python, puzzle: &Self) -> usize {
        py.detach(|| queens::internal::copies(self.0.board(), &puzzle.0))
    }

    fn cleared(&self) -> Self {
        self.0.cleared().into()
    }

    #[getter]
    fn n(&self) -> usize {
        self.0.n()
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    fn regions(&self) -> Option<Vec<Vec<&str>>> {
        let (n, regions) = (self.0.n(), self.0.regions()?);
        (0..n).map(|row| (0..n).map(|column| regions.get((row, column))).collect()).collect()
    }

    fn queens<'py>(&self, py: Python<'py>) -> Result<Squares<'py>> {
        flatten(py, self.0.board().queens())
    }

    fn blocks<'py>(&self, py: Python<'py>) -> Result<Squares<'py>> {
        flatten(py, self.0.blocks())
    }

    /// The numbers of the banned diagonals that rise, and of those that fall.
    fn banned(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        self.0.banned_diagonals().for_each(|diagonal| match diagonal {
            Diagonal::Rising(number) => rising.push(number),
            Diagonal::Falling(number) => falling.push(number),
        });
        (rising, falling)
    }
}

fn squares<'a>(flat: &'a PyReadonlyArray1<i32>) -> PyResult<impl Iterator<Item = Square> + 'a> {
    let pairs = flat.as_slice()?.as_chunks().0.iter();
    Ok(pairs.map(|&[row, column]| Square::new(row as usize, column as usize)))
}

fn flatten(py: Python<'_>, squares: impl Iterator<Item = Square>) -> Result<Squares<'_>> {
    let flat = squares.flat_map(|square| [square.row as i32, square.column as i32]);
    Ok(PyArray1::from_vec(py, collect(flat)?))
}

#[pyclass(frozen, from_py_object, module = "pyqueens._native")]
#[derive(Clone)]
pub struct Weights(pub queens::Weights);

#[pymethods]
impl Weights {
    #[staticmethod]
    fn check_size(n: usize) -> Result<()> {
        Ok(check_weights_size(n)?)
    }

    #[new]
    fn new(py: Python, call: &Call, n: usize, values: PyReadonlyArray1<f64>) -> Result<Self> {
        let values = values.as_slice().map_err(PyErr::from)?;
        let values = py.detach(|| collect(values.iter().copied()))?;
        call.run(py, move |_| queens::Weights::new(n, values).map(Weights))
    }

    #[getter]
    fn n(&self) -> usize {
        self.0.n()
    }
}

#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedBytes),
    File(PathBuf),
}

impl Source {
    pub fn open(self) -> queens::Result<Box<dyn Read>> {
        Ok(match self {
            Source::Text(text) => Box::new(Cursor::new(text)),
            Source::File(path) => Box::new(File::open(path)?),
        })
    }
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Reader(queens::Reader);

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (purpose, form = None, mark = None, base = None, size = None, diagonals = None))]
    fn new(
        purpose: &str,
        form: Option<&str>,
        mark: Option<&str>,
        base: Option<u8>,
        size: Option<usize>,
        diagonals: Option<usize>,
    ) -> Result<Self> {
        use queens::Reader as R;
        let reader = R::new().purpose(purpose.parse()?);
        let reader = form.map(str::parse).transpose()?.into_iter().fold(reader, R::form);
        let reader = mark.map(str::parse).transpose()?.into_iter().fold(reader, R::mark);
        let reader = base.map(base_of).into_iter().fold(reader, R::base);
        let reader = size.into_iter().fold(reader, R::size);
        Ok(Reader(diagonals.into_iter().fold(reader, R::diagonals)))
    }

    fn answering(&self, puzzle: Puzzle) -> Self {
        Reader(self.0.clone().puzzle(puzzle.0))
    }

    /// The first `most` puzzles, and the first note on them.
    fn read(
        &self,
        py: Python,
        call: &Call,
        source: Source,
        most: usize,
    ) -> Result<(Vec<Puzzle>, Option<String>)> {
        let reader = self.0.clone();
        call.run(py, move |control| {
            let (mut puzzles, mut note) = (Vec::new(), None);
            for entry in reader.control(control).read(source.open()?).take(most) {
                let entry = entry?;
                note = note.or_else(|| entry.note_message().map(in_python));
                puzzles.push(entry.into_puzzle().into());
            }
            Ok((puzzles, note))
        })
    }

    /// The weights, and any note on them.
    fn weights(
        &self,
        py: Python,
        call: &Call,
        source: Source,
    ) -> Result<(Weights, Option<String>)> {
        let reader = self.0.clone();
        call.run(py, move |control| {
            let (weights, note) = reader.control(control).weights_with_note(source.open()?)?;
            Ok((Weights(weights), note))
        })
    }
}

pub fn base_of(first: u8) -> Base {
    if first == 0 { Base::Zero } else { Base::One }
}
