//! One weight, and whether the points and commas of a table can be read in one way only.

use crate::board::LARGEST_WEIGHT;

/// The value of a cell, in which a comma can only be a decimal point.
pub(super) fn parse(cell: &str) -> Option<f64> {
    let with_comma = || {
        let (whole, fraction) = cell.split_once(',')?;
        fraction.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
        format!("{whole}.{fraction}").parse().ok()
    };
    cell.parse().ok().or_else(with_comma).filter(|value: &f64| value.abs() <= LARGEST_WEIGHT)
}

/// Whether a cell is what programs write for a number that they do not have.
pub(super) fn is_missing(cell: &str) -> bool {
    let names = ["nan", "inf", "infinity", "∞", "na", "n/a", "#n/a", "null", "none"];
    names.iter().any(|name| cell.trim_start_matches(['-', '+']).eq_ignore_ascii_case(name))
}

/// What is wrong with a cell that [`parse`] refused.
pub(super) fn complaint(cell: &str) -> &'static str {
    let is_grouped = cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || "+-.,' ".contains(c))
        && cell.split(['.', ',', '\'', ' ']).skip(1).any(|group| group.len() == 3);
    match cell.parse::<f64>() {
        Ok(value) if !value.is_nan() => "not a number from -1e100 to 1e100",
        _ if is_grouped => "not a plain number; save the table without thousands separators",
        _ => "not a number",
    }
}

/// How a table uses a point or a comma.
#[derive(Default)]
struct Usage {
    /// Some cell, such as `1.5`, shows it to be a decimal point.
    is_decimal: bool,
    /// The line and words for the first cell, such as `1.234`, where it may part thousands.
    doubt: Option<(u64, String)>,
}

#[derive(Default)]
pub(super) struct Marks {
    point: Usage,
    comma: Usage,
    /// Beside `987`, it is as likely that `1.234` is the larger number as the smaller.
    has_hundreds: bool,
}

impl Marks {
    /// Takes note of a cell that is a number. `place` gives its line and names it.
    pub fn see(&mut self, cell: &str, place: impl FnOnce() -> (u64, String)) {
        let digits = cell.trim_start_matches(['-', '+']).as_bytes();
        let Some(at) = digits.iter().position(|byte| matches!(byte, b'.' | b',')) else {
            self.has_hundreds |= digits.len() == 3;
            return;
        };
        let usage = if digits[at] == b'.' { &mut self.point } else { &mut self.comma };
        let may_group = (1..=3).contains(&at)
            && digits[0] != b'0'
            && digits.len() == at + 4
            && digits[at + 1..].iter().all(u8::is_ascii_digit);
        if may_group {
            usage.doubt.get_or_insert_with(place);
        } else {
            usage.is_decimal = true;
        }
    }

    /// A cell that has two readings, in a table whose cells are parted by `separator`.
    pub fn doubt(self, separator: u8) -> Option<(u64, String)> {
        let Marks { point, comma, has_hundreds } = self;
        let is_used = |usage: &Usage| usage.is_decimal || usage.doubt.is_some();
        if is_used(&point) && is_used(&comma) {
            return point.doubt.or(comma.doubt);
        }
        // Spreadsheets write semicolons where the comma is decimal, and tabs everywhere.
        let unusual = match separator {
            b';' | b'\t' if !has_hundreds => return None,
            b';' => point,
            _ => comma,
        };
        unusual.doubt.filter(|_| !unusual.is_decimal)
    }
}
