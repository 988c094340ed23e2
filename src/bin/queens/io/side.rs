//! A second file of results, such as the answers to puzzles.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use queens::internal::Staged;
use queens::{Base, Board, Printer, Puzzle};

use super::output::{Output, names_stdout, overwrites};
use super::picture::Picture;
use super::source::Source;
use crate::failure::{Failure, Result, cause};

/// Until it is opened, it does nothing.
#[derive(Default)]
pub struct SideFile {
    path: OnceLock<PathBuf>,
    pub output: Output,
    pub picture: Picture,
}

impl SideFile {
    /// It must be neither the `main` output nor one of `inputs`.
    pub fn open<'a>(
        &self,
        path: &Path,
        main: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Source>,
    ) -> Result {
        Self::check_apart(path, main.unwrap_or(Path::new("-")), "the results")?;
        _ = self.path.set(path.into());
        self.named(self.output.open(Some(path), inputs))
    }

    /// Fails if `path` is the `other` file, which takes this `content`.
    pub fn check_apart(path: &Path, other: &Path, content: &str) -> Result {
        let place = |path| (!names_stdout(path)).then(|| Staged::destination(path));
        if place(path) == place(other)
            || overwrites(Some(other).filter(|&it| it != "-"), [&Source::File(path.into())])
        {
            let name = path.display();
            return Err(Failure::bad(format!("{name} already takes {content}; name another file")));
        }
        Ok(())
    }

    pub fn draw(&self, printer: &Printer, board: &Board, puzzle: &Puzzle, base: Base) -> Result {
        self.named(self.picture.add_or_print(printer, board, puzzle, base, &self.output))
    }

    /// Puts the file in place, with the results so far.
    pub fn save(&self) -> Result {
        self.named(self.picture.finish(&self.output))?;
        self.named(
            self.output.flush_all().and_then(|()| self.output.save()).map_err(Failure::Write),
        )
    }

    /// A failure to write would otherwise be put down to the main output.
    pub fn named<T>(&self, result: Result<T>) -> Result<T> {
        match (result, self.path.get()) {
            (Err(Failure::Write(error)), Some(path)) => {
                Err(Failure::bad(format!("cannot write to {}: {}", path.display(), cause(&error))))
            }
            (other, _) => other,
        }
    }
}
