//! `best`.

use std::path::Path;

use super::error::{first_given, invalid};
use super::load::{ModelOrigin, load_game_deciding};
use super::{Answer, Job, LoadError, LoadOptions, RequestError};
use crate::LimitError;
use crate::Number;
use crate::chain::{NamedChain, Prices};
use crate::decision::{Aim, DecisionError, NamedProcess, NumberKind, Objective};
use crate::exact::DenseVector;
use crate::formats::Format;
use crate::input::suggest::list;
use crate::input::text::quoted;
use crate::odds::{Amount, Deadlines, Dilemma, Level, Measure, Priced, Trip, best_game};
use crate::report::{BestPage, Position, Stake};

/// The cost's quantiles are given for a policy of up to this many steps, if they take no more than one unit of work.
const MOST_STEPS_FOR_QUANTILES: usize = 5_000;

/// The best action in every state of a decision process, or the best results for a function in a game to give.
///
/// ```
/// use drought_odds::request::{BestRequest, Request, run};
/// use drought_odds::{Limits, input::Memory};
///
/// let table = "from,action,to,chance,gold\nshut,pick,open,1/4,1\nshut,pick,shut,3/4,1\nshut,key,open,1,5";
/// let mut best = BestRequest::new("door.csv");
/// (best.to, best.cost) = (Some("open".into()), Some("gold".into()));
///
/// let report = run(&Request::new(best), &Memory::new().with("door.csv", table), &Limits::default())?;
/// assert_eq!(serde_json::to_value(&report)?["policy"]["shut"][0], "pick");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BestRequest {
    /// A list of steps with actions, an MDP in `.drn` or `.tra`, or a game's entry.
    pub source: String,
    /// How to load it.
    pub load: LoadOptions,
    /// A state, a mixture (`A=1/2,B=1/2`) or `all`. The default is the file's own start.
    pub from: Option<String>,
    /// States or labels to arrive in.
    pub to: Option<String>,
    /// Asks for the least mean of a column, of a reward, or of the `steps`.
    pub cost: Option<String>,
    /// Asks for the greatest chance of arriving within so many steps.
    pub within: Option<u64>,
    /// Asks for the greatest chance of arriving for no more than this cost.
    pub budget: Option<Amount>,
    /// Asks for the least chance, or the greatest cost.
    pub worst: bool,
    /// For a game: the function that chooses, and the results that it may give, each written as code.
    pub decide: Option<(String, Vec<String>)>,
    /// For a game: the figure to make as great as it can be.
    pub maximise: Option<Measure>,
    /// For a game: the figure to make as small as it can be.
    pub minimise: Option<Measure>,
    /// Solves in floating point.
    pub float: bool,
    /// Refuses rather than use floats, and gives every state and every fraction in full.
    pub exact: bool,
    /// The format of the report's [file](crate::report::Report::file), which is the chain of the best policy.
    pub format: Option<Format>,
}

impl BestRequest {
    /// It needs [`Self::to`], or for a game [`Self::decide`] and a figure.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let arithmetic = match (self.exact, self.float) {
            (true, true) => return invalid("‹float› can't be ‹exact›; give only one of them"),
            (true, _) => NumberKind::Fractions,
            (_, true) => NumberKind::Floats,
            _ => NumberKind::Either,
        };
        let of_code = [
            ("‹decide›", self.decide.is_some()),
            ("‹maximise›", self.maximise.is_some()),
            ("‹minimise›", self.minimise.is_some()),
        ];
        let of_tables = [
            ("‹from›", self.from.is_some()),
            ("‹to›", self.to.is_some()),
            ("‹cost›", self.cost.is_some()),
            ("‹within›", self.within.is_some()),
            ("‹budget›", self.budget.is_some()),
            ("‹worst›", self.worst),
            ("‹output›", self.format.is_some()),
        ];
        let source = &self.source;
        let page = match (self.load.origin_of(source, job.files)?, first_given(&of_code), first_given(&of_tables)) {
            (ModelOrigin::BuiltIn, ..) => {
                return invalid(format!(
                    "{source} is no file; give a list of steps with an action column, or a game as game.py:play"
                ));
            }
            (ModelOrigin::Code, _, Some(mark)) => {
                return invalid(format!("{mark} is for a file of steps, and {source} is code"));
            }
            (ModelOrigin::Code, ..) => self.in_code(arithmetic, job)?,
            (_, Some(mark), _) => return invalid(format!("{mark} is for code, and {source} is a file of steps")),
            _ if !self.load.settings.is_empty() => {
                return invalid(format!("‹set› is for code, and {source} is a file of steps"));
            }
            _ => self.in_table(arithmetic, job)?,
        };
        Ok((page.into(), None))
    }

    fn in_code(&self, arithmetic: NumberKind, job: &Job) -> Result<BestPage, RequestError> {
        let Some((function, results)) = &self.decide else {
            return invalid("say which function chooses and what it may return, as in ‹decide=hold=True,False›");
        };
        let (Some(measure), None) = (self.maximise.or(self.minimise), self.maximise.and(self.minimise)) else {
            return invalid(
                "say what the best play is for, with either ‹maximise=outcome.mean› or ‹minimise=outcome.mean›",
            );
        };
        if results.len() < 2 {
            return invalid("‹decide› needs at least two results to choose among, as in ‹decide=hold=True,False›");
        }
        let (game, maximises) = (
            load_game_deciding(&self.source, &self.load, Some((function, results)), job.files)?,
            self.maximise.is_some(),
        );
        let best = best_game(&game, &Dilemma { function, measure, maximises, arithmetic }, job.limits)?;
        let options = best.options.len();
        let positions = best.situations.into_iter().map(|(name, own)| Position {
            name,
            states: own.states,
            actions: 0..options,
            is_best: own.is_best,
        });
        let mut positions = Vec::from_iter(positions);
        positions.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
        Ok(BestPage {
            source: self.source.clone(),
            start: None,
            stake: Stake::Outcome { measure, call: format!("{function}({})", best.parameters.join(", ")) },
            maximises,
            choices: best.process.choices,
            play: best.play,
            positions,
            actions: best.options,
            quantiles: Vec::new(),
            in_full: self.exact,
            notes: best.notes,
            file: None,
        })
    }

    /// What is asked, in the solver's terms and in the report's.
    fn aim(&self, job: &Job) -> Result<(Aim, Stake), RequestError> {
        let Some(to) = self.to.clone() else { return invalid("say where the player is going, with ‹to›") };
        Ok(match (self.cost.clone(), self.within, self.budget) {
            (_, Some(_), Some(_)) => {
                return invalid("‹within› can't be given with ‹budget›; ask about one limit at a time");
            }
            (Some(_), Some(_), _) => {
                return invalid(
                    "‹cost› has no effect on the chance of arriving ‹within› some steps; ‹budget› limits a cost",
                );
            }
            (None, _, Some(_)) => return invalid("‹budget› needs a ‹cost› to spend it on"),
            (_, Some(_), _) | (_, _, Some(_)) if self.format.is_some() => {
                return invalid(
                    "with ‹within› or ‹budget› the best action changes as they run down, so there is no one chain for ‹output›",
                );
            }
            (_, _, Some(amount)) if amount.fraction() < 0.into() => return invalid("‹budget› can't be negative"),
            (None, Some(steps), _) => {
                job.limits.allow_k(steps)?;
                (Aim::ChanceFor(steps.into()), Stake::Within { to, steps })
            }
            (Some(cost), _, Some(amount)) => (Aim::ChanceFor(amount.fraction()), Stake::Budget { to, cost, amount }),
            (Some(cost), ..) => (if self.worst { Aim::CostOfAnyWay } else { Aim::Cost }, Stake::Cost { to, cost }),
            (None, ..) => (Aim::Chance, Stake::Chance { to }),
        })
    }

    fn in_table(&self, arithmetic: NumberKind, job: &Job) -> Result<BestPage, RequestError> {
        let ((aim, stake), mut read) = (self.aim(job)?, self.load.read.clone());
        read.cost.clone_from(&self.cost);
        let mut named = NamedProcess::read(job.files, Path::new(&self.source), &read).map_err(LoadError::from)?;
        if self.within.is_some() {
            named.process.count_steps();
        }
        let (states, size) = (named.states(), named.names.len());
        let goals = states
            .select(self.to.as_deref().unwrap_or_default())
            .map_err(|cause| RequestError::in_setting("‹to›", cause))?;
        let mut is_goal = vec![false; size];
        goals.iter().for_each(|&goal| is_goal[goal] = true);
        let (usual, is_all) = (states.starts()[0], self.from.as_deref().is_some_and(|from| states.is_all(from)));
        let (start, start_name) = match self.from.as_ref().filter(|_| !is_all) {
            Some(from) => (states.distribution(from).map_err(|cause| RequestError::in_setting("‹from›", cause))?, from),
            None => (DenseVector::unit(size, usual), &named.names[usual]),
        };
        let choices = &named.process.choices;
        if let Some(stuck) = (0..size).find(|&state| choices.of(state).is_empty() && !is_goal[state]) {
            let (source, state) = (&self.source, quoted(&named.names[stuck]));
            return invalid(format!(
                "{source}: state {state} has no action. Look for a typing slip; if the game ends there, give it an action that leads back to it"
            ));
        }

        let maximises = self.worst == matches!(stake, Stake::Cost { .. });
        let objective = Objective { is_goal: &is_goal, start: &start, aim, maximises, arithmetic };
        let play = named.process.best(&objective, job.limits).map_err(|error| self.failure(error, &named))?;
        let mut notes = Vec::from_iter(named.notes.iter().map(|note| crate::formats::as_sentence(note)));
        notes.extend(matches!(objective.aim, Aim::ChanceFor(_)).then(|| {
            "The best action can change as less is left. Ask again from where you are, with ‹from› and what you then have.".into()
        }));
        notes.push(format!("Read as {}.", named.reading));
        let has_quantiles =
            matches!(stake, Stake::Cost { .. }) && !is_all && choices.rows.step_count() <= MOST_STEPS_FOR_QUANTILES;
        let chain = (has_quantiles || self.format.is_some()).then(|| named.under(&play.policy(choices)));
        let quantiles = chain
            .as_ref()
            .filter(|_| has_quantiles && play.value().is_some())
            .map(|chain| quantiles(chain, &start, &goals, job));
        let file = self.format.zip(chain).map(|(format, chain)| self.saved(&chain, format, &mut notes));
        let position = |state: usize| Position {
            name: named.names[state].clone(),
            states: vec![state],
            actions: choices.of(state),
            is_best: play.is_best[choices.of(state)].into(),
        };
        Ok(BestPage {
            source: self.source.clone(),
            start: (!is_all).then(|| start_name.clone()),
            stake,
            maximises,
            positions: (0..size).filter(|&state| !is_goal[state]).map(position).collect(),
            choices: named.process.choices,
            play,
            actions: named.actions,
            quantiles: quantiles.transpose()?.unwrap_or_default(),
            in_full: self.exact,
            notes,
            file,
        })
    }

    fn failure(&self, error: DecisionError, named: &NamedProcess) -> RequestError {
        let called = |&choice: &usize| {
            format!(
                "{} in {}",
                quoted(&named.actions[choice]),
                quoted(&named.names[named.process.choices.owners[choice]])
            )
        };
        let source = &self.source;
        RequestError::Invalid(match error {
            DecisionError::Limit(LimitError::Cancelled) => return LimitError::Cancelled.into(),
            DecisionError::Loop(choices) => {
                let choices = list(&Vec::from_iter(choices.iter().map(called)));
                format!(
                    "{source} has no least cost, because a loop of negative cost can be gone round for ever: {choices}"
                )
            }
            DecisionError::Refund(choice) => {
                format!("‹budget› needs costs that are not negative, and {} has one that is", called(&choice))
            }
            other => format!("{source} can't be solved: {other}"),
        })
    }

    fn saved(&self, chain: &NamedChain, format: Format, notes: &mut Vec<String>) -> String {
        let cost = self.cost.as_deref();
        notes.extend(
            cost.filter(|_| format != Format::Csv)
                .map(|_| "The saved chain has no costs; a .csv file keeps them.".into()),
        );
        let has_labels = chain.start() > 0 || chain.labels.iter().any(|(label, _)| label != NamedChain::START_LABEL);
        notes.extend((has_labels && format != Format::Drn).then(|| {
            "The saved chain has no labels, and so starts in its first state; a .drn file keeps them.".into()
        }));
        chain.written(format, cost)
    }
}

/// Empty if they are out of reach.
fn quantiles(
    chain: &NamedChain,
    start: &DenseVector,
    goals: &[usize],
    job: &Job,
) -> Result<Vec<(Level, Option<Number>)>, LimitError> {
    let Some(Prices { steps, prices }) = &chain.prices else { return Ok(Vec::new()) };
    let (trip, limits) = (Trip::new(chain.chain(), start, goals), job.limits.with_work_at_most(1).for_answer(false));
    match Priced::new(&trip, steps, prices).cost(&Deadlines::default().levels(), &[], false, &limits) {
        Err(LimitError::Cancelled) => Err(LimitError::Cancelled),
        cost => Ok(cost.ok().and_then(|cost| cost.spread.ok()).map(|spread| spread.quantiles).unwrap_or_default()),
    }
}
