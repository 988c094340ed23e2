//! The solution files and logs of HiGHS, CBC, GLPK, SCIP, Gurobi and CPLEX. Each has a status in words,
//! and a line or an element for each variable `x_r_c`. A compact MiniZinc model prints its answers likewise.

use super::place::{Pair, Variables};
use super::prelude::*;
use super::prose::{INFEASIBLE, UNKNOWN, verdict, words};
use Cell::{Number, Sign, Word};

#[derive(Clone, Copy)]
enum Status {
    Solved,
    Infeasible,
    /// Any values that come with it are no solution.
    Unknown,
    /// It may have found a solution first.
    Stopped,
}

/// The first phrase that a line holds is its status. Gurobi's JSON has numbers: 2 is optimal, 3 and 4
/// are infeasible, and the rest are limits.
const STATUSES: [(Status, &[&str]); 6] = [
    (Status::Unknown, &["no integer solution", "undefined", "indeterminate"]),
    (Status::Infeasible, &["infeasible", "unsatisfiable", "integer empty", "problem has no"]),
    (Status::Infeasible, &["no primal feasible", "solutioninfo status 3", "solutioninfo status 4"]),
    (
        Status::Stopped,
        &["limit reached", "limit exceeded", "stopped", "interrupted", "non optimal"],
    ),
    (Status::Solved, &["optimal", "satisfiable", "integer feasible", "solutioninfo status 2"]),
    (Status::Stopped, &["solutioninfo status"]),
];

#[derive(Default)]
struct Log {
    status: Option<(Status, u64)>,
    /// What a SAT solver says in a remark.
    remark: Option<&'static str>,
    /// Only CPLEX and MiniZinc write several.
    solutions: Vec<Variables>,
    /// The last solution has ended. The same names come again in lists of dual values.
    is_closed: bool,
    /// GLPK's raw file numbers the variables, and says how many there are.
    side: u32,
    /// The square of a long name, whose value GLPK's report has on the next line.
    wrapped: Option<Pair>,
}

pub(super) fn read(rows: &mut Rows, context: &Context) -> Result<Found> {
    let (mut log, start) = (Log::default(), rows.peek(0).line);
    while let Some(row) = rows.take_if(|row| matches!(row.kind, Kind::Log))? {
        if log.take(&row)? {
            rows.progress();
        }
    }
    let solutions = log.solutions.into_iter().filter(|it| it.range.is_some() || it.fixed.is_some());
    let entries: Result<Vec<_>> = solutions.map(|it| it.into_entry(context)).collect();
    let queens = |entry: &Entry| entry.puzzle.board().queens().collect_vec();
    let is_whole = |entry: &Entry| queens(entry).iter().map(|it| it.row).eq(0..entry.puzzle.n());
    let is_found = entries.as_ref().is_ok_and(|all| !all.is_empty() && all.iter().all(is_whole));
    let lack = log.remark.unwrap_or("this solver's output has no values; give its solution file");
    Ok(match log.status.unwrap_or((Status::Solved, start)) {
        (Status::Infeasible, line) => Found::NoSolution(line, INFEASIBLE),
        (Status::Unknown, line) => Found::NoSolution(line, UNKNOWN),
        (Status::Stopped, line) if !is_found => Found::NoSolution(line, UNKNOWN),
        (_, line) if entries.as_ref().is_ok_and(Vec::is_empty) => Found::NoSolution(line, lack),
        // CPLEX writes the best of a pool twice.
        _ => Found::Answers(entries?.into_iter().unique_by(queens).collect()),
    })
}

impl Log {
    /// Tells whether the row was one of a table.
    fn take(&mut self, row: &Row) -> Result<bool> {
        let (cells, n) = (row.cells().collect_vec(), self.side);
        if let [Sign('s'), Word("mip" | "bas" | "ipt"), _, Number(count), ..] = cells[..] {
            self.side = count.isqrt();
        }
        let (wrapped, mut numbered) = (self.wrapped.take(), None);
        let values = match cells[..] {
            [Sign('j'), Number(at @ 1..), ref rest @ ..] if n > 0 => {
                numbered = first_value(rest);
                Vec::from_iter(numbered.map(|value| ([(at - 1) / n, (at - 1) % n], value)))
            }
            [Number(_), name] if square(name).is_some() => {
                self.wrapped = square(name);
                return Ok(true);
            }
            _ if wrapped.is_some() => Vec::from_iter(wrapped.zip(first_value(&cells))),
            _ => (0..cells.len()).filter_map(|at| variable(&cells, at)).collect(),
        };
        let words = words(&cells.iter().take(64).join(" "));
        let says = |phrase: &&str| words.contains(&format!(" {phrase} "));
        // GLPK says this of values that are no solution, whatever the model is.
        let mut statuses = STATUSES.iter().filter(|_| !says(&"solution is infeasible"));
        self.status =
            statuses.find(|it| it.1.iter().any(says)).map(|it| (it.0, row.line)).or(self.status);
        self.remark = verdict(&words).filter(|_| cells.len() == 2).or(self.remark);
        let starts = [" cplexsolution ", " answer to a compact model "];
        if starts.iter().any(|start| words.starts_with(start)) || self.solutions.is_empty() {
            self.solutions.push(Variables::default());
            self.is_closed = false;
        }
        let Some(variables) = self.solutions.last_mut() else { return Ok(false) };
        self.is_closed |= values.is_empty() && !cells.is_empty() && variables.range.is_some();
        let fixed = cells.iter().find_map(|it| it.word()?.strip_prefix("fixed_")?.parse().ok());
        variables.fixed = variables.fixed.or(fixed.zip(Some(row.line)));
        if let Some(value) = numbered {
            memory::push(&mut variables.numbered, value.number() == Some(1))?;
        }
        for &(square, value) in values.iter().filter(|_| !self.is_closed) {
            variables.add(square, value.number(), row.line)?;
        }
        Ok(!values.is_empty() || cells.iter().take(2).any(|cell| cell.number().is_some()))
    }
}

/// The square of a variable's name.
fn square(name: Cell) -> Option<Pair> {
    let name = name.word().filter(|name| name.starts_with("x_") || name.starts_with("q_"))?;
    let (_, row, column) = name.split('_').collect_tuple()?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

/// The square and the value of the variable that cell `at` names, if it names one that has a value.
fn variable<'a>(cells: &[Cell<'a>], at: usize) -> Option<(Pair, Cell<'a>)> {
    let (square, after) = (square(cells[at])?, &cells[at + 1..]);
    let value = match after.iter().take(6).position(|&cell| cell == Word("value")) {
        Some(key) => *after.get(key + 1)?,
        // In the table of HiGHS the name comes last, after an index, two bounds and the value.
        None if after.is_empty() => cells.iter().copied().filter(is_value).nth(3)?,
        None => first_value(after)?,
    };
    Some((square, value))
}

fn is_value(cell: &Cell) -> bool {
    cell.to_string().parse::<f64>().is_ok()
}

/// A mark such as `*` or `NL` may come before it.
fn first_value<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    cells.iter().take(2).copied().find(is_value)
}
