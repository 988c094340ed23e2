//! A count goes on after whatever ended it: a kill, a signal or its disk.

use std::process::{Command, Stdio};
use std::time::Duration;

use queens::{Control, Simd};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rustix::process::Signal;

use crate::harness::{Folder, Ran, eventually};
use crate::stopping::signal;

#[test]
fn a_count_that_is_killed_again_and_again_ends_exact() {
    let (folder, mut random) = (Folder::new(), Pcg32::seed_from_u64(1));
    let sets = [Simd::Portable, Simd::Avx2, Simd::Avx512, Simd::Neon];
    let sets = sets.into_iter().filter(|&set| Control::new().with_simd(set).is_ok()).cycle();
    let mut recorded = vec![0];
    for (round, simd) in sets.take(20).enumerate() {
        let (threads, before) = (random.random_range(1..=4), folder.records("q"));
        let job = format!("count 17 --checkpoint q --threads {threads} --simd {simd}");
        let mut child = folder.spawn(&job);
        // Half of the kills come as it starts, and half once it is recording.
        let mut is_under_way =
            || folder.records("q") > before || child.try_wait().unwrap().is_some();
        assert!(round % 2 == 1 || eventually(&mut is_under_way));
        std::thread::sleep(Duration::from_micros(random.random_range(0..8000)));
        child.kill().unwrap();
        assert!(child.wait().unwrap().code().is_none_or(|status| status == 0));
        recorded.push(folder.records("q"));
    }
    assert_eq!(folder.run("count 17 --checkpoint q").with_status(0), "95815104\n");
    let [_, chunks] = folder.progress("q");
    assert_eq!(folder.records("q"), chunks, "recorded work was done again");
    assert!(recorded.iter().any(|records| (1..chunks).contains(records)), "{recorded:?}");
}

#[test]
fn a_signal_keeps_the_work_and_says_how_to_go_on() {
    let folder = Folder::new();
    for (sent, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let before = folder.records("q");
        let child = folder.spawn("count 22 --checkpoint q --threads 1");
        assert!(eventually(|| folder.records("q") > before));
        let ran =
            signal(child, sent).saying("interrupted\nthe finished work is in q; run the same");
        assert_eq!(ran.with_status(status), "");
        assert_eq!(folder.progress("q")[0], folder.records("q"));
    }
}

/// Runs a script in which `$0` is the binary, through a `shell` that ends in `sh`.
fn script(folder: &Folder, shell: &[&str], script: &str) -> Ran {
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", script, env!("CARGO_BIN_EXE_queens")]);
    command.current_dir(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ran::unaided(command.spawn().unwrap())
}

#[test]
fn a_write_that_fails_is_an_error_at_once_and_loses_nothing() {
    let folder = Folder::new();
    let limited = |blocks, n| {
        let job = format!("ulimit -f {blocks} && exec \"$0\" count {n} --checkpoint q{n}");
        script(&folder, &["sh"], &job).refused("too large");
    };
    limited(0, 28);
    assert!(folder.files("q28").is_empty());

    limited(1, 16);
    let [done, chunks] = folder.progress("q16");
    assert!(0 < done && done < chunks);
    assert_eq!(folder.run("count 16 --checkpoint q16").with_status(0), "14772512\n");
    assert_eq!(folder.records("q16"), chunks);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the right to mount a tmpfs in a namespace of its own"]
fn a_full_or_read_only_disk_is_an_error_at_once_and_loses_nothing() {
    let commands = r#"
        set -e
        mkdir disk && mount -t tmpfs -o size=64k tmpfs disk
        run() { "$0" "$@" --quiet || echo "status $?"; }
        run count 14 --checkpoint disk/q --shard 1/2
        cat /dev/zero > disk/filler 2> /dev/null || true
        run count 14 --checkpoint disk/q
        run count 28 --checkpoint disk/long
        rm disk/filler && mount -o remount,ro disk
        run count 14 --checkpoint disk/q
        run count 28 --checkpoint disk/new
        mount -o remount,rw disk
        run count 14 --checkpoint disk/q
        mount -o remount,ro disk
        run count 14 --checkpoint disk/q
        run audit disk/q | tail -n 1
    "#;
    let ran = script(&Folder::new(), &["unshare", "--map-root-user", "--mount", "sh"], commands);
    assert_eq!(
        ["No space left", "Read-only"].map(|it| ran.err.matches(it).count()),
        [2, 2],
        "{ran:?}"
    );
    assert_eq!(ran.with_status(0), "status 2\n".repeat(4) + "365596\n365596\naudit      passed\n");
}
