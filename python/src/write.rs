//! Boards and models, as bytes or into a file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queens::internal::{Growing, Objective, Staged, cause};
use queens::{Control, Exporter, Format, Gallery, ModelFormat};

use crate::call::Call;
use crate::failure::Result;
use crate::puzzle::{Puzzle, Weights, base_of};

#[pyfunction]
pub fn format_of(extension: &str) -> Result<Option<&'static str>> {
    Ok(Format::from_extension(extension)?.map(Format::name))
}

#[pyfunction]
pub fn model_format_of(extension: &str) -> Result<&'static str> {
    Ok(ModelFormat::from_extension(extension)?.name())
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Printer {
    pub printer: queens::Printer,
    #[pyo3(get)]
    is_picture: bool,
}

#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
struct Picture {
    style: Option<String>,
    width: Option<usize>,
    attacks: bool,
    labels: Option<String>,
    per_row: Option<usize>,
    numbered: bool,
    title: Option<String>,
    paper: Option<String>,
}

impl Picture {
    fn apply(self, printer: queens::Printer) -> Result<queens::Printer> {
        use queens::Printer as P;
        let printer = printer.attacks(self.attacks).numbered(self.numbered);
        let printer =
            self.style.map(|it| it.parse()).transpose()?.into_iter().fold(printer, P::style);
        let printer =
            self.labels.map(|it| it.parse()).transpose()?.into_iter().fold(printer, P::labels);
        let printer =
            self.paper.map(|it| it.parse()).transpose()?.into_iter().fold(printer, P::paper);
        let printer = self.width.into_iter().fold(printer, P::width);
        Ok(self
            .title
            .into_iter()
            .fold(self.per_row.into_iter().fold(printer, P::per_row), P::title))
    }
}

#[pymethods]
impl Printer {
    #[new]
    #[pyo3(signature = (format, base = 0, picture = None))]
    fn new(format: &str, base: u8, picture: Option<Picture>) -> Result<Self> {
        let format: Format = format.parse()?;
        let printer =
            picture.unwrap_or_default().apply(queens::Printer::new(format).base(base_of(base)))?;
        printer.check_size(0)?;
        Ok(Printer { printer, is_picture: format.is_picture() })
    }

    /// Writes the queens of the first of each pair, with the second as their puzzle.
    fn write<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        boards: Vec<(Puzzle, Puzzle)>,
        path: Option<PathBuf>,
    ) -> Result<Bound<'py, PyBytes>> {
        let (printer, is_picture) = (self.printer.clone(), self.is_picture);
        deliver(py, call, path, move |control, mut out| {
            let printer = printer.control(control.clone());
            let mut gallery = is_picture.then(|| Gallery::new(&printer)).transpose()?;
            for (Puzzle(board), Puzzle(puzzle)) in boards {
                control.check()?;
                match &mut gallery {
                    Some(gallery) => gallery.add(board.board(), &puzzle)?,
                    None => printer.draw(board.board(), &puzzle, &mut out)?,
                }
            }
            gallery.map_or(Ok(()), |gallery| gallery.write(&mut out))
        })
    }
}

#[pyfunction]
pub fn export<'py>(
    py: Python<'py>,
    call: &Call,
    puzzle: Puzzle,
    format: &str,
    goal: Option<(Weights, bool)>,
    compact: bool,
    path: Option<PathBuf>,
) -> Result<Bound<'py, PyBytes>> {
    let exporter = Exporter::new(format.parse()?).compact(compact);
    let objective = goal.map(|(Weights(weights), maximize)| Objective { weights, maximize });
    let exporter = Objective::set(objective, exporter, Exporter::minimize, Exporter::maximize);
    deliver(py, call, path, move |control, mut out| {
        exporter.control(control).export(&puzzle.0, &mut out)
    })
}

/// What `write` writes, or nothing if that goes to a file.
pub fn deliver<'py>(
    py: Python<'py>,
    call: &Call,
    path: Option<PathBuf>,
    write: impl FnOnce(Control, &mut dyn Write) -> queens::Result<()> + Send + 'static,
) -> Result<Bound<'py, PyBytes>> {
    if let Some(path) = path {
        return save(py, call, path, write).map(|()| PyBytes::new(py, b""));
    }
    let (bytes, ()) = call.run(py, move |control| {
        let mut bytes = Growing::<u8>::default();
        let written = write(control, &mut bytes);
        bytes.finish(written)
    })?;
    // Unlike `PyBytes::new`, this raises if the memory is refused.
    let copy = |room: &mut [u8]| {
        room.copy_from_slice(&bytes);
        Ok(())
    };
    Ok(PyBytes::new_with(py, bytes.len(), copy)?)
}

/// Replaces the file at `path` with what `write` writes, but only if all goes well.
pub fn save<T: Send + 'static>(
    py: Python,
    call: &Call,
    path: PathBuf,
    write: impl FnOnce(Control, &mut dyn Write) -> queens::Result<T> + Send + 'static,
) -> Result<T> {
    save_if(py, call, path, |control, out| write(control, out), |_| true)
}

/// As [`save`], where only some results are worth keeping.
pub fn save_if<T: Send + 'static>(
    py: Python,
    call: &Call,
    path: PathBuf,
    write: impl FnOnce(Control, &mut BufWriter<File>) -> queens::Result<T> + Send + 'static,
    is_kept: fn(&T) -> bool,
) -> Result<T> {
    let staged = Staged::new(&path).map_err(|error| naming(&path, error))?;
    let file = staged.as_ref().map(|staged| staged.file().try_clone()).transpose();
    let written = call.run(py, move |control| {
        // Opening a FIFO blocks, so it is done where Ctrl-C is seen.
        let file = file?.map_or_else(|| File::options().append(true).open(path), Ok)?;
        let mut file = BufWriter::new(file);
        let written = write(control, &mut file)?;
        file.flush()?;
        Ok(written)
    })?;
    let staged = staged.filter(|_| is_kept(&written));
    py.detach(|| staged.map_or(Ok(()), Staged::commit)).map_err(PyErr::from)?;
    Ok(written)
}

/// The error as `open` raises it. Python takes the last argument on Windows, and else the first.
fn naming(path: &Path, error: io::Error) -> PyErr {
    match error.raw_os_error() {
        Some(code) => PyOSError::new_err((code, cause(&error), path.as_os_str().to_owned(), code)),
        None => error.into(),
    }
}
