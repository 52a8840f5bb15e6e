//! One design at every combination of some parameters.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Brief, DesignError, DesignRow, Evaluation, Loader, Maker, Vary, unbeaten};
use crate::odds::Figure;
use crate::{Limits, Progress};

/// A design at every combination of some parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep<R = Evaluation> {
    /// The last parameter changes fastest. At least one cell has an answer.
    pub cells: Vec<SweepCell<R>>,
    /// The first of the figures that cells compete on: by default the first drought asked about, or else p99.
    pub drought: Figure,
}

/// One combination.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepCell<R = Evaluation> {
    /// Each parameter's name and value.
    pub parameters: Vec<(String, String)>,
    /// A cell that fails says why, and leaves the others be.
    pub row: Result<R, String>,
    /// Whether no other cell beats it on the figures that they compete on.
    pub is_unbeaten: bool,
}

/// Evaluates the model that `load` makes at every combination of the values, if there are at most `most_cells`.
///
/// # Errors
/// Too many cells, a parameter that is varied twice, no cell with an answer, or a cancellation.
pub fn sweep(
    load: Loader,
    varied: &[Vary],
    brief: &Brief,
    most_cells: usize,
    limits: &Limits,
) -> Result<Sweep, DesignError> {
    swept(&|settings, limits| Ok(brief.row(load(settings, limits)?, limits)?), varied, brief, most_cells, limits)
}

/// As [`sweep`], where `row` makes a design and answers the brief for it.
pub(crate) fn swept<R: DesignRow>(
    row: Maker<R>,
    varied: &[Vary],
    brief: &Brief,
    most_cells: usize,
    limits: &Limits,
) -> Result<Sweep<R>, DesignError> {
    let count = cell_count(varied, most_cells)?;
    let finished = Arc::new(AtomicU64::new(0));
    let counter = finished.clone();
    let restate =
        move |_| Progress { stage: "sweeping", done: counter.load(Ordering::Relaxed), total: Some(count as u64) };
    let mut cells: Vec<SweepCell<R>> = limits.over_parts(restate, |limits| {
        let cell = |place: usize| {
            limits.report("sweeping", 0, None)?;
            let parameters = combination(varied, place as u64);
            let row = row(&parameters, limits);
            finished.fetch_add(1, Ordering::Relaxed);
            Ok::<_, DesignError>(SweepCell {
                parameters,
                row: row.map_err(|error| error.to_string()),
                is_unbeaten: false,
            })
        };
        (0..count).into_par_iter().with_max_len(1).map(cell).collect()
    })?;
    if let Err(cause) = &cells[0].row
        && cells.iter().all(|cell| cell.row.is_err())
    {
        return Err(DesignError::NoValue(cause.clone()));
    }
    let rows = Vec::from_iter(cells.iter().filter_map(|cell| cell.row.as_ref().ok()));
    let unbeaten = unbeaten(&rows, &brief.criteria);
    for (cell, is_unbeaten) in cells.iter_mut().filter(|cell| cell.row.is_ok()).zip(unbeaten) {
        cell.is_unbeaten = is_unbeaten;
    }
    Ok(Sweep { cells, drought: brief.criteria[0].figure })
}

fn cell_count(varied: &[Vary], most: usize) -> Result<usize, DesignError> {
    let count = varied.iter().fold(1u64, |count, vary| count.saturating_mul(vary.count()));
    if count > most as u64 {
        let cause = format!("this sweep has {count} cells, past the limit of {most} (‹max_cells› raises it)");
        return Err(DesignError::Invalid(cause));
    }
    for (place, vary) in varied.iter().enumerate() {
        if varied[..place].iter().any(|earlier| earlier.name == vary.name) {
            return Err(DesignError::Invalid(format!("{} is varied twice", vary.name)));
        }
    }
    Ok(count as usize)
}

fn combination(varied: &[Vary], mut place: u64) -> Vec<(String, String)> {
    let mut parameters = Vec::new();
    for vary in varied.iter().rev() {
        parameters.insert(0, (vary.name.clone(), vary.value(place % vary.count())));
        place /= vary.count();
    }
    parameters
}
