//! What a table of designs needs to know of each kind of design.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::number::shortened;
use super::odds::{self, words};
use crate::design::{Brief, DesignRow, Evaluation, GameEvaluation};
use crate::exact::Method;
use crate::odds::{Figure, Level, Part, Reading};
use crate::randomiser::Unit;
use crate::remedy::Spelling;

/// The drought that Tetris players compare, shown where no other is asked for and the rows have it.
const CLASSIC_DROUGHT: u64 = 12;

pub(crate) trait Shown: DesignRow + Sized {
    /// The columns of a spreadsheet that say how its figures were obtained.
    const METHODS: &[&str];

    fn methods(&self) -> Vec<Method>;

    /// The columns where none are chosen.
    fn usual_figures(brief: &Brief, rows: &[&Self], for_data: bool) -> Vec<Figure>;

    /// `Counted in pieces, waiting for I`, or as much of that as the rows share.
    fn subject(brief: &Brief, rows: &[&Self]) -> String;

    /// Its own answer, apart from the requirements.
    fn json(&self, spelling: Spelling) -> Value;

    /// Whether every fraction is wanted in full.
    fn is_in_full(&self) -> bool;
    fn notes(&self) -> Vec<String>;

    /// What it waits for, if any figure depends on that.
    fn target(&self) -> Option<String>;
}

impl Shown for Evaluation {
    const METHODS: &[&str] = &["method", "guess_method"];

    fn methods(&self) -> Vec<Method> {
        vec![self.odds.method, self.guess.method()]
    }

    fn usual_figures(brief: &Brief, rows: &[&Self], for_data: bool) -> Vec<Figure> {
        let question = &brief.question;
        let mut figures = vec![Figure::Rate, Figure::Repeat, Figure::Mean, Figure::Variance];
        figures.extend([95, 99].map(|percent| Figure::Quantile(Level::percent(percent))));
        figures.push(Figure::Max);
        let has_classic = question.droughts.is_empty()
            && rows.iter().all(|row| row.read(Figure::Window(CLASSIC_DROUGHT)) != Reading::Missing);
        for &k in question.droughts.iter().chain(has_classic.then_some(&CLASSIC_DROUGHT)) {
            figures.extend([Figure::After(k), Figure::Window(k), Figure::Given(k), Figure::Game(k)]);
        }
        figures.extend([Figure::Streak, Figure::Guess]);
        if question.is_only_about_values() && !for_data {
            figures.clear();
        }
        let is_detail = |figure: &Figure| {
            matches!(figure.part(), Some(Part::Variance | Part::P50 | Part::P90 | Part::Max))
                || matches!(figure, Figure::TotalQuantile(level) if [1, 99].map(Level::percent).contains(level))
        };
        // A variance has a column only where it is required, so that a spreadsheet's columns stay in their places.
        let is_shown = |figure: &Figure| !is_detail(figure) || for_data && figure.part() != Some(Part::Variance);
        figures.extend(Figure::of_extras(question).into_iter().filter(is_shown));
        figures.extend(rows.iter().all(|row| row.model.about.is_loot).then_some(Figure::Wait(1, Part::Mean)));
        figures
    }

    fn subject(brief: &Brief, rows: &[&Self]) -> String {
        let targets = IndexSet::<String>::from_iter(rows.iter().map(|row| words::any_of(&row.odds.target)));
        let target = targets.first().filter(|_| targets.len() == 1 && !brief.question.is_target_idle);
        let target = target.map_or(String::new(), |target| format!(", waiting for {target}"));
        format!("Counted in {}{target}", Unit::shared(rows.iter().map(|row| row.model.unit())).many)
    }

    fn json(&self, spelling: Spelling) -> Value {
        let mut object = odds::json::odds(&self.odds, spelling);
        object["name"] = self.name.as_str().into();
        object["guess"] = shortened(&self.guess, self.is_in_full());
        if let Some(entropy) = &self.entropy {
            object["entropy"] = shortened(entropy, self.is_in_full());
        }
        object
    }

    fn is_in_full(&self) -> bool {
        self.odds.context.question.exact
    }

    fn notes(&self) -> Vec<String> {
        words::notes(&self.odds)
    }

    fn target(&self) -> Option<String> {
        (!self.odds.context.question.is_target_idle).then(|| words::target(&self.odds))
    }
}

impl Shown for GameEvaluation {
    const METHODS: &[&str] = &["method"];

    fn methods(&self) -> Vec<Method> {
        vec![self.outcome.method()]
    }

    fn usual_figures(_: &Brief, _: &[&Self], _: bool) -> Vec<Figure> {
        Vec::new()
    }

    fn subject(_: &Brief, _: &[&Self]) -> String {
        "What one game returns".into()
    }

    fn json(&self, _: Spelling) -> Value {
        json!({"name": self.name, "method": self.outcome.method(), "ends": shortened(&self.outcome.ends, self.is_in_full())})
    }

    fn is_in_full(&self) -> bool {
        self.outcome.question.exact
    }

    fn notes(&self) -> Vec<String> {
        let ends = format!(
            "It returns with chance {}, and a mean or a quantile is of the games that do.",
            words::chance(&self.outcome.ends)
        );
        (!self.outcome.always_ends()).then_some(ends).into_iter().chain(self.outcome.notes.clone()).collect()
    }

    fn target(&self) -> Option<String> {
        None
    }
}
