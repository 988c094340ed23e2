//! Whether two names are the same regular file. Nothing is opened, since opening a FIFO blocks.

use std::path::Path;

use crate::input::Source;

#[cfg(unix)]
#[derive(PartialEq, Eq)]
pub struct Identity {
    device: u64,
    inode: u64,
}

#[cfg(not(unix))]
#[derive(PartialEq, Eq)]
pub struct Identity(std::path::PathBuf);

impl Identity {
    pub fn of_source(source: &Source) -> Option<Self> {
        match source {
            Source::File(path) => Self::of_file(path),
            Source::Stdin => Self::of_stdin(),
            _ => None,
        }
    }
}

#[cfg(unix)]
impl Identity {
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of(&path.metadata().ok()?)
    }

    pub fn of_stdout() -> Option<Self> {
        Self::of(&super::stdout::duplicate(std::io::stdout()).ok()?.metadata().ok()?)
    }

    fn of_stdin() -> Option<Self> {
        Self::of(&super::stdout::duplicate(std::io::stdin()).ok()?.metadata().ok()?)
    }

    fn of(metadata: &std::fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        metadata.is_file().then(|| Identity { device: metadata.dev(), inode: metadata.ino() })
    }
}

#[cfg(not(unix))]
impl Identity {
    pub fn of_file(path: &Path) -> Option<Self> {
        path.canonicalize().ok().filter(|path| path.is_file()).map(Identity)
    }

    pub fn of_stdout() -> Option<Self> {
        None
    }

    fn of_stdin() -> Option<Self> {
        None
    }
}
