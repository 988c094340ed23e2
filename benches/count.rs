//! Whole counts against `colour_split.c`, and on two threads against one.

use anyhow::{Result, ensure};
use queens::{Control, Simd};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, memory, speedup, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Peak memory", "Against", "Its time", "Times as fast"];
    let mut table = Table::new("Counting", header);
    if Simd::best() != Simd::Avx512 || Control::new().threads() < 2 {
        table
            .leave_out("all, as `colour_split` needs AVX-512, and the comparison two cores".into());
        return Ok(table);
    }
    let smaller = if options.quick { 5 } else { 0 };
    let work: [(usize, &[&str]); 3] =
        [(18, &["", " --simd portable"]), (19, &["", " --simd avx2"]), (20, &[""])];
    for (n, variants) in work.map(|(n, variants)| (n - smaller, variants)) {
        let on =
            |threads, variant| Program::queens(format!("count {n} --threads {threads}{variant}"));
        let mut programs = vec![Program::baseline("colour_split", n)?];
        programs.extend(variants.iter().map(|variant| on(1, *variant)));
        programs.push(on(2, ""));
        let timings = alternate(&programs, options.runs)?;
        for place in 1..programs.len() {
            let rival = usize::from(place == programs.len() - 1);
            let [work, against] = [place, rival].map(|place| programs[place].to_string());
            let (ours, rival) = (&timings[place], &timings[rival]);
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
