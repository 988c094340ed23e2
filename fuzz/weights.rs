//! The reader of weights never panics, and a table that it reads is the same when written plainly.

#![no_main]

use queens::Reader;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(weights) = Reader::new().weights(text) else { return };
    let lines = 0..weights.n();
    let cell = |row, column| format!("{:e}", weights.get((row, column)).unwrap());
    let row = |row| lines.clone().map(|column| cell(row, column)).collect::<Vec<_>>().join(",");
    let plain = lines.clone().map(row).collect::<Vec<_>>().join("\n");
    assert_eq!(Reader::new().weights(plain.as_bytes()).unwrap(), weights);
});
