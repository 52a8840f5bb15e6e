//! The long run in words: the summary, the drought table, the formulas and the histogram.

use std::fmt::Write;

use super::{droughts, words};
use crate::Number;
use crate::odds::{ClosedForm, Count, Gap, Odds};
use crate::randomiser::spell;
use crate::remedy::{self, Spelling};
use crate::report::document::{Block, Passage};
use crate::report::figures;
use crate::report::sentences::{self, Goal};
use crate::report::table::{FigureTable, printable};

/// A longer formula is left to an exact answer and to JSON.
const LONGEST_FORMULA: usize = 240;
const MOST_CASES: usize = 14;

const HISTOGRAM_ROWS: usize = 20;
const BAR_WIDTH: usize = 30;

/// With more symbols than this, the shares are left to JSON.
const MOST_SHARES: usize = 12;

pub(super) fn sections(answer: &Odds, spelling: Spelling) -> Vec<Passage> {
    let start = if answer.context.is_loot { "" } else { " in a new game" };
    let goal = Goal::get(&format!("{}{start}", words::hits(answer, 1)));
    let wait = answer.waits.first().map(|(_, time)| sentences::usual(time, Some(&goal), &answer.context.unit));
    let leads_with_wait = answer.context.is_loot || answer.gap.is_none() || ends_in_target(answer);
    let (early, late) = if leads_with_wait { (wait, None) } else { (None, wait) };
    let general = Passage::of_sections([early.unwrap_or_default().into(), summary(answer).into()]);
    let formulas = if ends_in_target(answer) { Passage::default() } else { formulas(answer, spelling) };
    let mut sections = match answer.context.question.droughts.is_empty() {
        true => vec![general, droughts::table(answer), formulas],
        false => vec![droughts::sentence(answer).into(), droughts::table(answer), formulas, general],
    };
    if !ends_in_target(answer) {
        // Away from a terminal, the plot shows the gaps.
        let histogram = Passage::drawn(answer.gap.as_ref().map(histogram).unwrap_or_default(), Vec::new());
        sections.extend([(extremes(answer) + &late.unwrap_or_default()).into(), histogram]);
    }
    sections
}

/// Whether a game that has misses at first goes on to hit at every deal, or never again, so that gaps say nothing.
fn ends_in_target(answer: &Odds) -> bool {
    answer.gap.as_ref().is_some_and(|gap| gap.max == Count::Finite(0) && gap.max_ever != gap.max)
}

pub(super) fn summary(answer: &Odds) -> String {
    let (target, unit) = (words::target(answer), &answer.context.unit);
    if ends_in_target(answer) {
        return match answer.classes.is_empty() {
            true => format!("In the end, every {} is {target}.\n", unit.one),
            false => {
                format!("{} chance that every {} is {target} in the end.\n", words::chance(&answer.rate), unit.one)
            }
        };
    }
    let Some(gap) = &answer.gap else { return String::new() };
    let rate = match answer.rate.exact() {
        Some(rate) if rate.numer().bits() == 1 && rate.denom().bits() < 64 => {
            format!("1 {} in {}", unit.one, rate.denom())
        }
        _ => format!("in {} of {}", words::chance(&answer.rate), unit.many),
    };
    let bound = match (gap.max, gap.max_seen) {
        (Count::Finite(max), _) => format!("is never over {max}"),
        (_, Some(seen)) => format!("the longest seen is {seen}"),
        _ => "can be of any length".into(),
    };
    let [p50, p95, p99] = [gap.p50, gap.p95, gap.p99].map(words::count);
    let (mean, variance) = (unit.count(figures::amount(&gap.mean)), figures::amount(&gap.variance));
    format!(
        "{} {} comes {rate}.\n\
         The gap between one and the next averages {mean} (variance {variance}), and {bound}.\n\
         Half the gaps are at most {p50}; 95 in 100 at most {p95}; 99 in 100 at most {p99}.\n",
        words::long_run(answer),
        words::hits(answer, 1),
    )
}

fn formulas(answer: &Odds, spelling: Spelling) -> Passage {
    let Some(forms) = &answer.closed_forms else { return Passage::default() };
    let rows: Vec<(String, String, String)> = [("after(k) ", &forms.after), ("window(k)", &forms.window)]
        .into_iter()
        .flat_map(|(name, form)| {
            let names = std::iter::once(name).chain(std::iter::repeat("         "));
            names
                .zip(shown_cases(form, answer.context.question.exact, spelling))
                .map(|(name, (formula, range))| (name.into(), formula, range))
        })
        .collect();
    let widths = rows.iter().filter(|(_, _, range)| !range.is_empty()).map(|(_, formula, _)| formula.chars().count());
    let width = widths.filter(|width| *width <= 80).max().unwrap_or(0);
    let line = |(name, formula, range): &(String, String, String)| {
        let (sign, formula) = formula.strip_prefix("≈ ").map_or(('=', formula.as_str()), |rest| ('≈', rest));
        format!("{name} {sign} {formula:width$}   {range}").trim_end().to_owned() + "\n"
    };
    let block = |(name, form): (&str, &ClosedForm)| match shown_cases(form, answer.context.question.exact, spelling) {
        cases if cases == form.cases => {
            Block::Equation { text: format!("{name}(k) = {}", form.text), latex: super::latex_line(name, form) }
        }
        cases => {
            let cases: Vec<String> = cases.iter().map(|(formula, range)| format!("{formula}   {range}")).collect();
            Block::Words { text: format!("{name}(k) is {}", cases.join("\n  ").trim_end()) }
        }
    };
    let blocks = [("after", &forms.after), ("window", &forms.window)].map(block);
    Passage::drawn(rows.iter().map(line).collect(), blocks.into())
}

/// The cases, or if they are too long to read, what kind they are.
fn shown_cases(form: &ClosedForm, in_full: bool, spelling: Spelling) -> Vec<(String, String)> {
    let is_readable = |cases: &[(String, String)]| {
        let longest = if form.is_listing { LONGEST_FORMULA / 2 } else { LONGEST_FORMULA };
        cases.len() <= MOST_CASES && cases.iter().all(|(formula, _)| formula.chars().count() <= longest)
    };
    if in_full || is_readable(&form.cases) {
        return form.cases.clone();
    }
    let (degree, last) = (form.denominator.len() - 1, &form.cases[form.cases.len() - 1..]);
    let kind = match (degree, form.is_listing) {
        (0, true) => format!("a table of {} values", form.numerator.len()),
        (0, false) => format!("{} long polynomials in k", form.cases.len() - 1),
        (_, true) => format!("a recurrence of order {degree}"),
        (_, false) if is_readable(last) && !last[0].1.contains('m') => "a table of the first values".into(),
        (_, false) => format!("a long sum of powers, from a recurrence of order {degree}"),
    };
    let shows_last = degree == 0 || form.has_tail || kind.starts_with("a table");
    std::iter::once((kind + &remedy::spell(" (‹exact› prints it)", spelling), String::new()))
        .chain(last.iter().filter(|_| shows_last).cloned())
        .collect()
}

fn extremes(answer: &Odds) -> String {
    let (target, mut text) = (words::target(answer), String::new());
    if let Some(gap) = &answer.gap {
        if let (Count::Finite(max), Some(witness)) = (gap.max, &gap.witness) {
            let _ = writeln!(text, "The longest gap is {max}, as in: {}", printable(&spell(witness)));
        }
        match gap.max_ever {
            same if same == gap.max => {}
            Count::Finite(ever) => drop(writeln!(text, "Early in a game, {ever} misses in a row can happen.")),
            _ => text += "Early in a game, or in some games, a drought has no upper bound.\n",
        }
    }
    let late = if answer.streak.max == answer.streak.max_ever { "" } else { " in the long run" };
    match (answer.streak.max, answer.streak.max_seen) {
        (Count::Finite(max @ 1..), _) => drop(writeln!(text, "The longest streak of {target} is {max}{late}.")),
        (_, Some(seen @ 1..)) => drop(writeln!(text, "The longest streak of {target} seen is {seen}.")),
        _ => {}
    }
    match answer.streak.max_ever {
        same if same == answer.streak.max => {}
        Count::Finite(ever) => drop(writeln!(text, "Early in a game, a streak of {ever} can happen.")),
        _ => text += "Early in a game, a streak has no upper bound.\n",
    }
    let shares = answer.shares.as_deref().unwrap_or_default();
    if (3..=MOST_SHARES).contains(&shares.len())
        && answer.context.is_solved
        && shares.iter().any(|(_, share)| *share != shares[0].1)
    {
        let listed: Vec<String> =
            shares.iter().map(|(name, share)| format!("{} {}", printable(name), figures::chance(share))).collect();
        let _ = writeln!(text, "Shares: {}.", listed.join(", "));
    }
    text
}

/// Neighbouring gaps share a row where there are too many. The last row holds all that is left.
fn histogram(gap: &Gap) -> String {
    let chances: Vec<f64> = gap.distribution.iter().map(Number::approx).collect();
    let listed: f64 = chances.iter().sum();
    // A thousand gaps of a very rare hit would show only a flat sliver.
    if listed < 0.5 {
        return String::new();
    }
    let span = chances.len().div_ceil(HISTOGRAM_ROWS);
    let span = if chances.len() <= HISTOGRAM_ROWS * 3 / 2 { 1 } else { span };
    let label = |first: usize, count: usize| {
        if count == 1 { first.to_string() } else { format!("{first}-{}", first + count - 1) }
    };
    let mut rows: Vec<(String, f64)> = chances
        .chunks(span)
        .enumerate()
        .map(|(row, part)| (label(row * span, part.len()), part.iter().sum()))
        .collect();
    let highest = rows.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    if gap.max != Count::Finite(chances.len() as u64 - 1) {
        rows.push((format!("{}+", chances.len()), (1.0 - listed).max(0.0)));
    }
    let mut table = FigureTable::new(0, ["gap", "chance"]);
    for (label, chance) in rows.iter() {
        table.push([label.clone(), format!("{:.1}%", 100.0 * chance)]);
    }
    let bars = std::iter::once(String::new()).chain(rows.iter().map(|(_, chance)| bar((chance / highest).min(1.0))));
    table.text().lines().zip(bars).map(|(line, bar)| format!("{line} {bar}").trim_end().to_owned() + "\n").collect()
}

fn bar(share: f64) -> String {
    let eighths = (share * (8 * BAR_WIDTH) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
