//! From a program that deals to a [`Model`]: run the top level, learn what to keep, and list the symbols.

mod audit;
mod boot;
mod dealer;
mod explain;
mod explore;
mod game;
mod graph;
mod learn;
mod orbits;
mod rules;
mod stepper;

use self::audit::AuditResult;
pub(crate) use self::boot::Survey;
use self::dealer::Playbook;
pub(crate) use self::explain::{DRIVER, Script, fault};
use self::explore::Exploration;
pub(crate) use self::game::CodeGame;
pub(crate) use self::rules::CodeRules;
use super::machine::{AnalysisPlan, Trust};
use super::{Failure, Language};
use crate::Limits;
use crate::randomiser::{Assumption, Model, Randomiser};

/// How many times longer the quickest interpreted deal takes than a built-in's.
const LEAST_SLOWDOWN: usize = 32;

/// The interpreter's steps in the time of a built-in's deal, rounded down to keep a simulation near two seconds.
const STEPS_PER_SLOWDOWN: usize = 3;

/// Parts of the names that loot tables give their prizes.
const LOOT_WORDS: [&str; 9] = ["common", "rare", "epic", "legendary", "mythic", "star", "featured", "ssr", "jackpot"];

/// Which shortcuts are taken. The tests hold each choice to the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shortcuts {
    None,
    #[default]
    Usual,
    /// Even those that pay only for a large chain.
    Eager,
}

fn first_plan(survey: &Survey, shortcuts: Shortcuts) -> AnalysisPlan {
    AnalysisPlan {
        omissions: survey.omissions.clone(),
        states_before_trying: if shortcuts == Shortcuts::Eager { 8 } else { 1_500 },
        keeps_all: shortcuts == Shortcuts::None,
        is_hasty: shortcuts == Shortcuts::None,
        ..AnalysisPlan::default()
    }
}

impl<L: Language> CodeRules<L> {
    pub fn of(script: Script<L>, survey: &Survey, shortcuts: Shortcuts, limits: &Limits) -> Result<Self, Failure> {
        let mut explored = Exploration::of(&script, first_plan(survey, shortcuts), limits)?;
        explored.assumptions.extend(boot::assumptions_of(&script.program, &explored.plan));
        let playbook = Playbook::new(&script, survey, &explored.plan);
        Ok(Self::new(script, explored, playbook))
    }

    /// Plays trial games: to check an exact chain, or else to find the symbols of a simulation.
    pub fn into_model(self, spec: &str) -> Result<Model, Failure> {
        let mut rules = self;
        let (mut pace, mut unchecked, mut is_fixed) = (Default::default(), None, false);
        if rules.explored.inexact.is_none() {
            let takes_on_trust = rules.explored.assumptions.iter().any(|&(trust, _)| trust == Trust::NoError);
            let finding;
            (finding, pace) = audit::audit(&rules, takes_on_trust);
            match finding {
                AuditResult::Agrees => {}
                AuditResult::Disagrees(reason) => rules.explored.inexact = Some(reason),
                AuditResult::Unchecked(obstacle) => unchecked = Some(obstacle),
            }
        }
        if rules.explored.inexact.is_some() {
            let Self { script, mut explored, mut playbook, .. } = rules;
            let trial = playbook.rehearse(&script)?;
            explored.symbols.extend(trial.symbols);
            if let Some(crash) = trial.crash.as_ref().filter(|_| explored.symbols.is_empty()) {
                return Err(Failure::Refused(crash.to_string()));
            }
            (pace, is_fixed) = (trial.pace, !trial.has_chance && trial.crash.is_none());
            rules = Self::new(script, explored, playbook);
        }
        let (mut assumptions, mut notes) =
            rules.script.assumptions(&rules.explored.assumptions, rules.explored.inexact.is_none());
        if let Some(obstacle) = unchecked {
            let (place, reason) = obstacle.lines().next().unwrap_or_default().split_once(": ").unwrap_or_default();
            let text = format!(
                "Trial games stop at {place} ({reason}). No deal depends on that line, and it is assumed not to raise."
            );
            notes.push(text.clone());
            assumptions.push(Assumption { place: place.into(), text });
        }
        let is_loot =
            rules.symbols().iter().any(|symbol| LOOT_WORDS.iter().any(|word| symbol.to_lowercase().contains(word)));
        let mut model = Model::new(spec, rules);
        let about = &mut model.about;
        (about.notes, about.assumptions, about.is_loot, about.is_fixed) = (notes, assumptions, is_loot, is_fixed);
        // Cards are merged only behind veils, and exploring blind has shown that nothing but a deal looks at those.
        about.is_proved = true;
        about.slowdown = (pace.steps_per_deal() / STEPS_PER_SLOWDOWN).max(LEAST_SLOWDOWN);
        about.opening_deals = pace.steps_per_opening() / STEPS_PER_SLOWDOWN / about.slowdown;
        Ok(model)
    }
}
