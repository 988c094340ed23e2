//! The test of the prices, in whole numbers.

use super::{LARGEST, Relaxation};
use crate::search::grid::Candidate;
use crate::search::notes::Notes;

impl Relaxation<'_> {
    /// Works out the slack, and each square's excess. Costs are rounded down and the budget up.
    #[inline(always)]
    pub(super) fn price_squares(&mut self) {
        let (prices, rows) = (&self.prices[..], self.scaling.kinds[0].end);
        let whole = |cost: f64| ((cost * self.cost_price) as i64).min(4 * LARGEST);
        let mut cheapest = vec![i64::MAX; rows];
        for (at, (lines, excess)) in self.scaling.lines.iter().zip(&mut self.excess).enumerate() {
            let [row, column, first, second] = lines.map(usize::from);
            *excess = prices[column] + prices[first] + prices[second];
            *excess += self.costs.get(at).map_or(0, |&cost| whole(cost));
            cheapest[row] = cheapest[row].min(*excess);
        }
        for (lines, excess) in self.scaling.lines.iter().zip(&mut self.excess) {
            *excess -= cheapest[usize::from(lines[0])];
        }
        let budget =
            self.most.map_or(0, |most| (most * self.cost_price * (1.0 + 1e-15) + 1.0) as i128);
        let sum = |items: &[i64]| items.iter().map(|&item| i128::from(item)).sum::<i128>();
        let slack = budget.saturating_add(sum(&prices[rows..]) - sum(&cheapest[1..]));
        self.slack = slack.clamp(-1, i64::MAX.into()) as i64;
        self.cheapest = cheapest;
    }

    /// Whether any square's excess is over the slack, as all are if that is negative.
    #[inline(always)]
    pub(super) fn has_dear_squares(&self) -> bool {
        self.excess.iter().fold(0, |most, &excess| excess.max(most)) > self.slack
    }

    /// Notes the sum of the lines which says that the queens' excesses come to at most the slack.
    pub(super) fn note_prices(&self, notes: &mut Notes) {
        let rows = self.cheapest[1..].iter().map(|cheapest| -cheapest);
        let weights = rows.chain(self.prices[self.cheapest.len()..].iter().copied());
        notes.sum(self.names[1..].iter().copied().zip(weights));
    }

    /// Drops the squares whose excess is over the slack. Tells whether that has left
    /// a row or a column with fewer than two squares.
    #[inline(always)]
    pub(super) fn drop_dear_squares(&mut self, squares: &mut Vec<Candidate>) -> bool {
        if !self.has_dear_squares() {
            return false;
        }
        let (lines, mut kept) = (&mut self.scaling.lines, 0);
        let mut counts = vec![0_u32; self.scaling.kinds[1].end];
        for at in 0..squares.len() {
            let is_kept = self.excess[at] <= self.slack;
            (squares[kept], lines[kept], self.excess[kept]) =
                (squares[at], lines[at], self.excess[at]);
            if let Some(&cost) = self.costs.get(at) {
                self.costs[kept] = cost;
            }
            lines[kept][..2]
                .iter()
                .for_each(|&line| counts[usize::from(line)] += u32::from(is_kept));
            kept += usize::from(is_kept);
        }
        squares.truncate(kept);
        lines.truncate(kept);
        self.scaling.bases.truncate(kept);
        self.excess.truncate(kept);
        self.costs.truncate(kept);
        counts[1..].iter().any(|&count| count < 2)
    }
}
