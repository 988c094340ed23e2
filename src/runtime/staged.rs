//! A file that gets its name only when it is whole, so that a failure leaves the older one alone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::files::sync;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A file on its way to a name. Dropping it discards what was written.
pub struct Staged {
    file: File,
    /// A hidden name, where the system cannot keep a file without one.
    temporary: Option<TempPath>,
    target: PathBuf,
    replaces: bool,
}

impl Staged {
    /// Starts a file that is to replace `path`. There is none for a device, a FIFO or an open
    /// descriptor, which must be written in place.
    pub fn new(path: &Path) -> io::Result<Option<Self>> {
        let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
        let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|p| path.starts_with(p));
        if is_special || is_descriptor {
            return Ok(None);
        }
        // A rename would also replace a file that the user may not write to.
        let older = match File::options().write(true).open(path) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound && names_a_file(path) => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        let (file, temporary) = match unnamed::create(folder(&target)) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = hidden_beside(&target, |it| File::create_new(it))?.into_parts();
                (file, Some(name))
            }
        };
        if let Some(older) = &older {
            file.set_permissions(older.permissions())?;
        }
        Ok(Some(Staged { file, temporary, target, replaces: older.is_some() }))
    }

    /// Where a file that is saved as `path` ends up, however that is spelt. It need not exist yet.
    pub fn destination(path: &Path) -> PathBuf {
        let target = follow_links(path);
        let resolved = folder(&target).canonicalize().ok().zip(target.file_name());
        resolved.map(|(folder, name)| folder.join(name)).unwrap_or(target)
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        if self.replaces {
            // Some file systems report a full disk only now.
            sync(&self.file)?;
        }
        let temporary = match self.temporary {
            Some(name) => name,
            // A link cannot replace a file, but a rename can.
            None => {
                hidden_beside(&self.target, |it| unnamed::link(&self.file, it))?.into_temp_path()
            }
        };
        Ok(temporary.persist(&self.target)?)
    }
}

/// Has `make` put a file at an unused hidden name in the folder of `target`.
fn hidden_beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".queens-").make_in(folder(target), make)
}

fn names_a_file(path: &Path) -> bool {
    path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."))
}

/// The file that `path` leads to, which need not exist.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(folder(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// Files without a name, of which even `kill -9` leaves nothing.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, fs, io};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666))?);
        // Without /proc, the file could never be given a name.
        fs::metadata(descriptor(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
