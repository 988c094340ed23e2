//! Boards and models, as bytes or into a file.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queens::internal::Growing;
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

#[pymethods]
impl Printer {
    #[new]
    #[pyo3(signature = (format, base = 0, style = "chess", width = None))]
    fn new(format: &str, base: u8, style: &str, width: Option<usize>) -> Result<Self> {
        let format: Format = format.parse()?;
        let printer = queens::Printer::new(format).base(base_of(base)).style(style.parse()?);
        let printer = width.into_iter().fold(printer, queens::Printer::width);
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
    path: Option<PathBuf>,
) -> Result<Bound<'py, PyBytes>> {
    let exporter = Exporter::new(format.parse()?);
    let exporter = match goal {
        Some((Weights(weights), true)) => exporter.maximize(weights),
        Some((Weights(weights), false)) => exporter.minimize(weights),
        None => exporter,
    };
    deliver(py, call, path, move |control, mut out| {
        exporter.control(control).export(&puzzle.0, &mut out)
    })
}

/// What `write` writes, or nothing if that goes to a file.
fn deliver<'py>(
    py: Python<'py>,
    call: &Call,
    path: Option<PathBuf>,
    write: impl FnOnce(Control, &mut dyn Write) -> queens::Result<()> + Send + 'static,
) -> Result<Bound<'py, PyBytes>> {
    let (bytes, ()) = call.run(py, move |control| {
        let mut bytes = Growing::<u8>::default();
        let written = match path {
            Some(path) => {
                let mut file = BufWriter::new(File::create(path)?);
                write(control, &mut file).and_then(|()| Ok(file.flush()?))
            }
            None => write(control, &mut bytes),
        };
        bytes.finish(written)
    })?;
    // Unlike `PyBytes::new`, this raises if the memory is refused.
    let copy = |room: &mut [u8]| {
        room.copy_from_slice(&bytes);
        Ok(())
    };
    Ok(PyBytes::new_with(py, bytes.len(), copy)?)
}
