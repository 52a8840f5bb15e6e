//! Each figure from a chain whose chances are functions of the letters.

use super::family::LetteredFamily;
use super::survival::Survival;
use super::{Findings, FormulaFinding, Topic};
use crate::algebra::{FunctionVector, Multivariate, RationalFunction};
use crate::chain::Parametric;
use crate::exact::Fraction;
use crate::odds::pattern::Pattern;
use crate::odds::query::Query;
use crate::odds::{Figure, HIT, MISS, OddsError, Part};
use crate::randomiser::Symbol;
use crate::{LimitError, Meter};

/// The units of work for one figure. A formula that takes more is too long to be of use.
const WORK_FOR_A_FIGURE: u64 = 2;

/// A longer drought is read from the closed form, where there is one.
const LONGEST_MULTIPLIED_OUT: u64 = 64;

/// A collection is followed as the subsets of its copies.
const MOST_COLLECTED: usize = 10;

/// The symbols that the chain for `topic` must tell apart.
pub(super) fn named(query: &Query, topic: Topic) -> Vec<Symbol> {
    let own = match topic {
        Topic::LongRun => return Vec::new(),
        Topic::Streaks if query.question.any_symbol => (0..query.model.symbols().len()).collect(),
        Topic::Now | Topic::Streaks => Vec::new(),
        Topic::Pattern => query.patterns.concat(),
        Topic::Collection => query.collect.clone().unwrap_or_default(),
    };
    [own, query.seen.clone()].concat()
}

pub(super) struct FormulaSolver<'a> {
    pub family: &'a LetteredFamily<'a>,
    /// Its kinds are those of [`Query::view_naming`].
    pub chain: Parametric,
    pub start: FunctionVector,
    /// A point at which the chain is the model's.
    pub inside: &'a [Fraction],
}

impl FormulaSolver<'_> {
    pub fn answer(&self, topic: Topic, figures: &[Figure]) -> Result<Findings, OddsError> {
        let model = self.family.model(self.inside).expect("the chain came from a model there");
        let query = Query::new(&model, self.family.question, self.family.limits)?;
        let found = if topic == Topic::LongRun { self.long_run(figures) } else { self.ahead(&query, topic, figures) };
        found.or_else(|limit| Ok(all_missing(figures, &too_long(limit)?)))
    }

    fn meter(&self) -> Meter {
        let limits = self.family.limits;
        Meter::new(&if self.family.question.exact {
            limits.clone()
        } else {
            limits.with_work_at_most(WORK_FOR_A_FIGURE)
        })
    }

    /// What `work` finds with a meter of its own, or that it is too long.
    fn attempt(
        &self,
        work: impl FnOnce(&mut Meter) -> Result<FormulaFinding, LimitError>,
    ) -> Result<FormulaFinding, LimitError> {
        work(&mut self.meter()).or_else(|limit| too_long(limit).map(FormulaFinding::Missing))
    }

    fn long_run(&self, figures: &[Figure]) -> Result<Findings, LimitError> {
        let (chain, meter, is_miss) = (&self.chain, &mut self.meter(), |kind| kind == MISS);
        let stationary = chain.long_run(&self.start, meter)?;
        let hit = chain.advance(&stationary, |kind| kind == HIT, meter)?;
        let rate = hit.total();
        let Some(after_hit) = hit.normalised() else {
            let mut findings = all_missing(figures, "the target is never dealt in the long run");
            findings.figures[0].1 = FormulaFinding::Function(rate);
            return Ok(findings);
        };
        let [mut after, mut window, mut start] =
            [after_hit.clone(), stationary, self.start.clone()].map(|from| Survival::new(chain, &is_miss, from));
        let closed_form = |survival: &mut Survival| {
            survival.closed_form(self.inside, &mut self.meter()).or_else(|limit| too_long(limit).map(Err))
        };
        let in_k = match closed_form(&mut after)? {
            Ok(of_after) => closed_form(&mut window)?.map(|of_window| [of_after, of_window]),
            Err(reason) => Err(reason),
        };
        let mut findings = Findings::default();
        for k in in_k.iter().flat_map(|[of_after, _]| 1..of_after.first as u64 + 4) {
            findings
                .opening
                .push((Figure::After(k), self.attempt(|meter| after.waiting(k, meter).map(FormulaFinding::Function))?));
        }
        for &figure in figures {
            let finding = self.attempt(|meter| {
                Ok(match figure {
                    Figure::Rate => FormulaFinding::Function(rate.clone()),
                    Figure::After(k) => self.drought(&mut after, k, meter)?,
                    Figure::Start(k) => self.drought(&mut start, k, meter)?,
                    Figure::Window(k) if k > LONGEST_MULTIPLIED_OUT && in_k.is_ok() => {
                        self.drought(&mut window, k, meter)?
                    }
                    // A window has a hit if one of its deals is its last hit.
                    Figure::Window(k) => FormulaFinding::Function((&rate * &after.waited(k, meter)?).complement()),
                    _ => self.gap(figure, &after_hit, meter)?,
                })
            })?;
            findings.figures.push((figure, finding));
        }
        Ok(Findings { in_k: Some(in_k), ..findings })
    }

    fn drought(&self, survival: &mut Survival, k: u64, meter: &mut Meter) -> Result<FormulaFinding, LimitError> {
        if k > LONGEST_MULTIPLIED_OUT
            && let Ok(sum) = survival.closed_form(self.inside, meter)?
            && k >= sum.first as u64
        {
            return Ok(FormulaFinding::Powers(sum, k));
        }
        survival.waiting(k, meter).map(FormulaFinding::Function)
    }

    /// The gap's mean or variance.
    fn gap(&self, figure: Figure, after_hit: &FunctionVector, meter: &mut Meter) -> Result<FormulaFinding, LimitError> {
        let (wait, start) = self.chain.product(after_hit, |_, kind| (kind == MISS).then_some(0), meter)?;
        let Some(mean) = mean_steps(&wait, &start, meter)? else { return Ok(FormulaFinding::Infinite) };
        if figure == Figure::Mean {
            return Ok(FormulaFinding::Function(-&mean.complement()));
        }
        // Summing the time still to wait over the whole wait gives T(T + 1)/2.
        let mut visits = wait.visits_to_each(&start, &done(&wait), meter)?;
        visits.numerators[0] = Multivariate::ZERO;
        let Some(triangle) = mean_steps(&wait, &visits.reduced(), meter)? else { return Ok(FormulaFinding::Infinite) };
        meter.charge(mean.cost_with(&mean) + triangle.cost_with(&mean), "solving in letters", 0)?;
        Ok(FormulaFinding::Function(
            &(&triangle * &RationalFunction::whole(2)) - &(&mean * &(&mean + &RationalFunction::whole(1))),
        ))
    }

    /// The figures that count from now, and the streaks.
    fn ahead(&self, query: &Query, topic: Topic, figures: &[Figure]) -> Result<Findings, LimitError> {
        let (chain, meter, view) = (&self.chain, &mut self.meter(), query.view_naming(named(query, topic)));
        let mut now = if query.from_start { self.start.clone() } else { chain.long_run(&self.start, meter)? };
        for &symbol in &query.seen {
            match chain.advance(&now, |kind| kind == view.kind(symbol), meter)?.normalised() {
                Some(further) => now = further,
                None => return Ok(all_missing(figures, "what was given can't happen at these values")),
            }
        }
        let hit_kinds: Vec<usize> = query.target.iter().map(|&symbol| view.kind(symbol)).collect();
        let is_miss = |kind: usize| !hit_kinds.contains(&kind);
        let kinds =
            |symbols: Option<&[Symbol]>| Vec::from_iter(symbols.into_iter().flatten().map(|&one| view.kind(one)));
        let pattern = (topic == Topic::Pattern).then(|| Pattern::new(kinds(query.pattern())));
        let wanted = kinds(query.collect.as_deref());
        if topic == Topic::Collection && wanted.len() > MOST_COLLECTED {
            return Ok(all_missing(figures, &format!("none is looked for with more than {MOST_COLLECTED} symbols")));
        }
        let symbols = query.model.symbols().len() as u64 + 2;
        let automaton = |figure: Figure, memory: u64, kind: usize| match figure {
            Figure::Game(k) => if is_miss(kind) { Some(memory + 1) } else { Some(0) }.filter(|&run| run < k),
            // The memory is the run's length and its symbol.
            Figure::StreakWindow(k) | Figure::StreakGame(k) if query.question.any_symbol => {
                let run = if memory % symbols == kind as u64 { memory / symbols + 1 } else { 1 };
                (run < k).then_some(run * symbols + kind as u64)
            }
            Figure::StreakWindow(k) | Figure::StreakGame(k) => {
                if is_miss(kind) { Some(0) } else { Some(memory + 1) }.filter(|&run| run < k)
            }
            Figure::Pattern(_) => pattern.as_ref()?.advance(memory, kind),
            Figure::Collect(_) => {
                let missing = (0..wanted.len()).find(|&place| wanted[place] == kind && memory >> place & 1 == 0);
                Some(missing.map_or(memory, |place| memory | 1 << place)).filter(|set| set + 1 < 1 << wanted.len())
            }
            Figure::Wait(hits, _) | Figure::Hits(hits) => {
                Some(memory + u64::from(!is_miss(kind))).filter(|&so_far| so_far < hits)
            }
            _ => unreachable!("no other figure is a wait"),
        };
        let mut given = Survival::new(chain, &is_miss, now.clone());
        let mut findings = Findings::default();
        for &figure in figures {
            let finding = self.attempt(|meter| {
                let (from, deals) = match figure {
                    Figure::Given(k) => return self.drought(&mut given, k, meter),
                    Figure::Game(0) => return Ok(FormulaFinding::Function(RationalFunction::whole(1))),
                    Figure::StreakWindow(k) => (&chain.long_run(&self.start, meter)?, Some(k)),
                    Figure::Wait(_, Part::Mean) | Figure::Pattern(Part::Mean) | Figure::Collect(Part::Mean) => {
                        (&now, None)
                    }
                    _ => (&now, query.question.game),
                };
                let (wait, start) = chain.product(from, |memory, kind| automaton(figure, memory, kind), meter)?;
                Ok(match deals {
                    Some(deals) => {
                        let waiting = Survival::new(&wait, &|kind| kind == 0, start).waiting(deals, meter)?;
                        FormulaFinding::Function(waiting.complement())
                    }
                    None => {
                        mean_steps(&wait, &start, meter)?.map_or(FormulaFinding::Infinite, FormulaFinding::Function)
                    }
                })
            })?;
            findings.figures.push((figure, finding));
        }
        Ok(findings)
    }
}

/// The states in which a [product](Parametric::product) has accepted.
fn done(wait: &Parametric) -> Vec<bool> {
    (0..wait.len()).map(|state| state == 0).collect()
}

/// `None` if the wait may never end.
fn mean_steps(
    wait: &Parametric,
    start: &FunctionVector,
    meter: &mut Meter,
) -> Result<Option<RationalFunction>, LimitError> {
    if wait.shape().closed_classes().len() > 1 {
        return Ok(None);
    }
    Ok(Some(wait.visits(start, &done(wait), &[(1..wait.len()).collect()], meter)?.get(0)))
}

fn too_long(limit: LimitError) -> Result<String, LimitError> {
    match limit {
        LimitError::Cancelled => Err(limit),
        _ => Ok(format!("it would be too long to be of use: {limit}")),
    }
}

fn all_missing(figures: &[Figure], reason: &str) -> Findings {
    let figures = figures.iter().map(|&figure| (figure, FormulaFinding::Missing(reason.into()))).collect();
    Findings { figures, ..Findings::default() }
}
