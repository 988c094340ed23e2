use crate::harness::{Folder, queens};

#[test]
fn a_bare_command_prints_help() {
    assert!(queens("").ok().contains("queens count 4-16"));
    assert!(queens("--version").ok().starts_with("queens "));
}

#[test]
fn every_command_has_examples() {
    for command in "solve list count estimate audit check draw export completions".split(' ') {
        let help = queens(&format!("{command} --help")).ok();
        let (_, examples) = help.split_once("Examples:").unwrap();
        assert!(examples.contains(&format!("queens {command} ")), "{help}");
    }
}

#[test]
fn solve_is_implied_and_options_go_anywhere() {
    let solved = queens("solve 8 --format csv").ok();
    for arguments in ["8 --format csv", "--format csv 8", "-qf csv 8", "--format=csv solve 8"] {
        assert_eq!(queens(arguments).ok(), solved);
    }
    assert_eq!(queens("--threads 1 count 8").ok(), "92\n");
}

#[test]
fn a_bad_size_is_told_what_is_allowed() {
    for command in ["", "solve", "list", "count", "estimate"] {
        for size in ["-1", "8.5", "1e30", "abc", "1000000001", "99999999999999999999999"] {
            queens(&format!("{command} {size}")).refused("1,000,000,000");
        }
    }
}

#[test]
fn a_mistyped_command_gets_a_hint() {
    queens("cuont 8").refused("`count`");
    queens("frobnicate 8").refused("not a command");
    queens("solutions 8").refused("`list`");
    queens("8 --all").saying("`queens list --help`").with_status(2);
    queens("8 --count").saying("`queens count --help`").with_status(2);
    queens("Solve 8").refused("`solve`");
    assert_eq!(Folder::new().with("lost", "- - - -").run("lost").status, 0);
}

#[test]
fn a_size_comes_before_a_file() {
    let folder = Folder::new().with("8", "- - - -\n");
    assert_eq!(folder.run("count 8").ok(), "92\n");
    assert_eq!(folder.run("count ./8").ok(), "2\n");
}

#[test]
fn bad_options_are_named() {
    for (arguments, option) in [
        ("count 8 --threads 0", "--threads"),
        ("count 8 --time-limit soon", "--time-limit"),
        ("count 8 --format ascii", "--format"),
        ("count 8 --simd mmx", "--simd"),
        ("list 8 --limit -1", "--limit"),
        ("8 --base 2", "--base"),
        ("8 --size 9", "--size"),
        ("draw 8 --queen 8,0", "--queen"),
    ] {
        let ran = queens(arguments);
        assert!(ran.err.contains(option), "{ran:?}");
        assert_eq!(ran.with_status(2), "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_says_why() {
    use crate::harness::{Folder, Ran};

    let (folder, full) = (Folder::new(), std::fs::File::create("/dev/full").unwrap());
    Ran::of(folder.command("--help").stdout(full).spawn().unwrap()).refused("No space left");
}
