//! A system factored modulo a prime: sparse pivots first, then a dense core.

use super::dense::DenseFactors;
use super::elimination::{DENSE_COST, Elimination, Halt, Pivot, PivotArithmetic, SparseEntry, is_dense};
use super::modular::PRODUCTS_PER_WORD;
use super::{Prime, System};
use crate::Meter;

pub(super) struct Factors {
    pub prime: Prime,
    /// The unknowns in the order of their pivots. Everything below is indexed by places in this list.
    order: Vec<usize>,
    /// For each place, the multipliers of the sparse pivots before it.
    lower: PackedRows,
    /// For each sparse pivot, its row over the pivot, with one over the pivot in its own place.
    upper: PackedRows,
    core: DenseFactors,
}

impl Factors {
    pub fn new(system: &System, prime: Prime, meter: &mut Meter) -> Result<Self, Halt> {
        let diagonal: Vec<u32> = system.diagonal.iter().map(|entry| prime.residue(entry)).collect();
        if is_dense(system) {
            let row = |equation| system.terms(equation).iter().map(|&(other, weight)| (other, prime.residue(weight)));
            return Self::assemble(&[], (0..system.len()).collect(), row, &Residues { prime, diagonal }, meter);
        }
        let mut sparse = Elimination::new(system, Residues { prime, diagonal }, |weight| prime.residue(weight));
        sparse.while_sparse(meter)?;
        Self::assemble(&sparse.pivots, sparse.left(), |equation| sparse.row(equation), &sparse.arithmetic, meter)
    }

    fn assemble<I: Iterator<Item = (usize, u32)>>(
        pivots: &[Pivot<u32>],
        left: Vec<usize>,
        row: impl Fn(usize) -> I,
        &Residues { prime, ref diagonal }: &Residues,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        meter.foresee(DENSE_COST * (left.len() as f64).powi(3) / 3.0)?;
        let order: Vec<usize> = pivots.iter().map(|pivot| pivot.unknown).chain(left.iter().copied()).collect();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &unknown)| places[unknown] = place);

        let mut core = vec![0; left.len() * left.len()];
        for (&equation, entries) in left.iter().zip(core.chunks_mut(left.len().max(1))) {
            row(equation).for_each(|(unknown, value)| entries[places[unknown] - pivots.len()] = value);
            entries[places[equation] - pivots.len()] = prime.negate(diagonal[equation]);
        }
        let core = DenseFactors::new(left.len(), core, prime, meter)?;

        let (mut lower, mut upper) = (vec![Vec::new(); order.len()], Vec::new());
        for (place, pivot) in (0u32..).zip(pivots) {
            let placed =
                |&(other, value): &SparseEntry<u32>| (places[other as usize] as u32, prime.mul(value, pivot.inverse));
            pivot.column.iter().map(placed).for_each(|(other, value)| lower[other as usize].push((place, value)));
            upper.push(pivot.row.iter().map(placed).chain([(place, pivot.inverse)]).collect());
        }
        Ok(Self { prime, order, lower: PackedRows::new(lower), upper: PackedRows::new(upper), core })
    }

    /// The cost of one [`Self::solve`], in operations.
    pub fn solving_cost(&self) -> f64 {
        let sparse = self.lower.entries.len() + self.upper.entries.len();
        10.0 * self.order.len() as f64 + 0.7 * sparse as f64 + 0.12 * (self.core.len() as f64).powi(2)
    }

    /// Turns the sources in `values` into the solution. `scratch` is as long as they are.
    pub fn solve(&self, values: &mut [u32], scratch: &mut [u32]) {
        for (place, &unknown) in self.order.iter().enumerate() {
            scratch[place] = self.lower.dot(place, values[unknown], scratch, self.prime);
        }
        let sparse = self.order.len() - self.core.len();
        self.core.solve(&mut scratch[sparse..]);
        for place in (0..sparse).rev() {
            scratch[place] = self.upper.dot(place, 0, scratch, self.prime);
        }
        self.order.iter().zip(scratch).for_each(|(&unknown, value)| values[unknown] = *value);
    }
}

struct Residues {
    prime: Prime,
    diagonal: Vec<u32>,
}

impl PivotArithmetic for Residues {
    type Value = u32;

    fn mul(&self, a: u32, b: u32) -> u32 {
        self.prime.mul(a, b)
    }

    fn add(&self, a: u32, b: u32) -> u32 {
        self.prime.add(a, b)
    }

    fn invert(&mut self, unknown: usize, _: &[SparseEntry<u32>], _: &[SparseEntry<u32>]) -> Option<u32> {
        self.prime.inverse(self.diagonal[unknown])
    }

    fn returns(&mut self, unknown: usize, amount: u32) {
        self.diagonal[unknown] = self.prime.add(self.diagonal[unknown], self.prime.negate(amount));
    }
}

/// Sparse rows, end to end in memory.
struct PackedRows {
    starts: Vec<usize>,
    entries: Vec<SparseEntry<u32>>,
}

impl PackedRows {
    fn new(rows: Vec<Vec<SparseEntry<u32>>>) -> Self {
        let mut starts = vec![0];
        rows.iter().for_each(|row| starts.push(starts[starts.len() - 1] + row.len()));
        Self { starts, entries: rows.concat() }
    }

    #[inline(always)]
    fn dot(&self, row: usize, start: u32, values: &[u32], prime: Prime) -> u32 {
        let product = |&(place, entry): &SparseEntry<u32>| u64::from(entry) * u64::from(values[place as usize]);
        let runs = self.entries[self.starts[row]..self.starts[row + 1]].chunks(PRODUCTS_PER_WORD);
        runs.fold(start, |sum, run| prime.reduce(run.iter().map(product).sum::<u64>() + u64::from(sum)))
    }
}
