//! Figures by square, and uniform samples.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queens::internal::collect;
use queens::{Counter, Estimator, Sampler};

use crate::call::{Call, duration};
use crate::count::figures;
use crate::failure::Result;
use crate::puzzle::Puzzle;
use crate::write::{Printer, deliver};

#[pyclass(frozen, module = "pyqueens._native")]
pub struct HeatMap(Arc<queens::HeatMap>);

#[pymethods]
impl HeatMap {
    #[staticmethod]
    fn count(py: Python, call: &Call, puzzle: Puzzle) -> Result<(Self, u128)> {
        let counts = call
            .run(py, move |control| Counter::new().control(control).count_by_square(&puzzle.0))?;
        Ok((HeatMap(counts.heat_map().clone().into()), counts.count()))
    }

    #[staticmethod]
    fn estimate(
        py: Python,
        call: &Call,
        puzzle: Puzzle,
        seed: u64,
        seconds: f64,
    ) -> Result<(Self, [f64; 7])> {
        let estimator = Estimator::new().seed(seed).time_limit(duration(seconds));
        let shares =
            call.run(py, move |control| estimator.control(control).estimate_by_square(&puzzle.0))?;
        Ok((HeatMap(shares.heat_map().clone().into()), figures(shares.estimate())))
    }

    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.values())
    }

    fn draw<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        printer: &Printer,
        puzzle: Puzzle,
        path: Option<PathBuf>,
    ) -> Result<Bound<'py, PyBytes>> {
        let (map, printer) = (self.0.clone(), printer.printer.clone());
        deliver(py, call, path, move |control, mut out| {
            printer.control(control).draw_heat_map(&map, &puzzle.0, &mut out)
        })
    }
}

/// The columns of the samples end to end, their number, and whether they are exactly uniform.
#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    call: &Call,
    puzzle: Puzzle,
    method: &str,
    seed: u64,
    limit: usize,
) -> Result<(Bound<'py, PyArray1<i32>>, usize, bool)> {
    let sampler = Sampler::new(seed).method(method.parse()?);
    let (columns, drawn, is_exact) = call.run(py, move |control| {
        let samples = sampler.control(control).samples(&puzzle.0)?;
        let (is_exact, drawn) =
            (samples.is_exact(), if samples.why_impossible().is_some() { 0 } else { limit });
        let columns = itertools::process_results(samples.take(limit), |it| {
            collect(it.flat_map(Vec::<u32>::from))
        });
        Ok((columns??, drawn, is_exact))
    })?;
    Ok((PyArray1::from_vec(py, bytemuck::cast_vec(columns)), drawn, is_exact))
}
