//! An analysed program as a whole game.

use std::sync::Arc;

use indexmap::IndexSet;

use super::boot::{self, Survey};
use super::dealer::Playbook;
use super::explain::Script;
use super::explore::{Exploration, census, culprits};
use super::graph::{Edge, StateGraph};
use super::stepper::Stepper;
use super::{Shortcuts, first_plan};
use crate::Limits;
use crate::exact::Fraction;
use crate::randomiser::{
    Course, Depth, Dice, Ending, ExploreError, Fault, Game, GameRules, Keeping, Move, Next, Numeral, Player,
    TrialGames, Trusted,
};
use crate::vm::bytecode::Decided;
use crate::vm::machine::{AnalysisPlan, MOST_STEPS};
use crate::vm::values::Stop;
use crate::vm::{Failure, Language, Mistake};

/// The most trial games, the steps after which no new one is begun, and the most steps in one.
const TRIALS: (u64, u64, i64) = (500, 1_000_000, 500_000);
/// The frames that lie under a game's own when it is run in earnest, with some to spare.
const FRAMES_BELOW: usize = 10;

pub(crate) struct CodeGame<L> {
    script: Script<L>,
    plan: AnalysisPlan,
    playbook: Playbook,
}

impl<L: Language> CodeGame<L> {
    pub fn load(script: Script<L>, survey: &Survey, shortcuts: Shortcuts, name: &str) -> Game {
        let plan = first_plan(survey, shortcuts);
        let game = Self { playbook: Playbook::new(&script, survey, &plan), script, plan };
        Game { name: name.into(), trials: Arc::new(game.trials()), rules: Arc::new(game) }
    }

    fn explored(&self, field: &str, keeping: Keeping, limits: &Limits) -> Result<Exploration, ExploreError> {
        let plan = AnalysisPlan { field: field.into(), keeps_values: keeping == Keeping::Values, ..self.plan.clone() };
        Exploration::of(&self.script, plan, limits).map_err(|failure| match failure {
            Failure::Refused(message) => ExploreError::Fault(Fault::Refused(message)),
            Failure::Limit(limit) => limit.into(),
        })
    }

    fn trials(&self) -> TrialGames {
        let (mut table, mut dice) = (self.playbook.new_plain_game(&self.script), Dice::new(0));
        let mut trials = TrialGames::default();
        while (trials.played.len() as u64) < TRIALS.0 && trials.steps < TRIALS.1 && trials.fault.is_none() {
            match table.play(&mut dice, TRIALS.2) {
                Ok(played) => trials.played.push(played),
                Err(_) if table.is_exhausted() => trials.is_biased = true,
                Err(fault) => trials.fault = Some(fault),
            }
            trials.steps = table.steps as u64;
        }
        let mut trusted = table.assumptions();
        trusted.extend(boot::assumptions_of(&self.script.program, &self.plan));
        TrialGames { trusted: self.script.assumptions(&trusted, false), ..trials }
    }
}

impl<L: Language> GameRules for CodeGame<L> {
    fn course(&self, field: &str, keeping: Keeping, limits: &Limits) -> Result<Course, ExploreError> {
        let Exploration { plan, graph, mut assumptions, inexact, .. } = self.explored(field, keeping, limits)?;
        if let Some(reason) = inexact {
            return Err(Fault::Inexact(reason).into());
        }
        assumptions.extend(boot::assumptions_of(&self.script.program, &plan));
        let Stop::Error(class, message) = L::error_for(Mistake::TooDeep(L::MOST_FRAMES)) else {
            unreachable!("it is an exception")
        };
        let too_deep = format!("{class}: {message}");
        let overflow = graph
            .recursion
            .map(|site| (self.script.program.complaint(site, &too_deep), (L::MOST_FRAMES - FRAMES_BELOW) as u64));
        Ok(course(graph, overflow, too_deep, self.script.assumptions(&assumptions, true)))
    }

    fn differences(
        &self,
        field: &str,
        keeping: Keeping,
        states: [usize; 2],
        limits: &Limits,
    ) -> Result<Option<String>, ExploreError> {
        let Exploration { plan, boot, graph, .. } = self.explored(field, keeping, limits)?;
        let stepper = &mut Stepper::new(&self.script, &boot.image, &plan);
        let snapshots = states.iter().filter_map(|&state| Some(graph.states.get_index(state - 1)?.0));
        let census = census(stepper, snapshots);
        Ok(culprits(stepper, &census))
    }

    fn options(&self) -> Result<(Vec<String>, Vec<String>), Fault> {
        let Some(Decided { options, parameters }) = &self.script.program.decision else {
            return Ok(Default::default());
        };
        let mut table = self.playbook.new_plain_game(&self.script);
        let unusable = |fault: Fault| {
            let cause =
                fault.to_string().lines().next().unwrap_or_default().split_once(" raises ").map(|own| own.1.to_owned());
            cause.map_or(fault, |cause| Fault::Refused(format!("one of the results in ‹decide› raises {cause}")))
        };
        let names = options
            .iter()
            .map(|&option| table.shown_result(option).map_err(unusable))
            .collect::<Result<Vec<_>, _>>()?;
        match names.iter().enumerate().find(|(place, name)| names[..*place].contains(name)) {
            Some((_, name)) => Err(Fault::Refused(format!("‹decide› gives {name} twice"))),
            None => Ok((names, parameters.clone())),
        }
    }

    fn player(&self) -> Player<'_> {
        let mut table = self.playbook.new_plain_game(&self.script);
        Box::new(move |dice| table.play(dice, MOST_STEPS))
    }

    fn spell(&self, amount: &Fraction, numeral: Numeral) -> String {
        L::spell(amount, numeral)
    }

    fn nothing(&self) -> &'static str {
        L::NOTHING
    }

    fn mentions(&self, word: &str) -> bool {
        self.script.program.sources.iter().any(|source| !source.is_own() && source.text.contains(word))
    }
}

/// The graph's states come after a new one, from which the game's counters are given their first values.
fn course(graph: StateGraph, overflow: Option<(String, u64)>, too_deep: String, trusted: Trusted) -> Course {
    let rounds =
        graph.rounds().ok().flatten().map(|rounds| crate::randomiser::Rounds { head: rounds.head + 1, ..rounds });
    let mut endings = IndexSet::new();
    let opening =
        Move { chance: Fraction::ONE, next: Next::State(1), sums: graph.opening, depth: Depth::Clear, asks: None };
    let mut moves = vec![vec![opening]];
    for edges in graph.states.into_values() {
        let as_move = |(chance, edge): (Fraction, Edge)| {
            let mut end = |ending| Next::End(endings.insert_full(ending).0);
            let asks = if let Edge::Carry(_, carry) = &edge { Option::clone(&carry.asks) } else { None };
            let (next, sums, depth) = match edge {
                Edge::Carry(next, carry) => (Next::State(next + 1), carry.sums, carry.depth),
                Edge::Return(returned) => (end(Ending::Value(*returned)), Vec::new(), Depth::Clear),
                Edge::Total(sum) => (end(Ending::Sum), vec![*sum], Depth::Clear),
                Edge::Crash(message) => (end(Ending::Crash(message.into())), Vec::new(), Depth::Clear),
                Edge::Deal(..) | Edge::Silent(_) => unreachable!("a game deals nothing, and carries its counters"),
            };
            Move { chance, next, sums, depth, asks }
        };
        moves.push(edges.into_iter().map(as_move).collect());
    }
    Course { moves, endings: endings.into_iter().collect(), rounds, fields: graph.fields, overflow, too_deep, trusted }
}
