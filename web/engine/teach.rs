//! New puzzles, hints, and the steps of the textbook methods.

use queens::{Generator, Hinter, Puzzle, Result, Tracer};
use serde_json::{Value, json};

use crate::puzzle::{Pair, describe, pair, pairs};

pub fn generate(n: usize, kind: &str, difficulty: &str, seed: u64) -> Result<Value> {
    let generator = Generator::new(seed).kind(kind.parse()?).difficulty(difficulty.parse()?);
    let made = generator.puzzles(n)?.next().expect("only an error ends the puzzles")?;
    Ok(describe(made.puzzle()))
}

/// The next hint, or else what stands in the way of one.
pub fn hint(puzzle: &Puzzle, placed: Vec<Pair>, crossed: Vec<Pair>) -> Result<Value> {
    let mut hints = Hinter::new().placed(placed).crossed(crossed).hints(puzzle)?;
    let hint = hints.next().transpose()?.map(|hint| {
        let [place, remove, because] = [hint.place(), hint.remove(), hint.because()].map(|it| pairs(it.iter().copied()));
        json!({ "technique": hint.technique().name(), "place": place, "remove": remove, "because": because, "text": hint.to_string() })
    });
    Ok(json!({ "hint": hint, "obstacle": hints.obstacle().map(|words| words.to_string()) }))
}

/// The board after so many steps, or after the last if there are fewer.
pub fn frame(n: usize, method: &str, steps: u64) -> Result<Value> {
    let mut trace = Tracer::new().method(method.parse()?).trace(&Puzzle::new(n)?)?;
    let last = trace.by_ref().take(steps as usize).try_fold(None, |_, step| step.map(Some))?;
    let (queens, statistics) = (pairs(trace.board()?.queens()), trace.statistics());
    Ok(json!({
        "step": last.map_or(0, |step| step.number()),
        "action": last.map(|step| step.action().name()),
        "square": last.and_then(|step| step.square()).map(pair),
        "attacker": last.and_then(|step| step.attacker()).map(pair),
        "text": last.map(|step| step.text().to_string()),
        "queens": queens,
        "statistics": statistics,
        "isLast": trace.next().is_none(),
    }))
}
