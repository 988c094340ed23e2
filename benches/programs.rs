//! The programs that are timed: ours, its first release, and the baselines.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::python::output_of;

const RELEASE_1: &str = "9f25c16";

/// A program and its arguments.
pub struct Program {
    path: PathBuf,
    arguments: String,
    files: Vec<PathBuf>,
    keeps_output: bool,
}

impl Program {
    /// The release binary, with `arguments` split at spaces.
    pub fn queens(arguments: impl ToString) -> Self {
        Self::new(env!("CARGO_BIN_EXE_queens").into(), arguments)
    }

    /// The binary of release 1, which is built under `target/` the first time.
    pub fn release_1(arguments: impl ToString) -> Result<Self> {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("release-1");
        let path = home.join("target/release/queens").with_extension(env::consts::EXE_EXTENSION);
        if !path.exists() {
            eprintln!("building release 1 in {}", home.display());
            let archive = home.with_extension("tar");
            let mut git = Command::new("git");
            git.args(["-C", env!("CARGO_MANIFEST_DIR"), "archive", RELEASE_1, "-o"]).arg(&archive);
            output_of(&mut git).context("release 1 needs the repository's whole history")?;
            fs::create_dir_all(&home)?;
            output_of(Command::new("tar").arg("xf").arg(&archive).current_dir(&home))?;
            let build = ["build", "--release", "--locked", "--target-dir", "target"];
            output_of(Command::new(env!("CARGO")).args(build).current_dir(&home))?;
        }
        Ok(Self::new(path, arguments))
    }

    /// Compiles `baselines/NAME.c` as its header says.
    pub fn baseline(name: &str, arguments: impl ToString) -> Result<Self> {
        let source = format!("{}/benches/baselines/{name}.c", env!("CARGO_MANIFEST_DIR"));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(name)
            .with_extension(env::consts::EXE_EXTENSION);
        let mut compile = Command::new("cc");
        compile.args(["-O3", "-march=native", &source, "-o"]).arg(&path);
        ensure!(compile.status().context(NO_COMPILER)?.success(), "cc could not compile {source}");
        Ok(Self::new(path, arguments))
    }

    fn new(path: PathBuf, arguments: impl ToString) -> Self {
        Program { path, arguments: arguments.to_string(), files: Vec::new(), keeps_output: true }
    }

    /// Adds a last argument, which may hold spaces.
    pub fn with_file(mut self, file: &Path) -> Self {
        self.files.push(file.to_owned());
        self
    }

    /// Sends the output of timed runs to the null device.
    pub fn discarding_output(self) -> Self {
        Program { keeps_output: false, ..self }
    }

    pub fn keeps_output(&self) -> bool {
        self.keeps_output
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(self.arguments.split_whitespace()).args(&self.files);
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{} {}`", self.path.file_stem().unwrap_or_default().display(), self.arguments)
    }
}

const NO_COMPILER: &str = "the baselines need a C compiler named cc";

pub fn compiler_version() -> Result<String> {
    let output = Command::new("cc").arg("--version").output().context(NO_COMPILER)?;
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or("cc").to_owned())
}
