//! `queens completions`

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;
use crate::failure::Result;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  source <(queens completions bash)
  source <(queens completions zsh)
  queens completions fish | source";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, session: &Session) -> Result {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queens", &mut script);
        session.open_output([])?;
        (&session.output).write_all(&script)?;
        session.output.end_result();
        Ok(())
    }
}
