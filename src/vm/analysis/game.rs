//! An analysed program as a whole game.

use std::sync::Arc;

use indexmap::IndexSet;

use super::boot::{self, Survey};
use super::dealer::Playbook;
use super::explain::Script;
use super::explore::Exploration;
use super::graph::{Edge, Graph};
use super::{Shortcuts, first_plan};
use crate::Limits;
use crate::exact::Fraction;
use crate::randomiser::{
    Course, Depth, Dice, Ending, ExploreError, Fault, Game, GameRules, Move, Next, Numeral, Player, TrialGames,
};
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
    fn course(&self, field: &str, limits: &Limits) -> Result<Course, ExploreError> {
        let plan = AnalysisPlan { field: field.into(), ..self.plan.clone() };
        let Exploration { plan, graph, mut assumptions, inexact, .. } = Exploration::of(&self.script, plan, limits)
            .map_err(|failure| match failure {
                Failure::Refused(message) => ExploreError::Fault(Fault::Refused(message)),
                Failure::Limit(limit) => limit.into(),
            })?;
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
        Ok(Course { overflow, too_deep, trusted: self.script.assumptions(&assumptions, true), ..course(graph) })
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
fn course(graph: Graph) -> Course {
    let rounds =
        graph.rounds().ok().flatten().map(|rounds| crate::randomiser::Rounds { head: rounds.head + 1, ..rounds });
    let mut endings = IndexSet::new();
    let opening = Move { chance: Fraction::ONE, next: Next::State(1), sums: graph.opening, depth: Depth::Clear };
    let mut moves = vec![vec![opening]];
    for edges in graph.states.into_values() {
        let as_move = |(chance, edge)| {
            let mut end = |ending| Next::End(endings.insert_full(ending).0);
            let (next, sums, depth) = match edge {
                Edge::Carry(next, carry) => (Next::State(next + 1), carry.sums, carry.depth),
                Edge::Return(returned) => (end(Ending::Value(*returned)), Vec::new(), Depth::Clear),
                Edge::Total(sum) => (end(Ending::Sum), vec![*sum], Depth::Clear),
                Edge::Crash(message) => (end(Ending::Crash(message.into())), Vec::new(), Depth::Clear),
                Edge::Deal(..) | Edge::Silent(_) => unreachable!("a game deals nothing, and carries its counters"),
            };
            Move { chance, next, sums, depth }
        };
        moves.push(edges.into_iter().map(as_move).collect());
    }
    Course {
        moves,
        endings: endings.into_iter().collect(),
        rounds,
        fields: graph.fields,
        overflow: None,
        too_deep: String::new(),
        trusted: Default::default(),
    }
}
