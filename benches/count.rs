//! `count` on one thread against `colour_split.c`, and on two threads against one.

use anyhow::{Result, ensure};
use queens::{Control, Simd};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, memory, speedup, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Peak memory", "Against", "Its time", "Times as fast"];
    let mut table = Table::new("Counting", header);
    let (smaller, larger) = if options.quick { (14, 15) } else { (19, 20) };
    for n in [smaller, larger] {
        let on = |threads| Program::queens(format!("count {n} --threads {threads}"));
        let mut programs = vec![on(1)];
        // Each row is a program of ours and its rival, as places in `programs`.
        let mut rows = Vec::new();
        if Simd::best() == Simd::Avx512 {
            rows.push((0, programs.len()));
            programs.push(Program::baseline("colour_split", n)?);
        } else {
            table.leave_out(format!("{} against `colour_split`, which needs AVX-512", on(1)));
        }
        if n == smaller && Control::new().threads() >= 2 {
            rows.push((programs.len(), 0));
            programs.push(on(2));
        } else if n == smaller {
            table.leave_out(format!("{}, which needs two cores", on(2)));
        }
        if rows.is_empty() {
            continue;
        }
        let timings = alternate(&programs, options.runs)?;
        for (ours, rival) in rows {
            let [work, against] = [ours, rival].map(|place| programs[place].to_string());
            let (ours, rival) = (&timings[ours], &timings[rival]);
            let (count, expected) = (&ours.output, &rival.output);
            ensure!(count == expected, "{work} printed {count}, but {against} printed {expected}");
            table.row(&[
                work,
                time(ours),
                memory(ours),
                against,
                time(rival),
                speedup(ours, rival),
            ]);
        }
    }
    Ok(table)
}
