//! Depth-first search of one lane, with the relaxation at each node.

use super::choice::Choice;
use super::grid::{Candidate, Grid, Scarcest};
use super::lane::{Branch, Goal, Lane};
use super::node::Node;
use super::notes::Notes;
use super::opening::Opened;
use super::packed::{self, Packed};
use super::relax::{Aim, Bound, Budget, LOOKS_PER_STEP, Relaxation};
use crate::error::Result;
use crate::runtime::Control;

/// With more squares than this, the relaxation costs more than a wrong choice does.
const MOST_RELAXED: usize = 20_000;

/// Where crossings need queens too, the packed search takes less time over this many rows than one
/// relaxation would.
const FEW_TIGHT_ROWS: usize = 14;

/// With costs, trying every solution of this many squares is quicker than relaxing further.
const FEW_COSTED_SQUARES: usize = 90;

/// When a search without costs hands over to the packed one, which is much quicker at each node but
/// sees less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// As soon as the squares fit. This suits sparse puzzles.
    Early,
    /// For the last rows only. This suits dense puzzles that are short of diagonals.
    Late,
    /// The packed search's plain twin.
    #[cfg(test)]
    Never,
}

impl Packing {
    pub(crate) const LAST_ROWS: usize = 22;

    fn takes(self, rows: usize) -> bool {
        self == Packing::Early || self == Packing::Late && rows <= Self::LAST_ROWS
    }
}

/// The scratch space of one thread.
pub(super) struct Explorer<'a> {
    grid: &'a Grid,
    packing: Packing,
    control: &'a Control,
    relaxation: Option<Relaxation<'a>>,
    notes: Option<Notes<'a>>,
}

/// Branches to try, below the node that has these queens more than the fork before.
struct Fork {
    queens: Vec<Candidate>,
    choices: Vec<Choice>,
}

impl Fork {
    /// The only fork, at the node itself.
    fn here(choices: impl IntoIterator<Item = Choice>) -> Vec<Fork> {
        vec![Fork { queens: Vec::new(), choices: choices.into_iter().collect() }]
    }
}

impl<'a> Explorer<'a> {
    pub(super) fn new(grid: &'a Grid, packing: Packing, control: &'a Control) -> Self {
        Explorer { grid, packing, control, relaxation: None, notes: None }
    }

    pub(super) fn proving(self, proof: Option<Opened<'a>>) -> Self {
        Explorer { notes: proof.map(Notes::new), ..self }
    }

    /// The number of ways to fill the `rows` rows of `squares`.
    pub(super) fn count(&mut self, squares: Vec<Candidate>, rows: usize) -> Result<u128> {
        let mut lane = Lane::new(Node { rows, squares, ..Node::default() }, None);
        self.explore(&mut lane, Goal::Count, u64::MAX)?;
        Ok(lane.solutions)
    }

    /// Goes on with `lane` until it has met its goal or has taken about so many `steps`.
    pub(super) fn explore(&mut self, lane: &mut Lane, mut goal: Goal, steps: u64) -> Result<()> {
        lane.steps = 0;
        while lane.steps < steps
            && let Some(Branch { parent, choice }) = lane.stack.pop()
        {
            self.control.check()?;
            self.control.statistics().add("nodes", 1);
            let queen = if let Choice::Place(queen) = choice { Some(queen) } else { None };
            let mut node = Node::below(parent, choice, queen.as_slice(), self.grid, goal.costs())?;
            match choice {
                Choice::Use(line) => node.prices.needed.push(line),
                Choice::LeaveEmpty(line) => node.leave_empty(line),
                Choice::None | Choice::Place(_) => {}
            }
            lane.steps += 5 + node.squares.len() as u64 * 8 / LOOKS_PER_STEP;
            self.notes.iter_mut().for_each(|notes| notes.move_to(node.choices()));
            let forks = self.visit(&mut node, lane, goal, steps)?;
            self.put_aside(node, forks, lane, goal)?;
            match (&mut goal, &lane.found) {
                (Goal::Any, Some(_)) => break,
                (Goal::Cheapest(budget, _), Some((_, to_beat))) => budget.most = *to_beat,
                _ => {}
            }
        }
        Ok(())
    }

    /// Puts the branches of a visited node on the stack.
    fn put_aside(
        &mut self,
        mut node: Node,
        forks: Vec<Fork>,
        lane: &mut Lane,
        goal: Goal,
    ) -> Result<()> {
        match &mut self.notes {
            Some(notes) => node.lemmas = notes.hand_in()?.into(),
            None if forks.is_empty() => return Ok(()),
            None => {}
        }
        let mut parent = node.share();
        for Fork { queens, choices } in forks {
            // The first is chosen, and forces the others.
            if let Some(&first) = queens.first() {
                let choice = Choice::Place(first);
                parent = Node::below(parent, choice, &queens, self.grid, goal.costs())?.share();
            }
            lane.branch(parent.clone(), choices.into_iter());
        }
        let notes = self.notes.as_mut().filter(|_| lane.found.is_none());
        notes.map_or(Ok(()), |notes| parent.retire(notes))
    }

    /// Settles `node`, or tells how it branches.
    fn visit(
        &mut self,
        node: &mut Node,
        lane: &mut Lane,
        goal: Goal,
        steps: u64,
    ) -> Result<Vec<Fork>> {
        let (grid, control) = (self.grid, self.control);
        loop {
            let budget = goal.budget().map(|it| Budget { most: it.most - node.cost, ..it });
            if budget.is_some_and(|budget| budget.most < 0.0) {
                return Ok(Vec::new());
            } else if node.rows == 0 {
                lane.record(node.all_queens(), goal);
                return Ok(Vec::new());
            }
            lane.steps += 1 + node.squares.len() as u64 * 4 / LOOKS_PER_STEP;
            let Some(Scarcest { line, squares: count, most }) =
                grid.scarcest_line(&node.squares, node.rows)
            else {
                return Ok(Vec::new());
            };
            if count == 1 {
                node.place(on_line(&node.squares, line)[0], grid, goal.costs());
                continue;
            } else if node.squares.len() > MOST_RELAXED && budget.is_none() {
                let mut queens = on_line(&node.squares, line);
                queens.rotate_left(lane.random.as_mut().map_or(count / 3, |it| it.below(count)));
                return Ok(Fork::here(queens.into_iter().map(Choice::Place)));
            }
            let fits = packed::fits(node.rows * grid.exact_kinds, most, node.squares.len());
            let packs = fits && budget.is_none() && self.packing.takes(node.rows);
            if packs && grid.exact_kinds > 2 && node.rows <= FEW_TIGHT_ROWS && lane.random.is_none()
            {
                return self.finish(node, lane, goal, steps);
            }

            let relaxation = match &mut self.relaxation {
                Some(relaxation) => relaxation,
                none => none.insert(Relaxation::new(grid)?),
            };
            let Node { squares, rows, prices, .. } = node;
            let (aim, notes) = (Aim::Proof(budget), self.notes.as_mut());
            let bound = relaxation.solve_noting(squares, *rows, prices, aim, notes, control)?;
            lane.steps += relaxation.take_steps(control);
            let packs = packs || budget.is_some() && squares.len() <= FEW_COSTED_SQUARES && fits;
            return match bound {
                Bound::Refuted => Ok(Vec::new()),
                Bound::Forced => continue,
                // Dropping squares may have emptied a region.
                Bound::Open if packs && grid.scarcest_line(squares, *rows).is_none() => {
                    Ok(Vec::new())
                }
                Bound::Open if packs => {
                    *squares = likeliest_first(squares, relaxation, lane, |_| true);
                    self.finish(node, lane, goal, steps)
                }
                Bound::Open => Ok(branch(squares, relaxation, lane, goal, self.notes.as_mut())),
            };
        }
    }

    /// Hands `node` to the packed search, and takes back what that has no time for.
    fn finish(
        &mut self,
        node: &Node,
        lane: &mut Lane,
        goal: Goal,
        steps: u64,
    ) -> Result<Vec<Fork>> {
        let (grid, control, first_only) = (self.grid, self.control, !matches!(goal, Goal::Count));
        let budget = goal.budget().map(|it| Budget { most: it.most - node.cost, ..it });
        let most_nodes = steps.saturating_sub(lane.steps).max(steps / 2);
        lane.failures.resize(grid.exact_lines_end(), 1.0);
        let (squares, failures) = (&node.squares[..], &mut lane.failures[..]);
        let tally = control.simd().run(Packed {
            squares,
            grid,
            first_only,
            most_nodes,
            budget,
            failures,
            notes: self.notes.as_mut(),
            control,
        })?;
        lane.steps += tally.nodes + node.squares.len() as u64 / 4;
        control.statistics().add("nodes", tally.nodes % packed::POLL_NODES);
        if first_only && tally.solutions > 0 {
            lane.record([&node.all_queens(), &tally.queens[..]].concat(), goal);
        } else {
            lane.solutions += u128::from(tally.solutions);
        }
        if matches!(goal, Goal::Any) && tally.solutions > 0 {
            return Ok(Vec::new());
        }
        let mut placed = 0;
        let fork = |(depth, untried): (usize, Vec<Candidate>)| Fork {
            queens: tally.queens[std::mem::replace(&mut placed, depth)..depth].to_vec(),
            choices: untried.into_iter().map(Choice::Place).collect(),
        };
        Ok(tally.untried.into_iter().map(fork).collect())
    }
}

/// Branches as the relaxation of `squares` advises.
fn branch(
    squares: &[Candidate],
    relaxation: &Relaxation,
    lane: &mut Lane,
    goal: Goal,
    notes: Option<&mut Notes>,
) -> Vec<Fork> {
    // The packed search does not know which diagonals are needed, and would count solutions twice.
    let diagonal = if matches!(goal, Goal::Count) { None } else { relaxation.doubtful_diagonal() };
    if let Some((line, load)) = diagonal {
        let mut choices = [Choice::Use(line), Choice::LeaveEmpty(line)];
        choices.rotate_left(usize::from(load <= 0.5));
        return Fork::here(choices);
    }
    let line = relaxation.most_decided_line(notes);
    let queens = likeliest_first(squares, relaxation, lane, |it| it.lines.contains(&line));
    Fork::here(queens.into_iter().map(Choice::Place))
}

fn on_line(squares: &[Candidate], line: u32) -> Vec<Candidate> {
    squares.iter().filter(|square| square.lines.contains(&line)).copied().collect()
}

/// The wanted ones of `squares`, which have just been relaxed.
fn likeliest_first(
    squares: &[Candidate],
    relaxation: &Relaxation,
    lane: &mut Lane,
    is_wanted: impl Fn(&Candidate) -> bool,
) -> Vec<Candidate> {
    let mut shake = || lane.random.as_mut().map_or(1.0, |random| random.fraction());
    let wanted = squares.iter().zip(relaxation.fractions()).filter(|(square, _)| is_wanted(square));
    let mut ranked =
        Vec::from_iter(wanted.map(|(&it, fraction)| (!(fraction * shake()).to_bits(), it)));
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, square)| square).collect()
}
