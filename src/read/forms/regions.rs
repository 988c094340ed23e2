//! Region puzzles: n rows of n names, of which n are different. Any word can be a name, so a table is
//! told from prose by how its names repeat.

use std::collections::HashSet;

use super::prelude::*;
use super::table::{Layout, are_permutation, following, labelled_columns};

const SIGN: &str = " is no letter or number; use {} if it names a region, and give queens \
                    apart from their regions";
const HIDDEN: &str = "these queens hide their regions; give the regions apart, with {}";

pub(super) fn read(rows: &mut Rows, context: &Context) -> Recognised {
    let (is_told, mut mistake) = (context.is_told(Form::Regions), None);
    let is_squares = |row: &Row| row.cells().all(Cell::is_chess_name) && row.cells().all_unique();
    let may_be = is_told || context.allows(Form::Regions) && !is_squares(rows.peek(0));
    let may_be = may_be && !rows.peek(0).is_rule();
    // A square that is a puzzle as it stands has no labels.
    for layout in Layout::candidates(rows, 0).into_iter().filter(|_| may_be) {
        let places = extent(rows, layout, is_told);
        let Some(&last) = places.last() else { continue };
        rows.peek(last + 1);
        let table = Table { rows: places.iter().map(|&at| rows.seen(at)).collect(), layout };
        let (first, next, n) = (table.rows[0], rows.seen(last + 1), places.len());
        // One or two words are a puzzle only if nothing like them follows.
        let goes_on = next.continues() && next.gap <= Gap::Line && next.width() == first.width();
        let is_prose = n < 3 && goes_on
            || n == 1 && (next.is_cells() || context.title.is_some() || first.text().len() > 4);
        if !is_told && table.is_another_form(context, next) {
            continue;
        }
        match table.regions(is_told) {
            Ok(_) if is_prose || !is_told && table.is_message(context, next) => return Ok(None),
            Ok(regions) => {
                // Equal lines may be a message that is repeated.
                let is_weak = !is_told && (n < 3 || table.top().all_equal());
                let entry = context.entry(regions, first.line);
                rows.skip(last + 1)?;
                let trust = if is_weak { Trust::Weak } else { Trust::Usual };
                return Found::board(entry, Notation::Regions, trust);
            }
            Err(it @ Error::Read { .. }) => mistake = mistake.or(table.is_meant().then_some(it)),
            Err(error) => return Err(error),
        }
    }
    mistake.map_or(Ok(None), Err)
}

/// The places of the rows that a square needs, and of one more if that seems to belong with them.
fn extent(rows: &mut Rows, layout: Layout, is_told: bool) -> Vec<usize> {
    let (n, width) = (layout.cells(rows.seen(0)).len(), rows.seen(0).width());
    let (mut names, mut spacing) = (HashSet::new(), Gap::Line);
    let mut fits = |count: usize, row: &Row| {
        let cells = layout.cells(row);
        let is_full = row.width() == width && cells.len() == n;
        let has_key = row.label.len() > 2 && !row.label.contains(char::is_numeric);
        if has_key && count > 0 || is_full && (GLANCE..n).contains(&count) {
            return !has_key;
        }
        let shared = cells.iter().filter(|cell| names.contains(&cell.to_string())).count();
        let is_like = 2 * shared + 1 >= cells.len() || has_twins(&cells) && (is_full || count < n);
        let is_label = count >= n && (labelled_columns(row) == Some(n) || cells.len() < n.min(3));
        let is_one_word = row.width() == width || !layout.is_together;
        names.extend(cells.iter().dedup().map(Cell::to_string));
        spacing = if count == 1 && is_full { row.gap.max(spacing) } else { spacing };
        is_full && count < n
            || is_like && is_one_word && cells.len() > 1 && !is_label && row.gap <= spacing
    };
    let mut places = following(rows, 0, (n + 1).min(GLANCE), &mut fits);
    let repeats = places.iter().any(|&at| !layout.cells(rows.seen(at)).iter().all_unique());
    // The rest of a large table is taken row by row, each of which is progress.
    while (GLANCE..=n).contains(&places.len()) && n <= MAX_GRID && (repeats || is_told) {
        rows.progress();
        let (count, last) = (places.len(), places[places.len() - 1]);
        let [_, next] = following(rows, last, 2, |at, row| at == 0 || fits(count, row))[..] else {
            break;
        };
        places.push(next);
    }
    // A rule divides two puzzles, unless there is one below every row.
    if matches!(places[..], [.., a, b, c] if places.len() > n && c - b > b - a) {
        places.pop();
    }
    // Where signs may be names, a last row of `-` is no rule.
    let next = places.last().map_or(0, |last| last + 1);
    let is_row = |row: &Row| row.is_rule() && row.width() == width && layout.cells(row).len() == n;
    places.extend((is_told && places.len() + 1 == n && is_row(rows.peek(next))).then_some(next));
    places
}

/// Whether two neighbours are the same, as they often are in regions and seldom in prose.
fn has_twins(cells: &[Cell]) -> bool {
    cells.iter().tuple_windows().any(|(a, b)| a == b)
}

/// Letters and digits, as in `A`, `12`, `light blue` and `#ff0000`, or a coloured shape.
fn is_name(cell: Cell) -> bool {
    let is_shape = |c| matches!(c, '⬛' | '⬜' | '⚪' | '⚫' | '❤' | '\u{1f300}'..='\u{1faff}');
    match cell {
        Cell::Number(_) => true,
        Cell::Sign(c) => c.is_alphanumeric() || is_shape(c),
        Cell::Word(word) => word.trim_start_matches('#').starts_with(|c| is_name(Cell::Sign(c))),
    }
}

struct Table<'a> {
    rows: Vec<&'a Row>,
    layout: Layout,
}

impl Table<'_> {
    /// The cells of the first rows, which are enough to judge it by.
    fn top(&self) -> impl Iterator<Item = Vec<Cell<'_>>> {
        self.rows.iter().take(GLANCE).map(|row| self.layout.cells(row))
    }

    fn is_square(&self) -> bool {
        self.rows.iter().all(|row| self.layout.cells(row).len() == self.rows.len())
    }

    fn is_numeric(&self) -> bool {
        self.top().flatten().all(|cell| cell.number().is_some())
    }

    /// Whether it is vectors, squares or a damaged grid.
    fn is_another_form(&self, context: &Context, next: &Row) -> bool {
        let (n, first) = (self.rows.len(), self.rows[0]);
        let all = |is: fn(&Row) -> bool| self.rows.iter().take(GLANCE).all(|row| is(row));
        let is_signs = self.top().flatten().all(Cell::is_sign);

        let is_vectors = all(|row| {
            are_permutation(row.cells()) || row.width() > 4 && are_permutation(row.cells().skip(1))
        });
        let goes_on =
            context.previous == Some((Notation::Vector, first.width())) && first.gap <= Gap::Line;
        if is_signs || is_vectors || goes_on && self.is_numeric() {
            return true;
        } else if !self.is_numeric() {
            return all(Row::is_entries);
        }
        let width = self.layout.cells(first).len();
        let vectors =
            self.top().filter(|row| row.len() == width && are_permutation(row.clone())).count();
        if self.layout.is_together {
            let is_most = 2 * vectors > n;
            let goes_on = next.gap == Gap::Line && next.lone_number().is_some_and(|it| it != n);
            let is_column = goes_on || self.rows.iter().all(|row| row.lone_number() <= Some(n));
            return is_column && !self.layout.left || vectors == n || is_most && !self.is_square();
        }
        let may_be_vectors = vectors > 0 || !context.is_to_solve() || self.layout.left;
        let is_list = context.options.purpose == Purpose::Check || first.bracket == Some(')');
        vectors == n.min(GLANCE)
            || is_list && !first.is_unpacked
            || may_be_vectors && !self.is_square()
    }

    /// Whether it is a line of words that a program has printed again and again.
    fn is_message(&self, context: &Context, next: &Row) -> bool {
        let is_repeated = self.top().all_equal() && self.rows[0].separators().contains(&b' ');
        let goes_on = next.gap == Gap::Line && next.cells().eq(self.rows[0].cells());
        let has_words = self.rows[0].cells().any(|cell| cell.length() > 1 && cell.is_prose());
        is_repeated && has_words && (goes_on || context.options.purpose == Purpose::Check)
    }

    /// Whether it is meant as regions even though it is no puzzle.
    fn is_meant(&self) -> bool {
        let top = self.top().collect_vec();
        let [first, second, ..] = &top[..] else { return false };
        let (n, below) = (second.len(), top[1..].iter().flatten().collect::<HashSet<_>>());
        let cases = [char::is_uppercase, char::is_lowercase, char::is_numeric];
        let style = |cell: &Cell| cases.map(|is| cell.to_string().starts_with(is));
        let styles = below.iter().map(|cell| style(cell)).collect::<HashSet<_>>();
        let is_like_rows = has_twins(first) && first.iter().all(|it| styles.contains(&style(it)));
        let shared = first.iter().filter(|cell| below.contains(cell)).count();
        let is_title = shared * if first.len() == n { 2 } else { 1 } < first.len();
        let is_header = labelled_columns(self.rows[0]).is_some() && !self.is_square();
        let is_board = below.iter().all(|it| it.is_sign()) || are_permutation(second.clone());
        let is_board = is_board && !self.is_numeric();
        let is_names = 2 * top.iter().flatten().filter(|it| is_name(**it)).count() > top.len() * n;
        let repeats = 2 * top.iter().filter(|it| has_twins(it)).count() >= top.len()
            && !top.iter().all_equal();
        let is_shaped = repeats || self.is_numeric() && self.is_square();
        let starts_here = (is_like_rows && (first.len() == n || 2 * shared > first.len())
            || !is_title)
            && !is_header;
        let is_block = self.rows[1..].iter().map(|row| row.gap).all_equal() && starts_here;
        n > 2 && below.len() <= 2 * n && is_names && is_shaped && is_block && !is_board
    }

    /// If the caller was not told that it holds regions, signs are refused.
    fn regions(&self, is_told: bool) -> Result<Regions> {
        let (n, line, is_numeric) = (self.rows.len(), self.rows[0].line, self.is_numeric());
        let advised = |cause: String| match is_numeric && !is_told {
            true => advise(
                cause + "; use {} if each line is a board",
                [Setting::Form.to(Form::Vectors)],
            ),
            false => cause.into(),
        };
        let cells = || {
            let row = |row| self.layout.cells(row).into_iter().map(|cell| (cell, row.line));
            self.rows.iter().copied().flat_map(row)
        };
        let is_queen = |cell: &Cell| cell.is_queen() && cell.number().is_none();
        let columns = self.top().map(|row| row.iter().positions(is_queen).exactly_one().ok());
        if let Some((_, line)) = cells().find(|&(cell, _)| cell == BLANK) {
            return refuse(line, "this row of regions has an empty cell");
        } else if let Some((cell, line)) = cells().find(|&(cell, _)| !is_told && !is_name(cell)) {
            return refuse(line, advise(quote(cell) + SIGN, [Setting::Form.to(Form::Regions)]));
        } else if let Some((line, cause)) = self.flaw() {
            return refuse(line, advised(cause));
        } else if !is_told && n > 3 && columns.flatten().unique().count() == n.min(GLANCE) {
            return refuse(line, advise(HIDDEN, [Setting::Puzzle.any()]));
        }
        // `1`, `1.0` and `1e0` are one name.
        let plain = |cell: Cell| {
            cell.number().filter(|_| is_numeric).map_or(cell, Cell::Number).to_string()
        };
        Regions::new(n, cells().map(|(cell, _)| plain(cell))).or_else(|error| {
            let Error::Invalid(cause) = error else { return Err(error) };
            let counts = cells().take(GLANCE * MAX_GRID).counts_by(|(cell, _)| cell);
            let rarest = cells().min_by_key(|(cell, _)| counts.get(cell).copied().unwrap_or(n * n));
            let (cell, at) = rarest.unwrap_or((BLANK, line));
            refuse(line, advised(format!("{cause}; the rarest is {} on line {at}", quote(cell))))
        })
    }

    /// The line and the cause that keep it from being a square.
    fn flaw(&self) -> Option<(u64, String)> {
        let widths = self.rows.iter().map(|row| self.layout.cells(row).len()).collect_vec();
        let counts = widths.iter().counts();
        let usual = widths.iter().position_min_by_key(|width| !counts[width])?;
        let (n, count) = (widths[usual], widths.len());
        if let Some((odd, cells)) = widths.iter().find_position(|&&width| width != n) {
            let cause = format!("row {} of the regions has {cells} cells", odd + 1);
            return Some((self.rows[odd].line, format!("{cause}, but row {} has {n}", usual + 1)));
        }
        let found = match count > n {
            _ if n > MAX_GRID => "the limit is 10,000".into(),
            true => "more rows; put an empty line between puzzles".into(),
            false => format!("{count} rows"),
        };
        (count != n)
            .then(|| (self.rows[0].line, format!("the regions have {n} columns but {found}")))
    }
}
