//! One elimination, planned once and run at many points side by side, modulo a prime.

use indexmap::IndexSet;
use multiversion::multiversion;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::gcd::residue;
use super::multivariate::{CONSTANT, Exponents, Multivariate};
use crate::exact::linear::Prime;
use crate::{LimitError, Meter};

const WIDTH: usize = 16;

/// A sum is reduced after this many products of residues, before it can overflow.
const PRODUCTS: usize = 250;

/// A residue at each of the points in hand, and a sum of products of them.
type Lanes = [u32; WIDTH];
type LaneSums = [u64; WIDTH];

/// The points at which polynomials of these degrees are known from their values. The last letter varies fastest.
pub(super) struct Grid {
    /// Each letter in use, with its number of values.
    sides: Vec<(usize, usize)>,
}

impl Grid {
    pub fn new(degrees: Exponents) -> Self {
        let sides = degrees.iter().enumerate().filter(|(_, degree)| **degree > 0);
        Self { sides: sides.map(|(letter, &degree)| (letter, degree as usize + 1)).collect() }
    }

    pub fn len(&self) -> usize {
        self.sides.iter().map(|(_, side)| side).product()
    }

    /// How far along each side a point is. The coefficient at the same index has these exponents.
    pub fn place(&self, mut index: usize) -> Exponents {
        let mut place = CONSTANT;
        for &(letter, side) in self.sides.iter().rev() {
            (place[letter], index) = ((index % side) as u32, index / side);
        }
        place
    }

    /// A letter's values count up from one that is unlikely to be special.
    fn value(letter: usize, step: u32, prime: Prime) -> u32 {
        let seed = (u64::from(prime.get()) + ((letter as u64) << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        prime.add(prime.reduce(seed.rotate_left(29).wrapping_mul(seed | 1)), step)
    }

    /// Turns each table of values into a table of coefficients.
    fn interpolate(&self, tables: &mut [Vec<u32>], prime: Prime) {
        let mut stride = self.len();
        for &(letter, side) in &self.sides {
            stride /= side;
            let weights = lagrange(Self::value(letter, 0, prime), side, prime);
            let mut line = vec![0; side];
            for block in tables.iter_mut().flat_map(|table| table.chunks_mut(side * stride)) {
                for offset in 0..stride {
                    for (step, value) in line.iter_mut().enumerate() {
                        *value = block[offset + step * stride];
                    }
                    for (power, weights) in weights.iter().enumerate() {
                        block[offset + power * stride] = prime.dot(0, weights, &line);
                    }
                }
            }
        }
    }
}

/// For each power, the weight that its coefficient gives to the value at each of `count` points from `first` on.
fn lagrange(first: u32, count: usize, prime: Prime) -> Vec<Vec<u32>> {
    let (mut vanishing, mut factorials) = (vec![1], vec![1]);
    for step in 0..count {
        let root = prime.negate(prime.add(first, step as u32));
        vanishing.insert(0, 0);
        for power in 0..=step {
            vanishing[power] = prime.add(vanishing[power], prime.mul(root, vanishing[power + 1]));
        }
        factorials.push(prime.mul(factorials[step], step as u32 + 1));
    }
    let scale = |step: usize| {
        let later = count - 1 - step;
        let size =
            prime.inverse(prime.mul(factorials[step], factorials[later])).expect("the prime is above the degree");
        if later.is_multiple_of(2) { size } else { prime.negate(size) }
    };
    let scales: Vec<u32> = (0..count).map(scale).collect();
    let (mut weights, mut quotients) = (vec![Vec::new(); count], vec![0; count]);
    for power in (0..count).rev() {
        for (step, quotient) in (0..).zip(&mut quotients) {
            *quotient = prime.add(vanishing[power + 1], prime.mul(*quotient, prime.add(first, step)));
        }
        weights[power] = quotients.iter().zip(&scales).map(|(&quotient, &scale)| prime.mul(quotient, scale)).collect();
    }
    weights
}

/// A sum of unknowns, each with its coefficient.
pub(super) type Combination = Vec<(usize, Multivariate)>;

/// The equations with each distinct polynomial named by its place, and the order of their elimination.
pub(super) struct IndexedEquations<'a> {
    polynomials: IndexSet<&'a Multivariate, FxBuildHasher>,
    monomials: IndexSet<Exponents, FxBuildHasher>,
    left: Vec<Vec<(usize, usize)>>,
    right: Vec<usize>,
    wanted: Vec<Vec<(usize, usize)>>,
    order: Vec<usize>,
    /// For each equation, the unknowns that are eliminated from it, in order, and those that it is left with.
    earlier: Vec<Vec<usize>>,
    later: Vec<Vec<usize>>,
}

impl<'a> IndexedEquations<'a> {
    pub fn new(
        left: &'a [Combination],
        right: &'a [Multivariate],
        wanted: &'a [Combination],
        meter: &mut Meter,
    ) -> Result<Self, LimitError> {
        let mut polynomials = IndexSet::default();
        let right = right.iter().map(|source| polynomials.insert_full(source).0).collect();
        let mut named = |sums: &'a [Combination]| -> Vec<Vec<(usize, usize)>> {
            let mut name = |(unknown, weight): &'a (usize, Multivariate)| (*unknown, polynomials.insert_full(weight).0);
            sums.iter().map(|sum| sum.iter().map(&mut name).collect()).collect()
        };
        let (left, wanted) = (named(left), named(wanted));
        let monomials = polynomials.iter().flat_map(|polynomial| polynomial.terms()).map(|term| term.0).collect();
        let (earlier, later) = (vec![Vec::new(); left.len()], vec![Vec::new(); left.len()]);
        let mut program = Self { polynomials, monomials, left, right, wanted, order: Vec::new(), earlier, later };
        program.choose_order(meter)?;
        Ok(program)
    }

    /// Markowitz's rule: the next pivot is the one that can fill in least.
    fn choose_order(&mut self, meter: &mut Meter) -> Result<(), LimitError> {
        let size = self.left.len();
        meter.charge((size * size) as f64, "solving in letters", 0)?;
        let (mut rows, mut columns) = (vec![FxHashSet::default(); size], vec![FxHashSet::default(); size]);
        for (row, entries) in self.left.iter().enumerate() {
            for &(column, _) in entries.iter().filter(|(column, _)| *column != row) {
                rows[row].insert(column);
                columns[column].insert(row);
            }
        }
        let mut open: Vec<usize> = (0..size).collect();
        while let Some(place) = (0..open.len()).min_by_key(|&at| rows[open[at]].len() * columns[open[at]].len()) {
            let pivot = open.swap_remove(place);
            let later: Vec<usize> = rows[pivot].drain().collect();
            let users: Vec<usize> = columns[pivot].drain().collect();
            meter.spend(30.0 * (later.len() * users.len()) as f64, "solving in letters", self.order.len(), size)?;
            for &column in &later {
                columns[column].remove(&pivot);
            }
            for row in users {
                rows[row].remove(&pivot);
                self.earlier[row].push(pivot);
                for &column in &later {
                    if column != row && rows[row].insert(column) {
                        columns[column].insert(row);
                    }
                }
            }
            self.later[pivot] = later;
            self.order.push(pivot);
        }
        Ok(())
    }

    /// The operations at one point.
    pub fn cost(&self) -> f64 {
        let products: usize = self.earlier.iter().flatten().map(|&pivot| self.later[pivot].len()).sum();
        let terms: usize = self.polynomials.iter().map(|polynomial| polynomial.term_count()).sum();
        let entries: usize = self.earlier.iter().chain(&self.later).map(Vec::len).sum();
        let others = self.monomials.len() + self.polynomials.len() + self.wanted.iter().map(Vec::len).sum::<usize>();
        (products + terms) as f64 / 2.0 + (3 * (entries + others) + 30 * self.order.len()) as f64
    }

    /// Modulo `prime`, the coefficients of each numerator and then of the determinant. `None` if a pivot is zero.
    pub fn coefficients(&self, grid: &Grid, prime: Prime) -> Option<Vec<Vec<u32>>> {
        let reduced = |polynomial: &&Multivariate| -> Vec<(usize, u32)> {
            let place = |exponents| self.monomials.get_index_of(exponents).expect("every monomial was listed");
            polynomial.terms().iter().map(|(exponents, value)| (place(exponents), residue(value, prime))).collect()
        };
        let polynomials: Vec<_> = self.polynomials.iter().map(reduced).collect();
        let mut tables = vec![Vec::with_capacity(grid.len() + WIDTH); self.wanted.len() + 1];
        let mut upper: Vec<Vec<Lanes>> = self.later.iter().map(|later| vec![[0; WIDTH]; later.len()]).collect();
        for first in (0..grid.len()).step_by(WIDTH) {
            let monomials = self.monomials_at(std::array::from_fn(|lane| grid.place(first + lane)), prime);
            let value = |terms: &Vec<(usize, u32)>| {
                dot(terms.iter().map(|&(monomial, coefficient)| ([coefficient; WIDTH], &monomials[monomial])), prime)
            };
            let values: Vec<Lanes> = polynomials.iter().map(value).collect();
            let (unknowns, determinant) = eliminate(self, &values, &mut upper, prime)?;
            for (table, sum) in tables.iter_mut().zip(&self.wanted) {
                let sum = dot(sum.iter().map(|&(unknown, weight)| (values[weight], &unknowns[unknown])), prime);
                table.extend(product(&sum, &determinant, prime));
            }
            tables[self.wanted.len()].extend(determinant);
        }
        for table in &mut tables {
            table.truncate(grid.len());
        }
        grid.interpolate(&mut tables, prime);
        Some(tables)
    }

    fn monomials_at(&self, places: [Exponents; WIDTH], prime: Prime) -> Vec<Lanes> {
        let mut powers: Vec<Vec<Lanes>> = vec![Vec::new(); CONSTANT.len()];
        let mut monomial = |exponents: &Exponents| {
            let mut value = [1; WIDTH];
            for (letter, &exponent) in exponents.iter().enumerate().filter(|(_, exponent)| **exponent > 0) {
                let powers = &mut powers[letter];
                while powers.len() < exponent as usize {
                    powers.push(match powers.last() {
                        Some(last) => product(last, &powers[0], prime),
                        None => places.map(|place| Grid::value(letter, place[letter], prime)),
                    });
                }
                value = product(&value, &powers[exponent as usize - 1], prime);
            }
            value
        };
        self.monomials.iter().map(&mut monomial).collect()
    }
}

/// The unknowns and the determinant. `upper` is room for the rows as elimination leaves them.
#[multiversion(targets("x86_64+avx2"))]
fn eliminate(
    program: &IndexedEquations,
    values: &[Lanes],
    upper: &mut [Vec<Lanes>],
    prime: Prime,
) -> Option<(Vec<Lanes>, Lanes)> {
    let size = program.order.len();
    let (mut row, mut unknowns, mut determinant) = (vec![[0; WIDTH]; size], vec![[0; WIDTH]; size], [1; WIDTH]);
    let take = |sums: &mut LaneSums| std::mem::take(sums).map(|sum| prime.reduce(sum));
    for &equation in &program.order {
        for &(unknown, coefficient) in &program.left[equation] {
            row[unknown] = values[coefficient].map(u64::from);
        }
        let mut right = values[program.right[equation]].map(u64::from);
        for (done, &pivot) in program.earlier[equation].iter().enumerate() {
            if done % PRODUCTS == PRODUCTS - 1 {
                for sums in row.iter_mut().chain([&mut right]) {
                    *sums = take(sums).map(u64::from);
                }
            }
            let factor = take(&mut row[pivot]).map(|value| prime.negate(value));
            for (&unknown, entry) in program.later[pivot].iter().zip(&upper[pivot]) {
                accumulate(&mut row[unknown], &factor, entry);
            }
            accumulate(&mut right, &factor, &unknowns[pivot]);
        }
        let pivot = take(&mut row[equation]);
        let inverse = inverses(&pivot, prime)?;
        determinant = product(&determinant, &pivot, prime);
        for (&unknown, entry) in program.later[equation].iter().zip(&mut upper[equation]) {
            *entry = product(&take(&mut row[unknown]), &inverse, prime);
        }
        unknowns[equation] = product(&take(&mut right), &inverse, prime);
    }
    for &equation in program.order.iter().rev() {
        let known = upper[equation].iter().zip(&program.later[equation]);
        let known = dot(known.map(|(entry, &unknown)| (*entry, &unknowns[unknown])), prime);
        for (unknown, known) in unknowns[equation].iter_mut().zip(known) {
            *unknown = prime.add(*unknown, prime.negate(known));
        }
    }
    Some((unknowns, determinant))
}

#[inline(always)]
fn accumulate(sums: &mut LaneSums, a: &Lanes, b: &Lanes) {
    for lane in 0..WIDTH {
        sums[lane] = sums[lane].wrapping_add(u64::from(a[lane]) * u64::from(b[lane]));
    }
}

#[inline(always)]
fn product(a: &Lanes, b: &Lanes, prime: Prime) -> Lanes {
    std::array::from_fn(|lane| prime.mul(a[lane], b[lane]))
}

#[inline(always)]
fn dot<'a>(pairs: impl Iterator<Item = (Lanes, &'a Lanes)>, prime: Prime) -> Lanes {
    let mut sums = [0; WIDTH];
    for (done, (a, b)) in pairs.enumerate() {
        if done % PRODUCTS == PRODUCTS - 1 {
            sums = sums.map(|sum| prime.reduce(sum).into());
        }
        accumulate(&mut sums, &a, b);
    }
    sums.map(|sum| prime.reduce(sum))
}

/// All of them for the price of one (Montgomery's trick).
fn inverses(values: &Lanes, prime: Prime) -> Option<Lanes> {
    let (mut before, mut running) = ([0; WIDTH], 1);
    for lane in 0..WIDTH {
        (before[lane], running) = (running, prime.mul(running, values[lane]));
    }
    running = prime.inverse(running)?;
    for lane in (0..WIDTH).rev() {
        (before[lane], running) = (prime.mul(before[lane], running), prime.mul(running, values[lane]));
    }
    Some(before)
}
