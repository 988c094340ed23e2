//! Sets the relaxation up for the squares of one node.

use super::logarithm::DOUBLING;
use super::scaling::{Scaling, UNSHARED};
use super::{Budget, Prices, Relaxation};
use crate::error::Result;
use crate::runtime::memory;
use crate::search::choice::Choice;
use crate::search::grid::Candidate;
use crate::search::notes::Notes;

impl Relaxation<'_> {
    /// False if the lines alone show that there is no solution.
    pub(super) fn load(
        &mut self,
        squares: &[Candidate],
        rows: usize,
        prices: &Prices,
        budget: Option<Budget>,
        notes: Option<&mut Notes>,
    ) -> Result<bool> {
        self.gather_lines(squares);
        let has_square = |&line: &u32| self.places[line as usize] > 0;
        let is_possible =
            prices.needed.iter().all(has_square) && self.can_sum(&prices.needed, notes);
        let needed = if is_possible { &prices.needed[..] } else { &[] };
        self.number_lines(rows, needed);

        let (grid, places) = (self.grid, &mut self.places[..]);
        self.prices = vec![0; self.names.len()];
        for &(line, price) in &prices.lines {
            let place = places[line as usize] as usize;
            self.prices[place] = if self.is_exact[place] { price } else { price.max(0) };
        }
        self.prices[usize::from(UNSHARED)] = 0;
        // All of the budget is worth at least a fifth of a doubling for each row.
        self.most = budget.map(|budget| budget.most);
        let least = |most: f64| 0.2 * rows as f64 * DOUBLING as f64 / most.max(1e-140);
        self.cost_price = prices.cost.max(self.most.map_or(0.0, least));

        let Scaling { lines, bases, .. } = &mut self.scaling;
        let renumbered = |it: &Candidate| it.lines.map(|line| places[line as usize] as u16);
        memory::refill(lines, squares.iter().map(renumbered))?;
        memory::refill(bases, squares.iter().map(|_| 0.0))?;
        memory::refill(&mut self.excess, squares.iter().map(|_| 0))?;
        let (costs, costed) = budget.map_or((&[][..], &[][..]), |budget| (budget.costs, squares));
        memory::refill(&mut self.costs, costed.iter().map(|&square| costs[grid.place(square)]))?;
        self.names.iter().for_each(|&line| places[line as usize] = 0);
        self.looks += 8 * squares.len() as u64;
        Ok(is_possible)
    }

    /// Lists the lines of each kind, and leaves in `places` how many squares each has.
    fn gather_lines(&mut self, squares: &[Candidate]) {
        let places = &mut self.places[..];
        for (kind, lines) in self.gathered.iter_mut().enumerate().take(self.grid.kinds) {
            lines.resize(squares.len().min(places.len()) + 1, 0);
            let mut count = 0;
            for line in squares.iter().map(|square| square.lines[kind]) {
                lines[count] = line;
                count += usize::from(places[line as usize] == 0);
                places[line as usize] += 1;
            }
            lines.truncate(count);
        }
    }

    /// Numbers the lines afresh, kind by kind, in `places`.
    fn number_lines(&mut self, rows: usize, needed: &[u32]) {
        let places = &mut self.places[..];
        // A needed line is kept even if it has one square.
        needed.iter().for_each(|&line| places[line as usize] += 1);
        (self.names, self.is_exact) = (vec![0], vec![false]);
        for (lines, range) in self.gathered.iter().zip(&mut self.scaling.kinds) {
            // As many queens as lines leave none of them empty, and fewer lines make a proof.
            let (start, is_exact) = (self.names.len(), lines.len() <= rows);
            for &line in lines {
                // Leaving out a line only loosens the relaxation.
                let (place, next) = (&mut places[line as usize], self.names.len() as u32);
                let is_wanted = (is_exact || *place > 1) && next <= u16::MAX.into();
                *place = if is_wanted { next } else { UNSHARED.into() };
                self.names.extend(is_wanted.then_some(line));
            }
            self.is_exact.resize(self.names.len(), is_exact);
            *range = start..self.names.len();
        }
        needed.iter().for_each(|&line| self.is_exact[places[line as usize] as usize] = true);
        self.is_exact[usize::from(UNSHARED)] = false;
    }

    /// The numbers of a solution's diagonals have the same sum as those of its rows and columns, or as
    /// their differences. Where at most two diagonals are still to choose, this tells if any can meet it.
    fn can_sum(&self, needed: &[u32], mut notes: Option<&mut Notes>) -> bool {
        let (numbers, lines) = (&self.grid.numbers, &self.gathered);
        if numbers.is_empty() {
            return true;
        }
        let number = |&line: &u32| i64::from(numbers[line as usize]);
        let [rows, columns] = [0, 1].map(|kind| lines[kind].iter().map(number).sum::<i64>());
        lines[2..].iter().zip([rows + columns, rows - columns]).all(|(diagonals, sum)| {
            let Some(empty) = diagonals.len().checked_sub(lines[0].len()) else { return false };
            if empty > 2 && needed.len() + 2 < lines[0].len() {
                return true;
            }
            let undecided = || diagonals.iter().filter(|it| !needed.contains(it));
            let open = Vec::from_iter(undecided().map(number));
            let Some(used) = open.len().checked_sub(empty) else { return false };
            let empty_sum = diagonals.iter().map(number).sum::<i64>() - sum;
            match (empty, empty_sum).min((used, open.iter().sum::<i64>() - empty_sum)) {
                (0, sum) => sum == 0,
                (1, sum) => open.contains(&sum),
                (2, sum) if open.iter().any(|&it| 2 * it != sum && open.contains(&(sum - it))) => {
                    true
                }
                (2, _) => {
                    // Propagation finds that the second does not exist, once the first is chosen.
                    let choose = if empty == 2 { Choice::LeaveEmpty } else { Choice::Use };
                    if let Some(notes) = &mut notes {
                        undecided().for_each(|&line| notes.rule_out(choose(line)));
                    }
                    false
                }
                _ => true,
            }
        })
    }
}
