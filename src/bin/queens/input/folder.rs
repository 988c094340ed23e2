//! A folder as a PUZZLE argument.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use super::Source;

/// Whether a PUZZLE names a folder. A size comes before a folder of the same name.
pub fn is_folder(word: &OsStr) -> bool {
    matches!(Source::puzzle(word), Source::File(path) if path.is_dir())
}

/// The files directly in `folder` that are not hidden, with `9.txt` before `10.txt`.
pub fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // A broken link stays, so that it is reported. Opening a FIFO would block.
        let is_file = entry.path().metadata().map_or(true, |metadata| metadata.is_file());
        if is_file && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            names.push(entry.file_name());
        }
    }
    names.sort_by_cached_key(|name| (natural_key(name), name.clone()));
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

/// The name in lower case, with each run of digits led by its length so that it sorts as a number.
fn natural_key(name: &OsStr) -> Vec<usize> {
    let name = name.as_encoded_bytes().to_ascii_lowercase();
    let mut key = Vec::new();
    for mut run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            run = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0'.into(), run.len()]);
        }
        key.extend(run.iter().map(|&byte| usize::from(byte)));
    }
    key
}
