//! `queens export`

use crate::harness::{Folder, queens};

#[test]
fn the_format_is_the_option_or_else_the_extension() {
    let folder = Folder::new();
    assert_eq!(queens("export 4").ok(), queens("export 4 --format lp").ok());
    let marks = ["Binary", "ENDATA", "p cnf", "solve satisfy", "#variable= 16"];
    for (format, mark) in ["lp", "mps", "cnf", "mzn", "opb"].into_iter().zip(marks) {
        let model = queens(&format!("export 4 --format {format}")).ok();
        assert!(model.contains(mark), "{model}");
        folder.run(&format!("export 4 -o a.{format}")).ok();
        folder.run(&format!("export 4 --format {format} -o b.lp")).ok();
        assert_eq!([folder.read(&format!("a.{format}")), folder.read("b.lp")], [&*model; 2]);
    }
}

#[test]
fn a_puzzle_adds_constraints() {
    let model = Folder::new().feed("export - --block 3,3", ".Q..\n....\n....\n....\n").ok();
    assert!(model.contains(" queen_0_1: x_0_1 = 1\n block_3_3: x_3_3 = 0\n"), "{model}");
}

#[test]
fn weights_give_the_objective_and_the_size() {
    let folder = Folder::new().with("w.csv", "1,2.5\n-3,0\n");
    let cost = "cost: + 1 x_0_0 + 2.5 x_0_1 - 3 x_1_0 + 0 x_1_1\n";
    assert!(folder.run("export --maximize w.csv").ok().contains(&format!("Maximize\n {cost}")));
    assert!(folder.run("export 2 --minimize w.csv").ok().contains(&format!("Minimize\n {cost}")));
}

#[test]
fn a_refusal_leaves_the_older_file() {
    let folder = Folder::new().with("w.csv", "1,2\n3,4\n").with("a.lp", "older");
    folder.run("export 2001 -o a.lp").refused("at most 2,000 rows");
    folder.run("export 3 --minimize w.csv -o a.lp").refused("the weights are 2 x 2");
    folder.run("export --minimize w.csv --format cnf -o a.lp").refused("cannot hold weights");
    folder.run("export --minimize w.csv --format lp -o w.csv").refused("also an input");
    folder.run("export 8 -o a.mps.gz").refused("no gz format");
    assert_eq!(folder.run("export").with_status(2), "");
    assert_eq!(folder.names(), ["a.lp", "w.csv"]);
    assert_eq!(folder.read("a.lp"), "older");
}

#[test]
fn a_folder_must_hold_one_puzzle() {
    let folder = Folder::new().with("a.txt", "- - - -\n");
    assert_eq!(folder.run("export .").ok(), queens("export 4").ok());
    folder.with("b.txt", "- - - - -\n").run("export .").refused(". holds more than one puzzle");
}

#[test]
fn an_answer_to_a_compact_model_needs_its_puzzle() {
    let puzzle = "4 --queen 0,1";
    let model = queens(&format!("export {puzzle} --compact -f cnf")).ok();
    assert!(model.contains("c variable 3 is x_1_3\nc variable 4 is x_2_0\n"), "{model}");
    let named = "Optimal - objective value 0\n0 compact 1 0\n1 fixed_1 1 0\n2 x_1_3 1 0\n\
                 3 x_2_0 1 0\n6 x_3_2 1 0\n";
    let bare = "compact = 1\nfixed_1 = 1\nx_1_3 = 1\nx_2_0 = 1\nx_3_2 = 1\n";
    for answer in [
        "v 1 2 3 4 -5 -6 7 -8 0\n",
        "v x1 x2 x3 x4 -x5 -x6 x7 -x8\n",
        named,
        bare,
        &bare.replace(" =", ""),
    ] {
        let folder = Folder::new().with("answer.txt", answer);
        let draw = format!("draw answer.txt --puzzle {puzzle} -f vector -q");
        assert_eq!(folder.run(&draw).ok(), "1 3 0 2\n");
        folder.run("check answer.txt").refused("compact model, which leaves out");
        folder.run("check answer.txt --puzzle 5").refused("of another puzzle");
    }
    let numbered = Folder::new().with("a.txt", "v 1 2 3 4 -5 -6 7 -8 -9 -10 -11 -12 0\n");
    numbered.run("check a.txt --puzzle 3").refused("of another puzzle");
    let empty = Folder::new().with("a.txt", "Optimal - objective value 0\n1 fixed_0 1 0\n");
    assert_eq!(empty.run("check a.txt --puzzle 0").ok(), "valid\n");
    queens("export 2001 --queen 0,0").refused("unless it is compact");
    queens("export 2001 --compact").refused("at most 2,000 open rows");
}
