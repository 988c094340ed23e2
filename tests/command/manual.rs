//! Runs the `$ queens ...` examples of the README and the manual, in order and in one folder.

use crate::harness::Folder;

const MANUAL: &str = concat!(
    include_str!("../../README.md"),
    include_str!("../../docs/manual.md"),
    include_str!("../../docs/puzzles.md"),
    include_str!("../../docs/learn/README.md"),
    include_str!("../../docs/learn/trace.md"),
    include_str!("../../docs/learn/sampling.md"),
    include_str!("../../docs/learn/grading.md"),
    include_str!("../../docs/play/README.md"),
    include_str!("../../docs/play/rules.md"),
    include_str!("../../docs/play/hints.md"),
    include_str!("../../docs/play/generate.md"),
    include_str!("../../docs/model/README.md"),
    include_str!("../../docs/model/models.md"),
    include_str!("../../docs/model/proofs.md"),
    include_str!("../../docs/count/README.md"),
    include_str!("../../docs/count/long-counts.md")
);

/// What a pipeline of `queens` commands shows: its results, then its notes.
fn run(folder: &Folder, pipeline: &str) -> String {
    let (mut results, mut notes) = (String::new(), String::new());
    for stage in pipeline.split(" | ") {
        let ran = folder.feed(stage.strip_prefix("queens ").expect(pipeline), &results);
        results = ran.out;
        notes += &ran.err;
    }
    results + &notes
}

#[test]
fn the_examples_show_what_happens() {
    let manual = MANUAL.replace('\r', "");
    let block =
        |fence| manual.split(fence).nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let folder = Folder::new()
        .with("costs.csv", block("```csv\n"))
        .with("regions.txt", block("```regions\n"));
    let blocks = manual.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert_eq!(examples.len(), manual.matches("$ queens").count());
    for example in examples {
        let (pipeline, shown) = example.split_once('\n').unwrap_or((example, ""));
        assert_eq!(run(&folder, pipeline).trim_end(), shown.trim_end(), "{pipeline}");
    }
}
