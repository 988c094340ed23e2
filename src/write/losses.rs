//! The parts of a puzzle that a format leaves out.

use itertools::Itertools;

use super::{Format, Printer, Style};
use crate::board::{Puzzle, Rules};
use crate::error::{Error, Result};

impl Printer {
    /// Fails unless `puzzle`, drawn with its own board, keeps every part. A text then reads back as the
    /// same puzzle. A picture and [`Format::Board`] are for people, and do not have to name the rules.
    #[doc(hidden)]
    pub fn check_holds(&self, puzzle: &Puzzle) -> Result<()> {
        use Format::{Ascii, Board, Chess, Dots, Json, Matrix, Regions};
        let (format, mut lost) = (self.format, self.leaves_out(puzzle));
        self.check_size(puzzle.n())?;
        if format == Regions {
            super::regions::of(puzzle)?;
        }
        let is_grid = matches!(format, Ascii | Dots | Matrix);
        let is_plain_text = !(format.is_picture() || matches!(format, Json | Board));
        let mut queens = puzzle.board().queens();
        let others = [
            (is_grid && puzzle.banned_diagonals().len() > 0, "which diagonals are banned"),
            (is_grid && queens.any(|queen| puzzle.is_blocked(queen)), "a block under a queen"),
            (
                is_plain_text && matches!(puzzle.rules(), Rules::Toroidal | Rules::Super),
                "the rules",
            ),
            (format == Chess, "the size"),
            (format == Regions && puzzle.board().queens().next().is_some(), "the queens"),
        ];
        lost.extend(others.into_iter().filter_map(|(is_lost, part)| is_lost.then_some(part)));
        match lost.is_empty() {
            true => Ok(()),
            false => {
                Err(Error::invalid(format!("{}; json holds any puzzle", self.name_losses(&lost))))
            }
        }
    }

    /// Which of the puzzle's regions and blocked squares cannot be seen in the output.
    #[doc(hidden)]
    pub fn leaves_out(&self, puzzle: &Puzzle) -> Vec<&'static str> {
        use Format::{Ascii, Board, Dots, Json, Matrix, Regions};
        let (shows_regions, shows_blocks) = match self.format {
            _ if self.is_gray() => (false, false),
            Ascii | Dots | Matrix => (false, true),
            Regions => (true, false),
            other => [other.is_picture() || matches!(other, Json | Board); 2].into(),
        };
        let regions = (puzzle.regions().is_some() && !shows_regions).then_some("the regions");
        regions
            .into_iter()
            .chain((puzzle.has_blocks() && !shows_blocks).then_some("the blocked squares"))
            .collect()
    }

    /// Such as "the ascii format leaves out the regions".
    #[doc(hidden)]
    pub fn name_losses(&self, parts: &[&str]) -> String {
        let output =
            if self.is_gray() { "gray style".into() } else { format!("{} format", self.format) };
        format!("the {output} leaves out {}", parts.iter().join(" and "))
    }

    pub(super) fn is_gray(&self) -> bool {
        self.format.is_picture() && self.picture.style == Style::Gray
    }
}
