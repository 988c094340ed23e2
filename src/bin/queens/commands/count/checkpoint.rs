//! `--checkpoint DIR` and `--shard I/K`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use queens::{Counter, Error, Puzzle, Shard};

use super::remarks::accompany;
use crate::failure::{Failure, Result};
use crate::input::Name;
use crate::session::{Session, plural};

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct Saving {
    /// Record the work in this folder, and go on from what it holds
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    checkpoint: Option<PathBuf>,
    /// Count only share I of K into the checkpoint; auto takes them from MPI or Slurm
    #[arg(long, value_name = "I/K|auto", requires = "checkpoint", value_parser = share)]
    shard: Option<Share>,
}

#[derive(Clone, Copy)]
enum Share {
    Given(Shard),
    Auto,
}

fn share(text: &str) -> Result<Share, Error> {
    if text == "auto" { Ok(Share::Auto) } else { text.parse().map(Share::Given) }
}

/// A count, or a share of one, that goes through a checkpoint.
pub struct Saved<'a> {
    pub folder: &'a Path,
    shard: Option<Shard>,
}

impl Saving {
    pub fn resolve(&self, session: &Session) -> Result<Option<Saved<'_>>> {
        let shard = match self.shard {
            None => None,
            Some(Share::Given(shard)) => Some(shard),
            Some(Share::Auto) => {
                let found = Shard::from_environment();
                let (shard, words) =
                    found.map_err(|why| Failure::bad(why).about("--shard auto"))?;
                session.note(format!("shard {shard}: this is {words}"));
                Some(shard)
            }
        };
        Ok(self.checkpoint.as_deref().map(|folder| Saved { folder, shard }))
    }
}

impl Saved<'_> {
    /// The number of solutions, unless only a shard was asked for.
    pub fn count(
        &self,
        session: &Session,
        counter: &Counter,
        name: &Name,
        puzzle: &Puzzle,
    ) -> Result<Option<u128>, Error> {
        let folder = self.folder.display();
        session.if_stopped(Some(format!(
            "the finished work is in {folder}; run the same command again to go on"
        )));
        let open = || counter.open(puzzle, self.folder);
        let checkpoint = session.progress.wait(format!("reading {folder}"), open)?;
        let (done, damaged) = (checkpoint.done(), checkpoint.damaged());
        if done > 0 {
            let chunks = plural(checkpoint.chunks(), "chunk");
            session.note(format!("{folder}: {done} of {chunks} done already"));
        }
        if damaged > 0 {
            let lines = plural(damaged, "damaged line");
            session.note(format!("{folder}: {lines} ignored; that work will be recounted"));
        }

        let count = match self.shard {
            None => {
                Some(accompany(session, format!("counting {name}"), false, || checkpoint.count())?)
            }
            Some(shard) => {
                let label = format!("counting shard {shard} of {name}");
                accompany(session, label, false, || checkpoint.count_shard(shard))?;
                session.note(format!(
                    "shard {shard} is done; after the last shard, run the same command without \
                     --shard for the total"
                ));
                None
            }
        };
        session.if_stopped(None);
        Ok(count)
    }
}
