//! No checkpoint file makes an audit or a count panic, or a count of the open 8 x 8 board wrong
//! without a record that is both intact and false.

#![no_main]

use std::time::Duration;

use queens::{Auditor, Control, Counter, Puzzle};

/// Gives each line that ends in `@` its right checksum, which no fuzzer would guess.
fn signed(text: &[u8]) -> Vec<u8> {
    let (mut file, mut header) = (Vec::new(), 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let Some(fields) = line.strip_suffix(b" @\n") else {
            file.extend(line);
            continue;
        };
        let is_header = fields.starts_with(b"queens");
        let mut hasher = crc32fast::Hasher::new_with_initial(if is_header { 0 } else { header });
        hasher.update(fields);
        let checksum = hasher.finalize();
        header = if is_header { checksum } else { header };
        file.extend(fields.iter().chain(format!(" {checksum:08x}\n").as_bytes()));
    }
    file
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.queens"), signed(text)).unwrap();
    let control = Control::new().with_threads(1);
    let hurried = control.clone().with_time_limit(Duration::from_millis(20));
    _ = Auditor::new().sample(1).control(hurried).audit(folder.path());

    let counter = Counter::new().control(control);
    let count = counter.open(&Puzzle::new(8).unwrap(), folder.path()).and_then(|it| it.count());
    assert!(text.contains(&b'@') || count.is_err() || count.is_ok_and(|count| count == 92));
});
