//! A SAT solver's model: the literals 1, 2, 3 and so on in order, negative where they are false, on
//! `v` lines or on the one line of MiniSat's file. Square (r, c) is variable r * n + c + 1.
//! A pseudo-Boolean solver writes the same with an `x` before each number.

use super::compact;
use super::prelude::*;

fn literals(row: &Row) -> impl Iterator<Item = Option<i64>> {
    let cells = row.cells().skip_while(|&cell| cell == Cell::Sign('v'));
    let of_word = |word: &str| match word.split_once('x') {
        Some(("", number)) => number.parse().ok(),
        Some(("-", number)) => number.parse().ok().map(i64::wrapping_neg),
        _ => word.parse().ok(),
    };
    cells.map(move |cell| cell.word().map_or(cell.number().map(i64::from), of_word))
}

/// Whether `literal` ends a model that has `count` variables so far, or is its next.
fn is_next(literal: Option<i64>, count: usize) -> bool {
    literal.is_some_and(|it| it == 0 && count > 0 || it.unsigned_abs() as usize == count + 1)
}

pub(super) fn read(rows: &mut Rows, context: &Context) -> Recognised {
    let row = rows.peek(0);
    let (line, start) = (row.line, literals(row).take(4).collect_vec());
    let is_in_order = !start.is_empty() && start.iter().zip(0..).all(|(&it, at)| is_next(it, at));
    let is_announced = || context.title.as_ref().is_some_and(|title| title.text() == "SAT");
    let is_marked = || row.cell(0) == Cell::Sign('v') || start.iter().any(|&it| it < Some(-1));
    if !is_in_order || !is_marked() && !is_announced() {
        return Ok(None);
    }
    let (mut values, mut has_ended) = (Vec::new(), false);
    let goes_on = |row: &Row, count| is_next(literals(row).next().flatten(), count);
    while !has_ended && let Some(row) = rows.take_more(|row| goes_on(row, values.len()))? {
        for literal in literals(&row) {
            if !is_next(literal, values.len()) {
                return refuse(row.line, format!("this model lacks variable {}", values.len() + 1));
            }
            has_ended |= literal == Some(0);
            literal
                .filter(|_| !has_ended)
                .map_or(Ok(()), |it| memory::push(&mut values, it > 0))?;
        }
    }
    if compact::is_marked(&values) {
        return compact::by_number(&values, line, context).and_then(|it| Found::named(Ok(it)));
    }
    let Some(n) = context.side().or_else(|| side(&values)) else {
        return refuse(line, ask_size("this SAT model does not tell the size: give {}"));
    };
    let Some(squares) = n.checked_mul(n).and_then(|count| values.get(..count)) else {
        return refuse(line, format!("the model has too few variables for a {n} x {n} board"));
    };
    let queens = squares.iter().positions(|&value| value).map(|at| (at / n, at % n));
    Found::named(Ok(context.entry(Board::new(n)?.with_queens(queens)?, line)))
}

/// Other variables may follow the squares, so the side is the only one that gives each row and column
/// one queen. Failing that, a model of few true variables is taken to have nothing but squares.
fn side(values: &[bool]) -> Option<usize> {
    let queens = || values.iter().positions(|&value| value);
    let fits = |&n: &usize| {
        let queens = || queens().take_while(|&at| at < n * n);
        queens().map(|at| at / n).eq(0..n) && queens().map(|at| at % n).all_unique()
    };
    let largest = values.len().isqrt();
    let is_all_squares = largest * largest == values.len() && queens().count() <= 2 * largest;
    let side = (largest.min(4)..=largest).filter(fits).at_most_one().ok()?;
    side.or(is_all_squares.then_some(largest))
}
