//! How a chain's figures are found, step by step, with its own numbers.

use super::analysis::stops;
use super::{Lettered, Spectrum};
use crate::algebra::{FunctionVector, RationalFunction};
use crate::chain::analysis::flags;
use crate::chain::{ChainQuery, Step};
use crate::exact::notation::Math;
use crate::input::suggest::list;
use crate::{LimitError, Meter};

/// A larger chain gets a summary.
pub(crate) const MOST_STATES_SHOWN: usize = 12;

/// One piece of the working. All mathematics is outside the words, so that each form can set it properly.
#[derive(Clone, Debug)]
pub(crate) enum WorkingLine {
    Heading { text: String },
    Words { text: String },
    Equation(Math),
    Matrix { name: Math, rows: Vec<String>, columns: Vec<String>, cells: Vec<Vec<Math>> },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Working(pub Vec<WorkingLine>);

impl Working {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.0.push(WorkingLine::Heading { text: text.into() });
    }

    pub fn words(&mut self, text: impl Into<String>) {
        self.0.push(WorkingLine::Words { text: text.into() });
    }

    /// The `sides` are all equal.
    pub fn equation(&mut self, sides: impl IntoIterator<Item = Math>) {
        let mut sides: Vec<Math> = sides.into_iter().collect();
        sides.dedup_by(|a, b| a.text == b.text);
        self.0.extend(sides.into_iter().reduce(|left, right| left.related(["="; 3], right)).map(WorkingLine::Equation));
    }

    pub fn matrix(&mut self, name: Math, rows: Vec<String>, columns: Vec<String>, cells: Vec<Vec<Math>>) {
        self.0.push(WorkingLine::Matrix { name, rows, columns, cells });
    }
}

/// `π(name)`.
pub(crate) fn share(name: &str) -> Math {
    Math::atom(format!("π({name})"), format!("\\pi({})", Math::words(name).latex))
}

impl Lettered {
    /// The chances of the steps that show a kind that `shows` accepts, from each of `from` to each of `to`.
    pub fn block(&self, from: &[usize], to: &[usize], shows: impl Fn(usize) -> bool) -> Vec<Vec<Math>> {
        let cell = |from: usize, to: usize| self.chain.chance(from, |step: Step| step.next == to && shows(step.kind));
        from.iter().map(|&from| to.iter().map(|&to| self.notation.function(&cell(from, to))).collect()).collect()
    }

    /// The balance equations of a closed class, and their solution.
    pub fn balance(
        &self,
        class: &[usize],
        names: &[String],
        working: &mut Working,
        meter: &mut Meter,
    ) -> Result<(), LimitError> {
        working.words("In the long run, each state's share of the time is what flows into it in one step:");
        for &to in class {
            let inflow = class.iter().filter_map(|&from| {
                let chance =
                    Some(self.chain.chance(from, |step| step.next == to)).filter(|chance| !chance.is_zero())?;
                let source = share(&names[from]);
                Some((false, if chance.is_one() { source } else { self.notation.function(&chance).times(source) }))
            });
            working.equation([share(&names[to]), Math::sum(inflow.collect())]);
        }
        working.words("The shares also sum to 1, which leaves one solution:");
        let shares = self.chain.stationary(class, meter)?;
        for &state in class {
            working.equation([share(&names[state]), self.notation.function(&shares.get(state))]);
        }
        Ok(())
    }

    pub fn working(
        &self,
        names: &[String],
        query: &ChainQuery,
        spectrum: Option<&Spectrum>,
        meter: &mut Meter,
    ) -> Result<Working, LimitError> {
        let (mut working, size, closed) = (Working::default(), names.len(), self.chain.shape().closed_classes());
        let all: Vec<usize> = (0..size).collect();
        working.heading("The chain");
        working.words("Each row holds the chances of one step from a state.");
        working.matrix(Math::plain("P"), names.to_vec(), names.to_vec(), self.block(&all, &all, |_| true));
        let stop = match &query.to {
            Some(to) => stops(size, &closed, to),
            None => flags(size, closed.iter().flatten()),
        };
        if stop.contains(&false) {
            self.absorption(names, query, &stop, &mut working, meter)?;
        }
        for class in closed.iter().filter(|class| class.len() > 1) {
            let among = format!(" among {}", list(&Vec::from_iter(class.iter().map(|&state| &names[state]))));
            working.heading(format!("The long run{}", if class.len() < size { &among } else { "" }));
            self.balance(class, names, &mut working, meter)?;
        }
        if query.returns {
            working.words("The mean time until a state is returned to is one over its share (Kac's lemma).");
        }
        if let Some(steps) = query.steps {
            working.heading(format!("After {steps} steps"));
            working.words(format!("The starting distribution, as a row, is multiplied by P {steps} times."));
        }
        if let Some(spectrum) = spectrum {
            powers(spectrum, names, query, &mut working);
        }
        Ok(working)
    }

    fn absorption(
        &self,
        names: &[String],
        query: &ChainQuery,
        stop: &[bool],
        working: &mut Working,
        meter: &mut Meter,
    ) -> Result<(), LimitError> {
        let (ends, open): (Vec<usize>, Vec<usize>) = (0..names.len()).partition(|&state| stop[state]);
        let named = |states: &[usize]| states.iter().map(|&state| names[state].clone()).collect::<Vec<_>>();
        let write = |function: RationalFunction| self.notation.function(&function);
        let total = |visits: &FunctionVector, states: &[usize]| {
            let parts: Vec<RationalFunction> = states.iter().map(|&state| visits.get(state)).collect();
            write(FunctionVector::from_functions(&parts).total())
        };
        working.heading("Absorption");
        working.words(format!(
            "A run is followed until it enters one of: {}. Q holds the steps among the other states, and R the steps that end it.",
            named(&ends).join(", ")
        ));
        working.matrix(Math::plain("Q"), named(&open), named(&open), self.block(&open, &open, |_| true));
        working.matrix(Math::plain("R"), named(&open), named(&ends), self.block(&open, &ends, |_| true));
        let from_each =
            open.iter().map(|&from| self.chain.visits_to_each(&FunctionVector::unit(names.len(), from), stop, meter));
        let from_each: Vec<FunctionVector> = from_each.collect::<Result<_, _>>()?;
        let columns = |states: &[usize]| -> Vec<Vec<Math>> {
            from_each.iter().map(|visits| states.iter().map(|&state| write(visits.get(state))).collect()).collect()
        };
        working.words("The fundamental matrix holds the mean visits to each column's state, from each row's.");
        working.matrix(Math::atom("N = (I − Q)^-1", "N = (I - Q)^{-1}"), named(&open), named(&open), columns(&open));
        working.words("Its row sums are the mean steps until the run ends.");
        let sums = from_each.iter().map(|visits| vec![total(visits, &open)]).collect();
        working.matrix(Math::atom("t = N·1", "t = N \\mathbf{1}"), named(&open), vec!["steps".into()], sums);
        working.words("Times R, it gives the chance of ending in each state.");
        working.matrix(Math::atom("B = N·R", "B = N R"), named(&open), named(&ends), columns(&ends));
        if let (Some(to), false) = (&query.to, query.from_all) {
            let visits = self.chain.visits_to_each(&FunctionVector::from_exact(&query.start), stop, meter)?;
            working.words(format!("From {}, read B under {}, and t:", query.start_name, query.to_name));
            working.equation([Math::words("chance of arriving"), total(&visits, to)]);
            working.equation([Math::words("mean steps until the run ends"), total(&visits, &open)]);
        }
        Ok(())
    }
}

fn powers(spectrum: &Spectrum, names: &[String], query: &ChainQuery, working: &mut Working) {
    let step = &spectrum.step;
    working.heading(format!("After {step} steps"));
    working.words("The eigenvalues are the values of z at which the determinant of zI - P is zero:");
    let power = |(factor, count): &(Math, usize)| {
        if *count > 1 { factor.clone().power(&count.to_string()) } else { factor.clone() }
    };
    working.equation(spectrum.factors.iter().map(power).reduce(Math::times).into_iter().chain([Math::plain(0)]));
    let Some(distributions) = &spectrum.distributions else {
        return working.words("A factor has a degree above two, so its roots are not written out.");
    };
    working.words(format!(
        "Each chance is a sum of the eigenvalues' powers, times powers of {step} where one is repeated. \
         The weights are those that give the first few steps exactly:"
    ));
    let (rows, cells) = match query.from_all {
        true => (names.to_vec(), distributions[1..].to_vec()),
        false => (vec![query.start_name.clone()], distributions.clone()),
    };
    working.matrix(Math::plain("P").power(step), rows, names.to_vec(), cells);
}

/// For a chain that is too large to show.
pub(crate) fn summary(size: usize, closed: &[Vec<usize>], query: &ChainQuery) -> Working {
    let (mut working, recurrent) = (Working::default(), closed.iter().map(Vec::len).sum::<usize>());
    working.heading("In outline");
    working.words(format!(
        "The chain has {size} states, too many to show. Its closed classes number {} and hold {recurrent} of them.",
        closed.len()
    ));
    if recurrent > closed.len() {
        working.words("In each closed class, the long-run shares sum to 1 and solve the balance equations:");
        working.equation([Math::atom("π", "\\pi"), Math::atom("π·P", "\\pi P")]);
    }
    let open =
        query.to.as_ref().map_or(size - recurrent, |to| stops(size, closed, to).iter().filter(|stop| !**stop).count());
    if open > 0 {
        working.words(format!(
            "Q holds the steps among the {open} states in which a run has not yet ended, and R the steps that end it. \
             From the start s, the mean visits v solve the equations below. Their sum is the mean steps, and v times R \
             gives the chance of each ending."
        ));
        working.equation([Math::atom("v·(I − Q)", "v (I - Q)"), Math::plain("s")]);
    }
    working
}
