//! Counts by search on every thread, and guesses how long that takes.

use super::explore::{Explorer, Packing};
use super::grid::{Candidate, Grid, Scarcest};
use super::relax::{Prices, refutes};
use crate::error::Result;
use crate::runtime::{Control, Random, tasks};

/// A task of about this many nodes hides the cost of setting it up.
const TASK_NODES: f64 = 1e5;
const MOST_TASKS: f64 = 4096.0;

/// The squares that choosing the tasks, or guessing the nodes, may visit.
const MOST_VISITS: usize = 1 << 24;

const PROBES: usize = 200;

/// With this few rows to fill, a whole count takes less time than guessing how long it would.
pub(crate) const FEW_ROWS: usize = 10;

pub(crate) fn count(grid: &Grid, control: &Control) -> Result<u128> {
    if grid.rows.len() > Packing::LAST_ROWS
        && refutes(grid, &mut Prices::default(), None, None, control)?.0
    {
        return Ok(0);
    }
    let tasks = tasks(grid, control)?;
    control.begin(tasks.len() as u64);
    tasks::sum(control, tasks.iter(), || {
        let mut explorer = Explorer::new(grid, Packing::Early, control);
        move |queens: &Vec<Candidate>| {
            let squares = grid.left_by_all(queens, &grid.squares)?;
            let found = explorer.count(squares, grid.rows.len() - queens.len())?;
            control.advance(1);
            Ok(found)
        }
    })
}

/// Ways to place the first few queens, which share out all the solutions between them.
fn tasks(grid: &Grid, control: &Control) -> Result<Vec<Vec<Candidate>>> {
    if grid.rows.len() <= FEW_ROWS {
        return Ok(vec![Vec::new()]);
    }
    let wanted = (estimate_nodes(grid) / TASK_NODES).min(MOST_TASKS) as usize;
    let wanted = wanted.min(MOST_VISITS / (1 + grid.squares.len()));
    let mut tasks = vec![Vec::new()];
    for rows in (1..=grid.rows.len()).rev() {
        if tasks.len() >= wanted {
            break;
        }
        let mut children = Vec::new();
        for queens in &tasks {
            control.check()?;
            let choices = choices(grid, &grid.left_by_all(queens, &grid.squares)?, rows);
            children.extend(choices.into_iter().map(|queen| [&queens[..], &[queen]].concat()));
        }
        tasks = children;
    }
    Ok(tasks)
}

/// The squares of the line that has the fewest.
fn choices(grid: &Grid, squares: &[Candidate], rows: usize) -> Vec<Candidate> {
    let Some(Scarcest { line, .. }) = grid.scarcest_line(squares, rows) else { return Vec::new() };
    squares.iter().filter(|square| square.lines.contains(&line)).copied().collect()
}

/// Knuth's estimate of the choices that a whole search makes: the mean, over random paths, of the
/// size that the tree would have if every node at a depth were like the path's.
pub(crate) fn estimate_nodes(grid: &Grid) -> f64 {
    let probes = PROBES.min(MOST_VISITS / (1 + grid.rows.len() * grid.squares.len()));
    if probes == 0 {
        return f64::INFINITY;
    }
    let (mut random, mut nodes) = (Random::new(0), 0.0);
    for _ in 0..probes {
        let (mut squares, mut width) = (grid.squares.clone(), 1.0);
        for rows in (1..=grid.rows.len()).rev() {
            let choices = choices(grid, &squares, rows);
            if choices.is_empty() {
                break;
            }
            width *= choices.len() as f64;
            nodes += if choices.len() > 1 { width } else { 0.0 };
            grid.close(choices[random.below(choices.len())], &mut squares);
        }
    }
    nodes / probes as f64
}
