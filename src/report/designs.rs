//! Designs side by side: the columns, cells and failures that `compare` and `sweep` share.

use indexmap::{IndexMap, IndexSet};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::figures::{self, short};
use super::number::shortened;
use super::odds::words;
use super::rows::Shown;
use super::table::printable;
use crate::Number;
use crate::design::{Brief, Criterion, DesignRow, Evaluation, Finding, Standing};
use crate::exact::Method;
use crate::input::suggest;
use crate::odds::{Count, Figure, Part, Reading};
use crate::randomiser::spell;
use crate::remedy::{Remedy, Spelling};

/// The first sentence names no more rows than this.
const MOST_NAMED: usize = 4;

pub(super) struct DesignColumns {
    figures: Vec<Figure>,
    methods: &'static [&'static str],
    has_requirements: bool,
    /// Every digit is kept, and the method has a column.
    for_data: bool,
}

impl DesignColumns {
    pub fn new<'a, R: Shown>(brief: &Brief, rows: impl Iterator<Item = &'a R> + Clone, for_data: bool) -> Self {
        let mut figures = R::usual_figures(brief, &Vec::from_iter(rows.clone()), for_data);
        if brief.is_chosen {
            figures = brief.criteria.iter().map(|criterion| criterion.figure).collect();
        }
        figures.extend(brief.requirements.iter().map(|requirement| requirement.figure));
        let mut kept: Vec<Figure> = Vec::new();
        for figure in figures {
            if !kept.contains(&figure)
                && (brief.is_chosen
                    || brief.is_of_games()
                    || rows.clone().any(|row| row.read(figure) != Reading::Missing))
            {
                kept.push(figure);
            }
        }
        Self { figures: kept, methods: R::METHODS, has_requirements: !brief.requirements.is_empty(), for_data }
    }

    pub fn header(&self) -> Vec<String> {
        let methods = self.methods.iter().filter(|_| self.for_data).map(ToString::to_string);
        let names = self.figures.iter().map(Figure::to_string).chain(methods).collect();
        self.with_verdict(names, self.has_requirements.then_some("passed"))
    }

    /// A reader wants the verdict first, and a spreadsheet has it last.
    fn with_verdict(&self, mut cells: Vec<String>, verdict: Option<&str>) -> Vec<String> {
        let place = if self.for_data { cells.len() } else { 0 };
        cells.splice(place..place, verdict.map(String::from));
        cells
    }

    pub fn cells(&self, row: &impl Shown) -> Vec<String> {
        let mut cells: Vec<String> = self
            .figures
            .iter()
            .map(|&figure| if self.for_data { words::datum(&row.read(figure)) } else { cell(row, figure) })
            .collect();
        if self.for_data {
            cells.extend(row.methods().iter().map(Method::to_string));
        }
        self.with_verdict(cells, row.passed().map(|passed| if passed { "yes" } else { "no" }))
    }
}

/// The first sentence: which rows pass, or which are unbeaten, or else how they differ. Each row comes with its name,
/// and with whether it is unbeaten.
pub(super) fn outcome<R: DesignRow>(brief: &Brief, rows: &[(String, &R, bool)]) -> String {
    let those = |is_one: fn(&R, bool) -> bool| {
        let names =
            rows.iter().filter(|(_, row, is_unbeaten)| is_one(row, *is_unbeaten)).map(|(name, ..)| name.clone());
        match Vec::from_iter(names) {
            names if names.len() > MOST_NAMED => (names.len(), format!("{} of the {} rows", names.len(), rows.len())),
            names => (names.len(), words::all_of(&names)),
        }
    };
    let wanted = words::all_of(&Vec::from_iter(brief.requirements.iter().map(ToString::to_string)));
    let way = |own: &Criterion| format!("{} {}", if own.is_higher_better { "higher" } else { "lower" }, own.figure);
    let figures = words::all_of(&Vec::from_iter(brief.criteria.iter().map(way)));
    let sentence = match those(|row, _| row.passed() == Some(true)) {
        _ if brief.requirements.is_empty() && brief.is_chosen && brief.criteria.len() > 1 => {
            Some(format!("Judged by {figures}, nothing beats {}.", those(|_, is_unbeaten| is_unbeaten).1))
        }
        _ if brief.requirements.is_empty() => span(brief, rows),
        (0, _) => Some(format!("No design passes {wanted}.")),
        (count, names) => Some(format!("{names} {} {wanted}.", if count == 1 { "passes" } else { "pass" })),
    };
    sentence.map_or(String::new(), |sentence| printable(&sentence) + "\n")
}

/// The rows with the least and the most of the first figure that was asked for. `None` if some row's is not known.
fn span<R: DesignRow>(brief: &Brief, rows: &[(String, &R, bool)]) -> Option<String> {
    let is_known =
        |figure: &Figure| !brief.is_chosen && rows.iter().all(|(_, row, _)| row.read(*figure) != Reading::Missing);
    let mut extras = Figure::of_extras(&brief.question);
    // A chance within so many deals is what was asked, and a mean only comes with it.
    extras.sort_by_key(|figure| !matches!(figure.part(), Some(Part::By(_) | Part::Sure(_))));
    let figure = extras.into_iter().find(is_known).unwrap_or(brief.criteria.first()?.figure);
    let mut sized = rows
        .iter()
        .map(|(name, row, _)| Some((size(row.read(figure))?, name, cell(*row, figure))))
        .collect::<Option<Vec<_>>>()?;
    sized.sort_by(|one, other| one.0.total_cmp(&other.0));
    let ((_, lowest, least), (_, highest, most)) = (sized.first()?, sized.last()?);
    Some(match least == most {
        true => format!("{figure} is {least} for {}.", if rows.len() == 1 { lowest } else { "each of them" }),
        false => format!("{figure} runs from {least} for {lowest} to {most} for {highest}."),
    })
}

/// A figure as a double, if it is known.
pub(super) fn size(reading: Reading) -> Option<f64> {
    match reading {
        Reading::Number(value) => Some(value.approx()),
        Reading::Count(Count::Unbounded) => Some(f64::INFINITY),
        Reading::Count(count) => count.value().map(|value| value as f64),
        Reading::Missing => None,
    }
}

/// People who name `mean` often mean the wait.
pub(super) fn note_on_mean(brief: &Brief) -> Option<String> {
    let note = "mean is the misses between two hits. With the hit itself, it takes one more on average.";
    brief.names(Figure::Mean).then(|| note.into())
}

/// An estimate is marked. Unless it is of an amount, its interval is left to JSON.
fn cell(row: &impl DesignRow, figure: Figure) -> String {
    match (row.read(figure), row.longest_seen(figure)) {
        (_, Some(seen)) => format!("≥{seen}"),
        (Reading::Number(value), _) => {
            let mark = match value {
                Number::Simulated { high: 1.0, .. } if figure == Figure::Guess => "≥",
                _ if value.method() == Method::Exact => "",
                _ => "≈",
            };
            let is_plain = (1e-4..0.9999).contains(&value.approx());
            match figure.is_chance() {
                true if is_plain || value.method() == Method::Simulated => {
                    format!("{mark}{:.2}%", 100.0 * value.approx())
                }
                true => format!("{mark}{}", figures::chance(&value)),
                false if figure.is_amount() && value.method() == Method::Simulated => figures::marked(&value),
                false => format!("{mark}{}", figures::signed(&value, if figure.is_amount() { 6 } else { 4 })),
            }
        }
        (Reading::Count(Count::Estimated { value, high, .. }), _) if high < u64::MAX => format!("≈{value}"),
        (reading, _) => words::reading(figure, &reading),
    }
}

/// One line for each requirement that the design called `name` doesn't meet.
pub(super) fn failures(name: &str, row: &impl DesignRow) -> Vec<String> {
    let unmet = row.findings().iter().filter(|finding| finding.standing != Standing::Met);
    unmet.map(|finding| printable(&format!("{name} fails {}: {}", finding.requirement, reason(finding, row)))).collect()
}

fn reason(Finding { requirement, reading, standing, example }: &Finding, row: &impl DesignRow) -> String {
    let (figure, bound) = (requirement.figure, Number::Exact(requirement.bound.clone()));
    let shown = match reading {
        Reading::Number(Number::Simulated { high: 1.0, .. }) if figure == Figure::Guess => cell(row, figure),
        Reading::Number(value) if figure.is_chance() => words::chance(value),
        reading => words::reading(figure, reading),
    };
    let margin = |value: &Number| {
        let (is_negative, are_opposite) = (value.is_negative(), value.is_negative() != bound.is_negative());
        let (value, bound) = (value.wide(), bound.wide());
        let size = if are_opposite { value + bound } else { value.max(bound).saturating_sub(value.min(bound)) };
        let is_over = (are_opposite || value > bound) != is_negative;
        let size = if figure.is_chance() && size.to_f64() > 1e-6 {
            short(100.0 * size.to_f64(), 3) + " points"
        } else {
            figures::significant(size, 3)
        };
        if value == bound && !are_opposite {
            "not beyond the bound".into()
        } else {
            format!("{size} {}", if is_over { "over" } else { "under" })
        }
    };
    let state = match (standing, reading, row.longest_seen(figure)) {
        (Standing::Broken, _, Some(seen)) => format!("a simulation saw {seen}"),
        (_, _, Some(seen)) => format!("a simulation saw no more than {seen}, but can't prove a bound"),
        (Standing::Unknown, ..) => "it is undefined here, or out of reach".into(),
        (Standing::TooClose, Reading::Count(Count::Estimated { low, high: u64::MAX, .. }), _) => {
            format!("it is at least {low}, and the simulation is too short to bound it (‹deals› makes it longer)")
        }
        (Standing::TooClose, ..) => format!("it is {shown}, which is too close to call"),
        (_, Reading::Number(value), _) => format!("it is {shown}, {}", margin(value)),
        (_, Reading::Count(Count::Finite(value) | Count::Estimated { value, .. }), _) => {
            format!("it is {shown}, {}", margin(&Number::from_fraction(&(*value).into())))
        }
        _ => "it has no upper bound".into(),
    };
    let lead = if figure == Figure::Max { "A game can begin" } else { "For example" };
    example.as_ref().map_or(format!("{state}."), |example| format!("{state}. {lead}: {}", spell(example)))
}

pub(super) fn json(row: &impl Shown, spelling: Spelling) -> Value {
    let (mut object, in_full) = (row.json(spelling), row.is_in_full());

    if let Some(passed) = row.passed() {
        let finding = |finding: &Finding| {
            let is_met = finding.standing == Standing::Met;
            json!({
                "requirement": finding.requirement.to_string(),
                "passed": is_met,
                "value": reading(&finding.reading, in_full),
                "reason": (!is_met).then(|| crate::remedy::spell(&reason(finding, row), spelling)),
                "example": finding.example,
            })
        };
        object["passed"] = passed.into();
        object["requirements"] = row.findings().iter().map(finding).collect();
    }
    object
}

/// The figures that were chosen to be shown, by name.
pub(super) fn add_shown(object: &mut Value, row: &impl DesignRow, brief: &Brief) {
    for Criterion { figure, .. } in brief.criteria.iter().filter(|_| brief.is_chosen) {
        object["shown"][figure.to_string()] = reading(&row.read(*figure), brief.question.exact);
    }
}

/// What it takes to be unbeaten.
pub(super) fn contest(brief: &Brief) -> String {
    let way = |criterion: &Criterion| if criterion.is_higher_better { "higher" } else { "lower" };
    match &brief.criteria[..] {
        [only] if !brief.is_chosen => {
            format!("A row is unbeaten if no other has a lower {}. If more is better, give ‹show=+{0}›.", only.figure)
        }
        [only] => format!("A row is unbeaten if no other has a {} {}.", way(only), only.figure),
        [one, other] if !one.is_higher_better && !other.is_higher_better => {
            format!("A row is unbeaten if no other is as low on both {one} and {other}, and lower on one.")
        }
        all => {
            let wanted = Vec::from_iter(all.iter().map(|one| format!("a {} {}", way(one), one.figure)));
            format!(
                "A row is unbeaten if no other has {} without being worse on another of those.",
                wanted.join(" or ")
            )
        }
    }
}

/// A row of the JSON of `compare`.
impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json(self, Remedy::to_string).serialize(serializer)
    }
}

/// Any figure as a number. `null` is infinite or unknown.
pub(super) fn reading(reading: &Reading, in_full: bool) -> Value {
    match *reading {
        Reading::Number(ref value) => shortened(value, in_full),
        Reading::Count(Count::Finite(value)) => shortened(&Number::from_fraction(&value.into()), in_full),
        Reading::Count(Count::Estimated { value, low, high }) => {
            let high = if high == u64::MAX { f64::INFINITY } else { high as f64 };
            shortened(&Number::Simulated { estimate: value as f64, low: low as f64, high }, in_full)
        }
        _ => Value::Null,
    }
}

/// Each note once, after the names of the designs that it is about.
pub(super) fn notes<'a, R: Shown>(rows: impl Iterator<Item = (String, &'a R)>) -> Vec<String> {
    let (mut about, mut targets, mut count) =
        (IndexMap::<String, Vec<String>>::new(), IndexMap::<String, IndexSet<String>>::new(), 0);
    for (name, row) in rows {
        for note in row.notes() {
            about.entry(note).or_default().push(name.clone());
        }
        if let Some(target) = row.target() {
            targets.entry(target).or_default().insert(name);
        }
        count += 1;
    }
    let waits = targets
        .iter()
        .map(|(target, names)| format!("{target} in {}", suggest::list(&names.iter().collect::<Vec<_>>())));
    let targets = (targets.len() > 1).then(|| format!("The targets differ: {}.", waits.collect::<Vec<_>>().join("; ")));
    let note = |(note, names): (String, Vec<String>)| {
        if names.len() == count { note } else { format!("{}: {note}", suggest::list(&names)) }
    };
    targets.into_iter().chain(about.into_iter().map(note)).collect()
}
