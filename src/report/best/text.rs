//! The best way to play, in sentences and a short table.

use indexmap::IndexMap;

use super::runs::{StateRun, runs};
use super::{BestPage, Position, Stake};
use crate::Number;
use crate::odds::Statistic;
use crate::randomiser::Unit;
use crate::report::document::Passage;
use crate::report::odds::words;
use crate::report::table::{FigureTable, printable};
use crate::report::{figures, sentences};

/// The most runs in a sentence, the most rows in a table, and the most actions in one of its cells.
const RUNS_IN_SENTENCE: usize = 5;
const MOST_ROWS: usize = 30;
const ACTIONS_IN_CELL: usize = 4;

/// Text shows no longer fractions than this for each state.
const BITS_READ: usize = 256;

impl BestPage {
    pub(super) fn advice(&self) -> Passage {
        let names = Vec::from_iter(self.positions.iter().map(|position| position.name.as_str()));
        let are_alike = |one: usize, other: usize| {
            self.best_actions(&self.positions[one]).eq(self.best_actions(&self.positions[other]))
        };
        let mut runs = runs(&names, are_alike);
        runs.retain(|run| run.members.iter().any(|&place| self.positions[place].is_best.contains(&false)));
        let is_from_all = self.start.is_none() && !self.is_of_code();
        let instruction =
            self.instruction(&runs).filter(|_| self.play.value().is_some() || is_from_all && !runs.is_empty());
        let quantiles = [0, 1, 2].map(|place| self.quantiles.get(place)?.1.as_ref().map(figures::marked));
        let lines = instruction.into_iter().chain((!is_from_all).then(|| self.worth()));
        let mut sections = vec![
            (lines.map(|line| printable(&line) + "\n").collect::<String>() + &sentences::quantiles(quantiles)).into(),
        ];
        if !self.is_abridged() {
            sections.extend((!self.positions.is_empty()).then(|| self.by_position().into()));
        } else if runs.len() > RUNS_IN_SENTENCE {
            sections.push(self.by_run(&runs));
        }
        if let Some(Number::Exact(value)) = self.play.value().filter(|_| self.in_full) {
            sections.push(format!("value = {value}\n").into());
        }
        let trip = match (&self.stake, &self.start) {
            (Stake::Outcome { measure, .. }, _) => {
                format!("the {} {measure}", if self.maximises { "greatest" } else { "least" })
            }
            (_, Some(start)) => format!("the {} way from {start} to {}", self.adjective(), self.goal()),
            (_, None) => format!("the {} way to {}", self.adjective(), self.goal()),
        };
        Passage::answer(Some(&format!("{} · {trip} · {}", self.source, self.method())), sections)
    }

    fn goal(&self) -> &str {
        match &self.stake {
            Stake::Chance { to } | Stake::Within { to, .. } | Stake::Budget { to, .. } | Stake::Cost { to, .. } => to,
            Stake::Outcome { .. } => "",
        }
    }

    fn adjective(&self) -> &'static str {
        if self.is_of_code() || self.maximises != matches!(self.stake, Stake::Cost { .. }) { "best" } else { "worst" }
    }

    /// Whether the positions are rungs in the order of their numbers.
    fn is_ladder(&self) -> bool {
        let names = Vec::from_iter(self.positions.iter().map(|position| position.name.as_str()));
        matches!(&runs(&names, |_, _| true)[..], [all] if all.members.is_sorted() && !all.name.contains(", "))
    }

    fn either(&self, position: &Position) -> String {
        let actions = Vec::from_iter(self.best_actions(position).cloned());
        if actions.len() > ACTIONS_IN_CELL {
            format!("{} or {} others", actions[0], actions.len() - 1)
        } else {
            actions.join(" or ")
        }
    }

    /// What to do, if that can be said in one sentence.
    fn instruction(&self, runs: &[StateRun]) -> Option<String> {
        let mut places = IndexMap::<String, Vec<String>>::new();
        for run in Some(runs).filter(|runs| runs.len() <= RUNS_IN_SENTENCE)? {
            let is_last = runs.len() > 1 && run.members.len() > 1 && run.members.contains(&(self.positions.len() - 1));
            let place = match &self.stake {
                _ if is_last && self.is_ladder() => format!("from {} on", self.positions[run.members[0]].name),
                Stake::Outcome { .. } if run.name.is_empty() => "always".into(),
                Stake::Outcome { .. } if run.name.contains(", ") => {
                    format!("for ({})", run.name)
                }
                Stake::Outcome { .. } => format!("for {}", run.name),
                _ => format!("{} {}", if run.members.len() > 1 { "from" } else { "at" }, run.name),
            };
            places.entry(self.either(&self.positions[run.members[0]])).or_default().push(place);
        }
        let mut parts =
            Vec::from_iter(places.iter().map(|(action, places)| format!("{action} {}", words::all_of(places))));
        let Some(last) = parts.pop() else { return Some("It makes no difference which actions are taken.".into()) };
        let list = if parts.is_empty() { last } else { format!("{}, and {last}", parts.join(", ")) };
        Some(match &self.stake {
            Stake::Outcome { call, .. } => format!("Have {call} return {list}."),
            _ if self.adjective() == "worst" => format!("The worst play uses {list}."),
            Stake::Within { steps, .. } => format!("With {} left, use {list}.", Unit::of("step").count(steps)),
            Stake::Budget { cost, amount, .. } => format!("With {amount} {cost} left, use {list}."),
            _ => format!("Use {list}."),
        })
    }

    /// What the play comes to.
    pub(super) fn worth(&self) -> String {
        let (play, to) = (format!("The {} play", self.adjective()), self.goal());
        let Some(value) = self.play.value() else {
            return match self.stake {
                Stake::Outcome { measure, .. } => {
                    format!("No way of playing is sure to end the game, so there is no best {measure}.")
                }
                _ if self.maximises => format!("{play} may never reach {to}, so its average cost is infinite."),
                _ => format!("No way of playing is sure to reach {to}, so the average cost is infinite."),
            };
        };
        let (chance, amount) = (|| words::chance(&value), || words::amount(&value));
        match &self.stake {
            Stake::Chance { .. } => format!("{play} has a {} chance of reaching {to}.", chance()),
            Stake::Within { steps, .. } => {
                format!("{play} has a {} chance of reaching {to} within {}.", chance(), Unit::of("step").count(steps))
            }
            Stake::Budget { cost, amount, .. } => {
                format!("{play} has a {} chance of reaching {to} for no more than {amount} {cost}.", chance())
            }
            Stake::Cost { cost, .. } if cost == "steps" => {
                format!("{play} takes {} on average.", Unit::of("step").count(amount()))
            }
            Stake::Cost { cost, .. } if cost.parse::<usize>().is_ok() => {
                format!("{play} costs {} on average.", amount())
            }
            Stake::Cost { cost, .. } => format!("{play} costs {} {cost} on average.", amount()),
            Stake::Outcome { measure, .. } => {
                let subject = measure.field.map_or("the result".into(), |field| format!("the field {field}"));
                match measure.statistic {
                    Statistic::Chance(value) => {
                        format!("With the best play, {subject} is {value} with chance {}.", chance())
                    }
                    Statistic::AtLeast(least) => {
                        format!("With the best play, {subject} is at least {least} with chance {}.", chance())
                    }
                    Statistic::AtMost(most) => {
                        format!("With the best play, {subject} is at most {most} with chance {}.", chance())
                    }
                    _ => format!("With the best play, {subject} is {} on average.", amount()),
                }
            }
        }
    }

    fn figure(&self, value: Option<&Number>) -> String {
        match (value, &self.stake) {
            (None, _) => "infinite".into(),
            (Some(value), Stake::Cost { .. }) => figures::amount(value),
            (Some(value), Stake::Outcome { measure, .. }) if !measure.statistic.is_chance() => figures::amount(value),
            (Some(value), _) => figures::chance(value),
        }
    }

    fn heading(&self) -> [String; 2] {
        match &self.stake {
            Stake::Outcome { call, .. } => [call.clone(), "best result".into()],
            _ => ["state".into(), format!("{} action", self.adjective())],
        }
    }

    pub(super) fn by_position(&self) -> FigureTable {
        let others = if self.adjective() == "best" { "what another choice loses" } else { "what another choice gains" };
        let value = match &self.stake {
            Stake::Cost { cost, .. } => Some(format!("{cost} from here")),
            _ => (!self.is_of_code()).then(|| "chance from here".into()),
        };
        let mut table = FigureTable::new(3, self.heading().into_iter().chain([others.into()]).chain(value));
        for position in &self.positions {
            let worth = self.figure(self.play.value_at(position.states[0], BITS_READ).as_ref());
            table.push([position.name.clone(), self.either(position), self.losses(position), worth]);
        }
        table
    }

    fn losses(&self, position: &Position) -> String {
        let regrets = self.regrets(position, BITS_READ);
        let is_alike = |&state: &usize| {
            self.choices.of(state).map(|choice| self.play.regret(choice, BITS_READ)).eq(regrets.iter().cloned())
        };
        let most = if position.states.len() == 1 || position.states.iter().all(is_alike) { "" } else { "up to " };
        let others =
            self.actions[position.actions.clone()].iter().zip(regrets).zip(&position.is_best).filter(|own| !own.1);
        let mut losses = Vec::from_iter(others.map(|((action, regret), _)| match regret {
            Some(regret) if regret.wide().is_zero() => format!("{action}: nothing, but it can go round for ever"),
            regret => format!("{action}: {most}{}", self.figure(regret.as_ref())),
        }));
        if losses.len() > ACTIONS_IN_CELL {
            let more = format!("and {} more", losses.len() - (ACTIONS_IN_CELL - 1));
            losses.splice(ACTIONS_IN_CELL - 1.., [more]);
        }
        losses.join("; ")
    }

    fn by_run(&self, runs: &[StateRun]) -> Passage {
        let mut table = FigureTable::new(2, self.heading());
        runs.iter()
            .take(MOST_ROWS)
            .for_each(|run| table.push([run.name.clone(), self.either(&self.positions[run.members[0]])]));
        let rest = runs.len().checked_sub(MOST_ROWS + 1).map(|more| format!("… and {} more rows.\n", more + 1));
        Passage::from(table) + rest.unwrap_or_default()
    }

    /// Whether the text leaves some positions out.
    pub(super) fn is_abridged(&self) -> bool {
        !self.in_full && self.positions.len() > MOST_ROWS && (self.start.is_some() || self.is_of_code())
    }
}
