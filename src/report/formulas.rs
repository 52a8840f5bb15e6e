//! A model's figures as formulas in its parameters.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::document::{Block, Passage};
use super::odds::words;
use super::table::{FigureTable, printable};
use super::{Page, ReportError};
use crate::Number;
use crate::algebra::Notation;
use crate::exact::notation::Math;
use crate::odds::{Amount, Figure, FormulaFinding, Formulas, LENGTH, Measure, Part, Statistic};
use crate::randomiser::WHOLE_RESULT;
use crate::remedy::{Spelling, spell};

/// Text leaves out a longer formula, unless it is wanted in full.
const LONGEST_SHOWN: usize = 600;

const HOW_TO_SEE_ALL: &str = "‹exact› or ‹json› gives the long formulas in full.";

/// `0 < p < 1 and 0 < q < 1`.
pub(super) fn clauses(clauses: &[Math]) -> String {
    clauses.iter().map(|clause| clause.text.as_str()).collect::<Vec<_>>().join(" and ")
}

/// The same as a line of LaTeX that begins with `word`, or nothing if there are none.
pub(super) fn latex_clauses(word: &str, clauses: &[Math]) -> String {
    let all: Vec<&str> = clauses.iter().map(|clause| clause.latex.as_str()).collect();
    if all.is_empty() { String::new() } else { format!("\\text{{{word} }} {}\n", all.join(",\\ ")) }
}

/// `letters`, `holds` and `conditions`.
pub(super) fn region_json(notation: &Notation) -> Map<String, Value> {
    let mut holds = Map::new();
    for (name, stretch) in notation.names.iter().zip(&notation.region.stretches) {
        let [low, high] = [&stretch.low, &stretch.high].map(|end| end.as_ref().map(Number::from_fraction));
        let stretch = json!({
            "low": low, "high": high, "includes_low": stretch.includes_low, "includes_high": stretch.includes_high,
            "whole": stretch.is_whole,
        });
        holds.insert(name.clone(), stretch);
    }
    let fields =
        [("letters", json!(notation.names)), ("holds", holds.into()), ("conditions", json!(notation.conditions()))];
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

impl Formulas {
    fn label(&self) -> String {
        let region = &self.notation.region;
        let ranges = region.stretches.iter().zip(&self.notation.names).map(|(stretch, name)| {
            Some(format!(
                "{name} = {} to {}",
                stretch.low.as_ref()?,
                stretch.high.as_ref().filter(|_| stretch.is_whole)?
            ))
        });
        let conditions = clauses(&self.notation.conditions());
        match (self.checked, &ranges.collect::<Vec<_>>()[..]) {
            (None, _) => format!("proved for {conditions}"),
            (Some(_), [Some(range)]) => format!("fitted, and equal to the exact answer for {range}"),
            (Some(points), _) => format!("fitted, and equal to the exact answer at {points} points with {conditions}"),
        }
    }

    /// Each figure that has a formula, by name, with the first k if it is in k too.
    fn lines(&self) -> Vec<(String, Math, Option<usize>)> {
        let mut lines = Vec::new();
        for (figure, finding, written) in &self.figures {
            let infinite = matches!(finding, FormulaFinding::Infinite)
                .then(|| Math::name("infinite", "\\infty".into(), String::new()));
            lines.extend(written.clone().or(infinite).map(|formula| (name(*figure), formula, None)));
        }
        for (name, (formula, first)) in ["after", "window"].into_iter().zip(self.closed_forms.iter().flatten()) {
            lines.push((format!("{name}({LENGTH})"), formula.clone(), Some(*first)));
        }
        lines
    }
}

fn name(figure: Figure) -> String {
    match figure {
        Figure::Mean | Figure::Variance => format!("gap {figure}"),
        _ => figure.to_string(),
    }
}

fn latex_line(name: &str, formula: &Math, first: Option<usize>) -> String {
    let range = first.map(|first| format!(", \\quad {LENGTH} \\ge {first}")).unwrap_or_default();
    let name = match name.strip_suffix(')').and_then(|call| call.split_once('(')) {
        // It holds the user's own words.
        _ if name.starts_with("outcome") => Math::words(name).latex,
        Some((function, argument)) => format!("\\operatorname{{{function}}}({argument})"),
        None => format!("\\text{{{name}}}"),
    };
    format!("{name} = {}{range}", formula.latex)
}

impl Page for Formulas {
    fn json(&self, _: Spelling) -> Value {
        let method = if self.checked.is_some() { "fitted" } else { "proved" };
        let mut object = json!({"model": self.model, "target": self.target, "method": method, "checked": self.checked});
        for (key, value) in region_json(&self.notation) {
            object[key] = value;
        }
        object["parameters"] = self.letters.iter().map(|letter| letter.parameter.as_str()).collect();
        let mut rows = IndexMap::<&str, IndexMap<u64, Value>>::new();
        for (figure, _, written) in &self.figures {
            let mut in_row = |list, key: &str, count: u64, field: &str| {
                rows.entry(list).or_default().entry(count).or_insert_with(|| json!({key: count}))[field] =
                    json!(written);
            };
            let part = |part: Part| if part == Part::Mean { "mean" } else { "within" };
            match *figure {
                Figure::After(k) => in_row("drought", "k", k, "after"),
                Figure::Window(k) => in_row("drought", "k", k, "window"),
                Figure::Start(k) => in_row("drought", "k", k, "start"),
                Figure::Given(k) => in_row("drought", "k", k, "given"),
                Figure::Game(k) => in_row("drought", "k", k, "game"),
                Figure::Wait(hits, _) => in_row("wait", "hits", hits, "mean"),
                Figure::Hits(hits) => in_row("wait", "hits", hits, "within"),
                Figure::StreakWindow(k) => in_row("streak", "k", k, "window"),
                Figure::StreakGame(k) => in_row("streak", "k", k, "game"),
                Figure::Pattern(own) => object["pattern"][part(own)] = json!(written),
                Figure::Collect(own) => object["collect"][part(own)] = json!(written),
                Figure::Outcome(Measure { statistic: Statistic::Ends, .. }) => object["ends"] = json!(written),
                Figure::Outcome(Measure { field, statistic }) => {
                    let field = &mut object["fields"][field.as_deref().unwrap_or(WHOLE_RESULT)];
                    let mut in_list = |list: &str, amount: Amount| {
                        let earlier = field[list].as_array().into_iter().flatten().cloned();
                        field[list] = earlier
                            .chain([json!({"amount": Number::Exact(amount.exact()), "chance": written})])
                            .collect();
                    };
                    match statistic {
                        Statistic::AtLeast(amount) => in_list("at_least", amount),
                        Statistic::AtMost(amount) => in_list("at_most", amount),
                        Statistic::Chance(value) => field["chances"][value.as_str()] = json!(written),
                        _ => field[statistic.to_string()] = json!(written),
                    }
                }
                Figure::Mean | Figure::Variance => object["gap"][figure.to_string()] = json!(written),
                _ => object[figure.to_string()] = json!(written),
            }
        }
        for (list, rows) in rows {
            object[list] = rows.into_values().collect();
        }
        object["closed_form"] = json!(self.closed_forms.as_ref().map(|forms| {
            let [after, window] = forms.each_ref().map(|(formula, first)| {
                json!({"text": formula.text, "latex": formula.latex, "python": formula.python, "from": first})
            });
            json!({"after": after, "window": window, "provided": self.provisos})
        }));
        object["omitted"] = self.omitted.iter().map(|(figure, _)| figure.as_str()).collect();
        object
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let heading = format!("{}{} · {}", self.title, words::waiting_for(&self.target), self.label());
        let (mut text, lines) = (Passage::title(&heading) + "\n", self.lines());
        let width = lines.iter().map(|(name, ..)| name.len()).max().unwrap_or(0);
        let most = if self.in_full { usize::MAX } else { LONGEST_SHOWN };
        for (name, formula, first) in &lines {
            let range = first.map(|first| format!("     {LENGTH} ≥ {first}")).unwrap_or_default();
            let line = format!("{:width$} = {}{range}\n", printable(name), formula.shown(most));
            text += if formula.text.chars().count() > most {
                line.into()
            } else {
                let equation =
                    Block::Equation { text: line.trim_end().into(), latex: latex_line(name, formula, *first) };
                Passage::drawn(line, vec![equation])
            };
        }
        if !self.provisos.is_empty() {
            text += format!("The formulas in {LENGTH} need {}.\n", clauses(&self.provisos));
        }
        if lines.iter().any(|(_, formula, _)| formula.text.chars().count() > most) {
            text += spell(HOW_TO_SEE_ALL, spelling) + "\n";
        }
        text
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let mut table = FigureTable::new(
            4,
            ["figure", "formula", "python", "latex"].into_iter().take(if for_data { 4 } else { 2 }),
        );
        for (name, Math { text, python, latex, .. }, first) in self.lines() {
            let range = first.map(|first| format!(", {LENGTH} ≥ {first}")).unwrap_or_default();
            table.push([name + &range, text, python, latex]);
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let mut by_reason = IndexMap::<&str, Vec<String>>::new();
        for (figure, reason) in &self.omitted {
            by_reason.entry(reason).or_default().push(figure.replace("closed_form", "the closed form"));
        }
        let left_out =
            by_reason.iter().map(|(reason, figures)| format!("Left out: {}, because {reason}.", figures.join(", ")));
        left_out.chain(self.notes.iter().cloned()).collect()
    }

    fn beside_table(&self) -> Option<String> {
        let provided = if self.provisos.is_empty() { "" } else { "; those in k need " };
        Some(format!("these formulas are {}{provided}{}", self.label(), clauses(&self.provisos)))
    }

    fn latex(&self) -> Result<String, ReportError> {
        let text: String =
            self.lines().iter().map(|(name, formula, first)| latex_line(name, formula, *first) + "\n").collect();
        let word = if self.checked.is_some() { "fitted for" } else { "proved for" };
        Ok(text + &latex_clauses(word, &self.notation.conditions()) + &latex_clauses("provided", &self.provisos))
    }
}
