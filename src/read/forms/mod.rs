//! The recognisers. Each looks at the next rows, and takes them or passes. Where two could take the
//! same rows, the earlier in [`RECOGNISERS`] does.

mod column;
mod compact;
mod fen;
mod fields;
mod found;
mod grid;
mod header;
mod legend;
mod log;
mod marked;
mod object;
mod packed;
mod place;
mod prelude;
mod prose;
mod puzz_link;
mod regions;
mod sat;
mod sentences;
mod sheet;
mod squares;
mod statements;
mod table;
mod vectors;

pub(super) use found::{Candidate, Context, Found, Notation, Statement, Trust, ask_size};
use prelude::{Kind, Recognised, Result, Rows};

const RECOGNISERS: [fn(&mut Rows, &Context) -> Recognised; 18] = [
    vectors::read_plain,   // the commonest row of all, which needs no look ahead
    statements::read,      // letting n = 8
    sat::read,             // v 1 -2 -3 4 0
    fen::read,             // 1Q2/3Q/Q3/2Q1
    puzz_link::read,       // https://puzz.link/p?starbattle/...
    header::read,          // 0 1 2 3, above a table or below it
    packed::unpack,        // a table on one line, or several side by side
    sheet::read,           // ,Q,,
    grid::read,            // .Q..
    prose::refuse_drawing, // 0 │░░░ ♛ ░░░   │ 4
    regions::read,         // AABB
    grid::read_damaged,    // .Q.. with a row missing, for the sake of the message
    squares::read,         // (0,1) (1,3), or b4 d3
    column::read_digits,   // 1302
    sentences::read,       // Row 1: column 4, or x_0_1 = 1
    column::read,          // a number on each line
    vectors::read,         // 1 3 0 2
    prose::unwrap,         // The answer is 1 3 0 2
];

/// Takes the next board, or whatever comes before it.
pub(super) fn recognise(rows: &mut Rows, context: &Context) -> Result<Found> {
    match rows.peek(0).kind {
        Kind::Cells => {
            let found = RECOGNISERS.iter().find_map(|read| read(rows, context).transpose());
            found.unwrap_or_else(|| prose::read(rows, context))
        }
        Kind::ObjectStart => object::read(rows, context),
        Kind::Log => log::read(rows, context),
        Kind::Unsolved => Ok(Found::NoSolution(rows.take()?.line, object::NONE_SOLVED)),
        Kind::ObjectEnd => rows.take().map(|_| Found::Nothing),
        Kind::Failed(_) | Kind::End => rows.take().map(|_| Found::End),
    }
}
