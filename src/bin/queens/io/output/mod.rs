//! Where results go: standard output, a device or pipe, or a file that is replaced at the end.

mod stdout;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use queens::internal::{Staged, lock};
use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::io::source::Source;

const BUFFER: usize = 1 << 16;

/// Written to through a shared reference, so that the supervisor can save it too.
#[derive(Default)]
pub struct Output {
    kind: OnceLock<Kind>,
    stream: Mutex<Option<Stream>>,
    staged: Mutex<Option<Staged>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Terminal,
    /// Standard output, when it is a pipe.
    Pipe,
    Other,
}

struct Stream {
    writer: BufWriter<Box<dyn Write + Send>>,
    written: u64,
    /// Where the last whole result ends, once there is one.
    whole: Option<u64>,
    /// After a failure nothing is saved, and every write fails in the same way.
    failed: Option<(io::ErrorKind, String)>,
}

impl Output {
    pub fn open<'a>(
        &self,
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Source>,
    ) -> Result {
        let path = path.filter(|&path| path != "-");
        if overwrites(path, inputs) {
            let name = path.unwrap_or(Path::new("standard output")).display();
            return Err(Failure::bad(format!("{name} is also an input; write to another file")));
        }
        let (writer, kind): (Box<dyn Write + Send>, _) = match path {
            Some(path) if !names_stdout(path) => {
                let file = self.open_file(path)?;
                let kind = if file.is_terminal() { Kind::Terminal } else { Kind::Other };
                (Box::new(file), kind)
            }
            _ if io::stdout().is_terminal() => (stdout::writer()?, Kind::Terminal),
            _ if stdout::is_pipe() => (stdout::writer()?, Kind::Pipe),
            _ => (stdout::writer()?, Kind::Other),
        };
        let writer = BufWriter::with_capacity(BUFFER, writer);
        *lock(&self.stream) = Some(Stream { writer, written: 0, whole: None, failed: None });
        _ = self.kind.set(kind);
        Ok(())
    }

    fn open_file(&self, path: &Path) -> io::Result<File> {
        let mut slot = lock(&self.staged);
        *slot = Staged::new(path)?;
        if let Some(staged) = &*slot {
            return staged.file().try_clone();
        }
        // Opening a FIFO blocks, and the supervisor must still get the lock.
        drop(slot);
        File::options().append(true).open(path)
    }

    pub fn is_terminal(&self) -> bool {
        self.kind.get() == Some(&Kind::Terminal)
    }

    /// Whether this is a file that [`Self::save`] puts in place. Writing to one never stalls.
    pub fn is_staged(&self) -> bool {
        lock(&self.staged).is_some()
    }

    pub fn is_pipe(&self) -> bool {
        self.kind.get() == Some(&Kind::Pipe)
    }

    /// Whether this is a pipe that nobody reads any more.
    pub fn is_closed(&self) -> bool {
        self.is_pipe() && stdout::has_no_reader()
    }

    /// Marks all that has been written as worth saving, whatever happens next.
    pub fn end_result(&self) {
        if let Some(stream) = &mut *lock(&self.stream) {
            stream.whole = Some(stream.written);
        }
    }

    /// Ends the report of an error, which is saved among results but is no reason to replace a file.
    pub fn end_error(&self) {
        if let Some(stream) = &mut *lock(&self.stream) {
            stream.whole = stream.whole.and(Some(stream.written));
        }
    }

    pub fn flush_all(&self) -> io::Result<()> {
        self.with_stream(|stream| stream.writer.flush())
    }

    /// Puts a staged file in place with its whole results, or removes it if there are none.
    pub fn save(&self) -> io::Result<()> {
        let Some(staged) = lock(&self.staged).take() else { return Ok(()) };
        match lock(&self.stream).take() {
            Some(Stream { mut writer, whole: Some(length), failed: None, .. }) => {
                writer.flush()?;
                drop(writer);
                staged.file().set_len(length)?;
                staged.commit()
            }
            _ => Ok(()),
        }
    }

    fn with_stream(&self, act: impl FnOnce(&mut Stream) -> io::Result<()>) -> io::Result<()> {
        let mut stream = lock(&self.stream);
        let Some(stream) = stream.as_mut() else { return Ok(()) };
        if let Some((kind, words)) = &stream.failed {
            return Err(io::Error::new(*kind, words.clone()));
        }
        act(stream).inspect_err(|error| {
            stream.failed = Some((error.kind(), error.to_string()));
        })
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_stream(|stream| {
            stream.written += bytes.len() as u64;
            stream.writer.write_all(bytes)
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flush_all()
    }
}

/// Whether results sent to `path`, or else to standard output, would end up in one of `inputs`.
pub fn overwrites<'a>(path: Option<&Path>, inputs: impl IntoIterator<Item = &'a Source>) -> bool {
    // Only regular files are opened, since opening a FIFO blocks.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let output = path.map_or_else(|| Handle::stdout().ok().filter(is_regular), file);
    let is_output = |input: &Source| match input {
        Source::File(path) => file(path) == output,
        Source::Stdin => Handle::stdin().ok() == output,
        _ => false,
    };
    output.is_some() && inputs.into_iter().any(is_output)
}

pub fn names_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|&name| path == name)
}
