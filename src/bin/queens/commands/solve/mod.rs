//! `queens solve`

mod results;

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueHint};
use queens::{Base, Control, Format, IlpSolver, Method, Purpose, Puzzle, Report, Solver};
use results::Results;

use crate::args::{Goal, Inputs, Objective, TimeLimit, values};
use crate::batch;
use crate::failure::{Failure, Result};
use crate::input::{Input, Name, is_folder};
use crate::picture::PictureOptions;
use crate::session::{Session, timed};

const EXAMPLES: &str = "\
Examples:
  queens solve 8
  queens solve 1e6 --seed 1 -o million.txt
  queens solve 8 --queen b4 --queen d5 --block a1
  queens solve 100 --rules super
  queens solve regions.txt -o answer.png
  queens solve 30 --first
  queens solve puzzles/ --time-limit 10
  queens solve 8 --format chess
  queens solve 8 -o board.png
  queens solve 4 5 6 --format json
  queens solve 128 --method ilp --verbose
  queens solve 64 --solver highs
  queens solve --minimize costs.csv --time-limit 1m

With weights, the size may be left out, and the cost goes to standard error.
With several puzzles, each gets a line: its name, its status, and a solution or a reason.
The time limit is for each puzzle.";

/// What a waiting result weighs apart from its rows.
const BASE_WEIGHT: usize = 4096;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A size such as 8 or 1e6, a file, a folder of files, or - for standard input
    #[arg(value_name = "PUZZLE", required_unless_present = "goal", allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::AnyPath)]
    puzzles: Vec<OsString>,
    /// How to find a solution
    #[arg(long, default_value = "auto", value_parser = values::one_of(Method::all()))]
    method: Method,
    /// What solves the 0-1 model; implies --method ilp [default: builtin]
    #[arg(long, value_parser = values::one_of(IlpSolver::all()))]
    solver: Option<IlpSolver>,
    #[command(flatten)]
    goal: Goal,
    /// Find a random solution, the same one for the same seed; on a torus, one on a straight line
    #[arg(long, value_name = "S", value_parser = values::number, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Find the lexicographically smallest solution
    #[arg(long)]
    first: bool,
    /// How to write it [default: board on a terminal, otherwise vector]
    #[arg(short, long, value_parser = values::format())]
    format: Option<Format>,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    picture: PictureOptions,
}

struct Attempt {
    name: Name,
    base: Base,
    answer: Result<Answer>,
}

struct Answer {
    puzzle: Puzzle,
    report: Report,
    control: Control,
    took: Duration,
}

impl Solve {
    pub fn run(&self, session: &Session) -> Result {
        let format = session.format(self.format)?;
        let (objective, sources) = self.goal.load(session, &self.puzzles)?;
        let solver = self.solver(objective)?;
        session.open_output(sources.iter().chain(&self.goal.source()))?;
        let loader = self.inputs.loader(session, Purpose::Solve, &session.control);
        let mut inputs = loader.all(&sources).peekable();
        let several = sources.len() > 1
            || self.puzzles.iter().any(|word| is_folder(word))
            || inputs.peek().is_some_and(|it| it.name.is_one_of_many());

        let shown = !several && session.output.is_terminal();
        let format = format.unwrap_or(if shown { Format::Board } else { Format::Vector });
        self.picture.apply(session, format, sources.len())?;
        let results = Results { session, format, printer: session.printer(format), several };
        if several {
            let weigh = |input: Input| {
                let weight = BASE_WEIGHT + input.puzzle.as_ref().map_or(0, Puzzle::n);
                (input, weight)
            };
            let attempt = |input| Attempt::new(&solver, &results, input);
            return batch::run(session, inputs.map(weigh), attempt, |it| results.write(it));
        }
        inputs.try_for_each(|input| {
            let label = format!("solving {}", input.name);
            results
                .write(session.progress.measure(label, || Attempt::new(&solver, &results, input)))
        })
    }

    fn solver(&self, objective: Option<Objective>) -> Result<Solver> {
        let method = self.method;
        if self.solver.is_some() && !matches!(method, Method::Auto | Method::Ilp) {
            return Err(Failure::bad(format!("--solver is for --method ilp, not {method}")));
        }
        let solver = self
            .seed
            .into_iter()
            .fold(Solver::new().method(method).first(self.first), Solver::seed);
        let solver = self.solver.into_iter().fold(solver, Solver::solver);
        Ok(match objective {
            Some(Objective { weights, maximize: true }) => solver.maximize(weights),
            Some(Objective { weights, maximize: false }) => solver.minimize(weights),
            None => solver,
        })
    }
}

impl Attempt {
    fn new(solver: &Solver, results: &Results, Input { name, base, puzzle }: Input) -> Self {
        let answer = puzzle.and_then(|puzzle| {
            let failure = |error| name.blame(Failure::of(error, base));
            results.printer.check_size(puzzle.n()).map_err(failure)?;
            let control = results.session.timed_control();
            // Several puzzles share the threads, one each.
            let control = if results.several { control.with_threads(1) } else { control };
            let solver = solver.clone().control(control.clone());
            let (report, took) =
                results.session.watchdog.excuse(|| timed(|| solver.report(&puzzle)));
            Ok(Answer { report: report.map_err(failure)?, puzzle, control, took })
        });
        Attempt { name, base, answer }
    }
}
