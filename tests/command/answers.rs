//! The whole loop with real solvers: `export`, solve, then `check` and `draw` what the solver wrote.

use std::process::Command;

use itertools::Itertools;

use crate::harness::{Folder, queens};
use crate::weights::table;

/// Runs a shell command that writes a file `answer.*`, and gives that file's name.
fn answer(folder: &Folder, command: &str) -> String {
    let ran = Command::new("sh").args(["-c", command]).current_dir(folder.path("")).output();
    // SAT solvers give their verdict as the exit status, so only a missing program is a failure.
    assert_ne!(ran.as_ref().unwrap().status.code(), Some(127), "{ran:?}");
    let name = folder.names().into_iter().find(|name| name.starts_with("answer."));
    name.unwrap_or_else(|| panic!("{command}: {ran:?}"))
}

fn model_of(command: &str) -> &str {
    command.split([' ', '\'']).find(|word| word.starts_with("m.")).unwrap()
}

/// Exports a puzzle as the file `m.*` that `command` names, and solves it. `w.csv` has weights.
fn solve(puzzle: &str, command: &str) -> (Folder, String) {
    let folder = Folder::new().with("w.csv", &table(6));
    let model = model_of(command);
    folder.run(&format!("export {puzzle} -o {model}")).ok();
    let answer = answer(&folder, command);
    (folder, answer)
}

fn finds_a_solution(command: &str) {
    let whole = ["1", "11", "8 --queen b4 --block a8", "7 --rules toroidal"].map(|it| (it, ""));
    let compact = ["1 --queen 0,0", "8 --block a8", "10 --rules super --queen 0,2", "8 --queen b4"];
    for (puzzle, option) in whole.into_iter().chain(compact.map(|it| (it, "--compact"))) {
        let (folder, answer) = solve(&format!("{puzzle} {option}"), command);
        let verdict = folder.run(&format!("check {answer} --puzzle {puzzle}")).ok();
        assert_eq!(verdict, "valid\n", "{command}: {puzzle}");
        let board = folder.run(&format!("draw {answer} --puzzle {puzzle} -f vector -q")).ok();
        let solutions = queens(&format!("list {puzzle}")).ok();
        assert!(solutions.lines().contains(&board.trim_end()), "{command}: {puzzle}: {board}");
    }
}

fn finds_none(command: &str) {
    // The first has a feasible relaxation, whose values some solvers write out all the same.
    for puzzle in ["3", "5 --queen 0,0 --queen 3,3", "4 --queen 0,0 --queen 1,2 --compact"] {
        let (folder, answer) = solve(puzzle, command);
        assert_infeasible(&folder, &answer);
    }
}

fn finds_the_best(command: &str, label: &str) {
    let compact = ("--minimize w.csv --queen 0,1", "--compact");
    for (goal, option) in [("--minimize w.csv", ""), ("--maximize w.csv", ""), compact] {
        let (folder, answer) = solve(&format!("{goal} {option}"), command);
        let cost = |job| folder.run(&format!("{job} {goal} -f json")).json(0)[0]["cost"].as_f64();
        let checked = cost(format!("check {answer} --puzzle 6")).unwrap();
        assert_eq!(Some(checked), cost("solve".into()), "{command}: {goal}");

        let text = folder.read(&answer);
        let number = text.split_once(label).expect(&text).1.split([' ', '\n', ',', '"']).next();
        // The weights are positive, and an MPS file negates them to maximise.
        let objective = number.unwrap().parse::<f64>().unwrap().abs();
        assert!((objective - checked).abs() < 1e-6, "{command}: {goal}: {objective}, {checked}");
    }
}

/// Its names are too long for some tables.
fn completes_a_large_board(command: &str) {
    let board = queens("solve 200000 --seed 1").ok();
    let open = |(row, column)| if row % 20_000 == 7 { "-" } else { column };
    let folder =
        Folder::new().with("puzzle.txt", &board.split(' ').enumerate().map(open).join(" "));
    let model = model_of(command);
    folder.run(&format!("export puzzle.txt --compact -o {model}")).ok();
    assert!(folder.read(model).len() < 10_000);
    let answer = answer(&folder, command);
    assert_eq!(folder.run(&format!("check {answer} --puzzle puzzle.txt")).ok(), "valid\n");
    folder.run(&format!("check {answer}")).refused("compact model");
}

/// Weights are tried if the solver writes its objective, after `label`.
fn closes_the_loop(command: &str, label: Option<&str>) {
    finds_a_solution(command);
    finds_none(command);
    completes_a_large_board(command);
    if let Some(label) = label {
        finds_the_best(command, label);
    }
}

#[track_caller]
fn assert_infeasible(folder: &Folder, answer: &str) {
    for job in ["check", "draw"] {
        folder.run(&format!("{job} {answer}")).refused("infeasible");
    }
}

#[track_caller]
fn assert_lists_all(n: usize, folder: &Folder, answer: &str) {
    let boards = folder.run(&format!("draw {answer} -f vector")).with_status(0);
    let solutions = queens(&format!("list {n}")).ok();
    itertools::assert_equal(boards.lines().sorted(), solutions.lines().sorted());
}

#[test]
#[ignore = "needs highs"]
fn highs() {
    closes_the_loop("highs m.lp --solution_file answer.sol", Some("Objective "));
    let pretty = "echo write_solution_style=1 > options; \
                  highs m.mps --options_file options --solution_file answer.sol";
    closes_the_loop(pretty, Some("Objective value: "));
}

#[test]
#[ignore = "needs cbc"]
fn cbc() {
    for model in ["m.lp", "m.mps"] {
        let command = format!("cbc {model} solve solution answer.sol");
        closes_the_loop(&command, Some("objective value "));
    }
}

#[test]
#[ignore = "needs glpsol"]
fn glpk() {
    for (model, answer) in itertools::iproduct!(["--lp m.lp", "m.mps"], ["-o", "-w"]) {
        closes_the_loop(&format!("glpsol {model} {answer} answer.txt"), Some("cost = "));
    }
}

#[test]
#[ignore = "needs Python with gurobipy"]
fn gurobi() {
    let writing = |name| {
        let script = "import gurobipy; it = gurobipy.read('m.lp'); it.optimize()";
        format!(r#"python3 -c "{script}; it.write('{name}')""#)
    };
    closes_the_loop(&writing("answer.json"), Some(r#""ObjVal": "#));
    // An infeasible model gets no file of this kind.
    finds_a_solution(&writing("answer.sol"));
    finds_the_best(&writing("answer.sol"), "Objective value = ");
}

#[test]
#[ignore = "needs Python with cplex"]
fn cplex() {
    let script = "import cplex; it = cplex.Cplex('m.lp'); it.solve()";
    let command = format!(r#"python3 -c "{script}; it.solution.write('answer.sol')""#);
    // An infeasible model gets no file.
    finds_a_solution(&command);
    finds_the_best(&command, r#"objectiveValue=""#);
}

#[test]
#[ignore = "needs picosat, cadical and minisat"]
fn sat_solvers() {
    for solver in ["picosat m.cnf >", "cadical m.cnf >", "minisat m.cnf"] {
        closes_the_loop(&format!("{solver} answer.txt"), None);
    }
    let (folder, answer) = solve("8", "picosat --all m.cnf > answer.txt");
    assert_lists_all(8, &folder, &answer);
}

#[test]
#[ignore = "needs clasp and minisat+"]
fn pseudo_boolean_solvers() {
    for solver in ["clasp", "minisat+"] {
        closes_the_loop(&format!("{solver} m.opb > answer.txt"), None);
    }
    let (folder, answer) = solve("8", "clasp m.opb 0 --quiet=0 > answer.txt");
    assert_lists_all(8, &folder, &answer);
    for (goal, solver) in [("--minimize w.csv", "clasp"), ("--maximize w.csv", "minisat+")] {
        let (folder, answer) = solve(goal, &format!("{solver} m.opb > answer.txt"));
        let cost = |job| folder.run(&format!("{job} {goal} -f json")).json(0)[0]["cost"].as_f64();
        assert_eq!(cost(format!("check {answer}")), cost("solve".into()), "{goal}");
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc() {
    closes_the_loop("minizinc --solver gecode m.mzn > answer.txt", None);
    let (folder, answer) = solve("8", "minizinc --solver gecode -a m.mzn > answer.txt");
    assert_lists_all(8, &folder, &answer);
    let (folder, answer) = solve("8 --queen b4 --compact", "minizinc -a m.mzn > answer.txt");
    folder.run(&format!("check --all {answer} --puzzle 8 --queen b4")).with_status(0);
}

#[test]
#[ignore = "needs clingo"]
fn clingo() {
    let (_, rest) = include_str!("../../docs/model/solvers.md").split_once("```prolog").unwrap();
    let folder = Folder::new().with("queens.asp", rest.split_once("```").unwrap().0);
    let answer = |n| answer(&folder, &format!("clingo queens.asp -c n={n} 0 > answer.txt"));
    assert_lists_all(8, &folder, &answer(8));
    assert_infeasible(&folder, &answer(3));
}
