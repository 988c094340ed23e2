//! `--shard auto`: this process's share, from the variables that MPI or Slurm gave it.

use super::Shard;

/// A launcher, and its variables for the rank and for the number of ranks.
const LAUNCHERS: [[&str; 3]; 3] = [
    ["Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"],
    ["PMI", "PMI_RANK", "PMI_SIZE"],
    ["Slurm", SLURM_RANK, "SLURM_STEP_NUM_TASKS"],
];

/// A batch script has this too, though it is one process whatever `SLURM_NTASKS` says.
const SLURM_RANK: &str = "SLURM_PROCID";

type Result<T> = std::result::Result<T, String>;

/// Looks a variable up.
pub(super) struct Environment<'a>(pub(super) &'a dyn Fn(&str) -> Option<String>);

/// One of `count` processes or tasks, numbered from 0.
struct Place {
    index: u64,
    count: u64,
    words: String,
}

impl Environment<'_> {
    /// The shard, and in words what it was worked out from.
    pub(super) fn shard(&self) -> Result<(Shard, String)> {
        let Place { index, count, words } = match (self.array_task()?, self.rank()?) {
            // A share is every K-th run, so the ranks split just the share of their task. Tasks
            // with different numbers of ranks still cover everything.
            (Some(task), Some(rank)) => Place {
                index: task.index + task.count * rank.index,
                count: task.count * rank.count,
                words: format!("{} in {}", rank.words, task.words),
            },
            (Some(place), None) | (None, Some(place)) => place,
            (None, None) if self.has(SLURM_RANK) => {
                let words = "a Slurm batch script, which is one process without srun".into();
                Place { index: 0, count: 1, words }
            }
            (None, None) => {
                return Err(
                    "found no MPI rank, Slurm task or Slurm array; start the command with \
                     mpirun, srun or sbatch --array, or give --shard I/K"
                        .into(),
                );
            }
        };
        Ok((Shard::new(index + 1, count).map_err(|error| error.to_string())?, words))
    }

    fn rank(&self) -> Result<Option<Place>> {
        let is_used =
            |&[_, rank, size]: &[&str; 3]| self.has(size) || (self.has(rank) && rank != SLURM_RANK);
        let Some([launcher, rank, size]) = LAUNCHERS.into_iter().find(is_used) else {
            return Ok(None);
        };
        let (index, count) = (self.number(rank)?, self.number(size)?);
        if index >= count {
            return Err(format!("{rank} is {index}, which is not below {size}, {count}"));
        }
        Ok(Some(Place { index, count, words: format!("{launcher} rank {index} of {count}") }))
    }

    fn array_task(&self) -> Result<Option<Place>> {
        if !self.has("SLURM_ARRAY_TASK_ID") {
            return Ok(None);
        }
        let number = |name| self.number(&format!("SLURM_ARRAY_TASK_{name}"));
        let (id, min, max, count) =
            (number("ID")?, number("MIN")?, number("MAX")?, number("COUNT")?);
        // A step that is wrongly taken for 1 shows up as gaps.
        let step = if self.has("SLURM_ARRAY_TASK_STEP") { number("STEP")? } else { 1 };
        let array =
            format!("{min}-{max}{}", if step == 1 { "".into() } else { format!(":{step}") });
        if step == 0 || !(min..=max).contains(&id) {
            return Err(format!("SLURM_ARRAY_TASK_ID is {id}, which is not in the array {array}"));
        }
        if count != (max - min) / step + 1 || (id - min) % step != 0 {
            return Err(format!(
                "the Slurm array has gaps ({count} tasks in {array}), so some shards would never \
                 run; use a whole range, or give --shard I/K"
            ));
        }
        let words = format!("task {id} of the Slurm array {array}");
        Ok(Some(Place { index: (id - min) / step, count, words }))
    }

    fn get(&self, name: &str) -> Option<String> {
        self.0(name).filter(|value| !value.is_empty())
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// It has 32 bits, so that the product of two cannot overflow.
    fn number(&self, name: &str) -> Result<u64> {
        let value = self.get(name).ok_or_else(|| format!("{name} is not set"))?;
        let number = value.trim().parse::<u32>().map(u64::from);
        number
            .map_err(|_| format!("{name} is {value:?}, not a whole number from 0 to {}", u32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    const OPEN_MPI: &str = "OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2";
    const PMI: &str = "PMI_RANK=2 PMI_SIZE=3";
    const SRUN: &str = "SLURM_PROCID=3 SLURM_NTASKS=16 SLURM_STEP_NUM_TASKS=5";
    const BATCH: &str = "SLURM_PROCID=0 SLURM_NTASKS=16";

    fn found(variables: &str) -> Result<(Shard, String)> {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        Environment(&|name| pairs().rfind(|pair| pair.0 == name).map(|pair| pair.1.into())).shard()
    }

    fn shard(variables: &str) -> String {
        found(variables).unwrap().0.to_string()
    }

    #[track_caller]
    fn refused(variables: &str, words: &str) {
        let error = found(variables).unwrap_err();
        assert!(error.contains(words), "{error}");
    }

    fn array(id: u32, [min, max, step]: [u32; 3], count: u32) -> String {
        let values = [("ID", id), ("MIN", min), ("MAX", max), ("STEP", step), ("COUNT", count)];
        values.map(|(name, value)| format!("SLURM_ARRAY_TASK_{name}={value}")).join(" ")
    }

    #[test]
    fn the_first_launcher_gives_the_rank() {
        assert_eq!(shard(&format!("{SRUN} {PMI} {OPEN_MPI}")), "2/2");
        assert_eq!(shard(&format!("{SRUN} {PMI}")), "3/3");
        assert_eq!(shard(SRUN), "4/5");
        assert_eq!(shard(&format!("{SRUN} PMI_RANK= PMI_SIZE=")), "4/5");
    }

    #[test]
    fn a_batch_script_is_one_process() {
        assert_eq!(shard(BATCH), "1/1");
        assert_eq!(shard(&format!("{BATCH} {PMI}")), "3/3");
        assert_eq!(shard(&format!("{BATCH} {}", array(2, [0, 7, 1], 8))), "3/8");
    }

    #[test]
    fn an_array_may_start_anywhere_and_take_steps() {
        assert_eq!(shard(&array(0, [0, 3, 1], 4)), "1/4");
        assert_eq!(shard(&array(4, [1, 4, 1], 4)), "4/4");
        assert_eq!(shard(&array(20, [10, 40, 5], 7)), "3/7");
        assert_eq!(shard(&array(7, [1, 8, 2], 4)), "4/4");
        assert_eq!(shard(&array(9, [9, 9, 1], 1)), "1/1");
        assert_eq!(shard(&(array(2, [1, 4, 1], 4) + " SLURM_ARRAY_TASK_STEP=")), "2/4");
    }

    #[test]
    fn an_array_with_gaps_is_refused() {
        refused(&array(2, [1, 7, 1], 3), "gaps");
        refused(&array(2, [1, 7, 2], 4), "gaps");
        refused(&(array(3, [1, 7, 2], 4) + " SLURM_ARRAY_TASK_STEP="), "gaps");
    }

    #[test]
    fn ranks_divide_the_share_of_their_array_task() {
        let task = array(6, [5, 8, 1], 4);
        let of_rank = |rank| shard(&format!("{task} PMI_RANK={rank} PMI_SIZE=3"));
        assert_eq!(shard(&task), "2/4");
        assert_eq!((0..3).map(of_rank).join(" "), "2/12 6/12 10/12");
        let (_, words) = found(&format!("{task} {SRUN}")).unwrap();
        assert_eq!(words, "Slurm rank 3 of 5 in task 6 of the Slurm array 5-8");
    }

    #[test]
    fn what_is_missing_or_absurd_is_named() {
        refused("", "--shard I/K");
        refused("SLURM_NTASKS=4", "--shard I/K");
        refused(&format!("OMPI_COMM_WORLD_RANK=0 {PMI}"), "OMPI_COMM_WORLD_SIZE is not set");
        refused("PMI_SIZE=2", "PMI_RANK is not set");
        refused("SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID is not set");
        refused("PMI_RANK=2 PMI_SIZE=2", "not below PMI_SIZE");
        refused("PMI_RANK=0 PMI_SIZE=0", "not below PMI_SIZE");
        refused("PMI_RANK=-1 PMI_SIZE=2", "PMI_RANK is \"-1\"");
        refused("PMI_RANK=0 PMI_SIZE=99999999999", "PMI_SIZE is");
        refused("SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_MIN is not set");
        for (id, range) in [(0, [1, 4, 1]), (5, [1, 4, 1]), (2, [4, 1, 1]), (2, [1, 4, 0])] {
            refused(&array(id, range, 4), "not in the array");
        }
    }
}
