//! Makes a draft's rows into whole weights, and says what is wrong with one that doesn't sum to 1.

use dashu_int::UBig;

use super::draft::{ChainDraft, DraftStep, MOST_WORDS};
use super::entry::Written;
use super::rounding::{self, Repair};
use crate::chain::Chain;
use crate::exact::{DenseVector, Fraction, WideFloat, fraction, lcm, words};
use crate::formats::question::{Clarification, ask};
use crate::formats::{Assumption, ReadError, ReadOptions, names};
use crate::input::suggest::list;

pub(super) fn chain_of(draft: &mut ChainDraft, options: &ReadOptions) -> Result<Chain, ReadError> {
    sort(&mut draft.entries);
    let mut chain = Chain::with_capacity(draft.row_count(), draft.entries.len());
    let (mut empty, mut scaled, mut guesses) = (Vec::new(), Vec::new(), indexmap::IndexSet::new());
    let mut slips = Vec::new();
    let (mut row, mut room, mut faulty) = (Vec::new(), MOST_WORDS, None);
    for (state, entries) in rows(&draft.entries, draft.row_count()).enumerate() {
        let sum = weigh(entries, &mut row, &mut room)?;
        if options.normalise && (draft.choices.is_none() || !entries.is_empty()) {
            empty.extend(entries.is_empty().then(|| draft.row_name(state)));
            if !sum.is_one() && are_chances(entries) && repair(entries, &sum).is_none() {
                slips.push(format!("{} ({})", draft.origin(state), approximately(&sum)));
            }
        } else if !sum.is_one() {
            match repair(entries, &sum) {
                Some(Repair::Scale) => scaled.push(draft.row_name(state)),
                Some(Repair::Fractions(meant)) => {
                    let changed = entries.iter().zip(&meant).filter(|(entry, meant)| entry.value.fraction() != **meant);
                    guesses.extend(changed.map(|(entry, meant)| format!("{} as {meant}", decimal(&entry.value))));
                    let weights = DenseVector::from_fractions(&meant).numerators;
                    for (entry, weight) in row.iter_mut().zip(weights) {
                        entry.1 = weight;
                    }
                }
                None => {
                    faulty = Some((state, sum));
                    break;
                }
            }
        }
        chain.push_row(&mut row);
    }
    if let Some((state, sum)) = faulty {
        return Err(diagnose(draft, state, &sum, options));
    }
    let (guesses, empty, scaled) = (Vec::from_iter(guesses), list(&empty), list(&scaled));
    let is_turned = options.transpose || draft.is_by_columns || options.assumes(Assumption::ByRows);
    if !slips.is_empty() && !is_turned && columns_sum_to_one(draft) {
        let by_rows = Clarification::Assume(Assumption::ByRows).means("each row holds weights for a state's steps");
        let readings = [Clarification::Transpose.means("each column holds a state's chances"), by_rows];
        return Err(ask("its columns sum to 1, and its rows don't; which way do the steps lead?", readings));
    }
    let notes = [
        (!empty.is_empty()).then(|| format!("taken as absorbing, since nothing leaves them: {empty}")),
        (!slips.is_empty()).then(|| {
            format!("rows of chances that don't sum to 1 were rescaled; check them for a typing slip: {}", list(&slips))
        }),
        (!guesses.is_empty()).then(|| format!("to make rounded rows sum to 1, read {}", list(&guesses))),
        (!scaled.is_empty()).then(|| format!("rows that miss 1 only by rounding were divided by their sums: {scaled}")),
    ];
    draft.notes.extend(notes.into_iter().flatten());
    Ok(chain)
}

fn repair(row: &[DraftStep], sum: &Fraction) -> Option<Repair> {
    rounding::repair(&Vec::from_iter(row.iter().map(|entry| &entry.value)), sum)
}

/// Whether each column sums to 1, give or take its rounding. It leaves the draft transposed.
fn columns_sum_to_one(draft: &mut ChainDraft) -> bool {
    if draft.choices.is_some() {
        return false;
    }
    draft.transpose();
    sort(&mut draft.entries);
    rows(&draft.entries, draft.names.len()).all(|column| {
        weigh(column, &mut Vec::new(), &mut { MOST_WORDS })
            .is_ok_and(|sum| sum.is_one() || repair(column, &sum).is_some())
    })
}

/// Whether a row looks like chances, and not like counts or weights.
fn are_chances(entries: &[DraftStep]) -> bool {
    let order = |entry: &DraftStep| match &entry.value {
        Written::Short { top, bottom, .. } => top.cmp(bottom),
        Written::Long { parts, .. } => parts.0.cmp(&parts.1),
    };
    entries.iter().all(|entry| order(entry).is_le()) && entries.iter().any(|entry| order(entry).is_lt())
}

fn sort(entries: &mut [DraftStep]) {
    if !entries.is_sorted_by_key(|entry| entry.from) {
        entries.sort_by_key(|entry| entry.from);
    }
}

/// The entries of each state in turn, from sorted `entries`.
fn rows(mut entries: &[DraftStep], states: usize) -> impl Iterator<Item = &[DraftStep]> {
    (0..states).map(move |state| {
        let row;
        (row, entries) = entries.split_at(entries.iter().take_while(|entry| entry.from as usize == state).count());
        row
    })
}

/// Fills `row` with whole weights, and returns the entries' sum. `room` is in words.
fn weigh(entries: &[DraftStep], row: &mut Vec<(usize, UBig)>, room: &mut f64) -> Result<Fraction, ReadError> {
    row.clear();
    if let Some(common) = short_denominator(entries) {
        let mut sum = UBig::ZERO;
        for entry in entries {
            if let Written::Short { top, bottom, .. } = entry.value {
                let weight = u128::from(top) * u128::from(if bottom == common { 1 } else { common / bottom });
                sum += weight;
                row.push((entry.to as usize, weight.into()));
            }
        }
        return Ok(fraction(sum, common));
    }
    let mut common = UBig::ONE;
    for entry in entries {
        common = lcm(&common, &entry.value.parts().1);
        if words(&common) * entries.len() as f64 > *room {
            let cause = "over their rows' common denominators, the entries have more digits than can be held";
            return Err(ReadError::at(entry.line as usize, cause));
        }
    }
    *room -= words(&common) * entries.len() as f64;
    for entry in entries {
        let (top, bottom) = entry.value.parts();
        row.push((entry.to as usize, top * (&common / bottom)));
    }
    Ok(fraction(row.iter().map(|(_, weight)| weight).sum::<UBig>(), common))
}

/// The least common denominator, if it and every entry are single words.
fn short_denominator(entries: &[DraftStep]) -> Option<u64> {
    entries.iter().try_fold(1, |common: u64, entry| match entry.value {
        Written::Short { bottom, .. } if bottom == common => Some(common),
        Written::Short { bottom, .. } => common.checked_mul(bottom / num_integer::gcd(common, bottom)),
        Written::Long { .. } => None,
    })
}

/// Names the row of `state` with its sum, and the likeliest cure.
fn diagnose(draft: &mut ChainDraft, state: usize, sum: &Fraction, options: &ReadOptions) -> ReadError {
    let entries = rows(&draft.entries, draft.row_count()).nth(state).unwrap_or_default();
    let line = entries.first().map(|entry| entry.line as usize).or(draft.row_lines.get(state).copied());
    let (name, is_empty) = (draft.origin(state), entries.is_empty());
    let fault = match is_empty {
        true => format!("nothing leaves state {name}: its chances sum to 0, not 1"),
        false => format!("the chances from state {name} sum to {}, not 1", shown(sum, entries)),
    };
    let is_slip = are_chances(entries);
    let are_whole = draft.entries.iter().all(|entry| entry.value.fraction().is_int());
    let cure = match columns_sum_to_one(draft) {
        true if options.transpose => "The rows sum to 1 as they are written, so leave out ‹transpose›",
        true => "The columns sum to 1 instead; ‹transpose› reads each column as a state's steps",
        false if is_empty && draft.choices.is_some() => "Give the action its steps, or take it out",
        false if is_empty => "Give it a step to itself, or add ‹normalise› to make such states absorbing",
        false if are_whole => {
            "These look like counts; ‹normalise› divides each row by its sum, and if they were observed, ‹fit()› says how sure each chance is"
        }
        false if is_slip => "Look for a typing slip; only if these are weights, add ‹normalise› to rescale them",
        false => "Correct the row, or if these are weights, add ‹normalise› to divide each row by its sum",
    };
    let lookalikes =
        names::lookalikes(&draft.names).map_or(String::new(), |two| format!(". Note that {two} are two states"));
    let cause = format!("{fault}. {cure}{lookalikes}");
    line.map_or_else(|| ReadError::new(&cause), |line| ReadError::at(line, &cause))
}

/// A sum as a fraction, and as a decimal too if its entries were. A long one is rounded.
fn shown(sum: &Fraction, entries: &[DraftStep]) -> String {
    let exact = sum.to_string();
    if exact.len() > 40 {
        return format!("about {}", approximately(sum));
    }
    let approx = sum.to_f64().value();
    match entries.iter().any(|entry| entry.value.is_decimal()) && !sum.is_int() && approx != 1.0 {
        true => format!("{approx} ({exact})"),
        false => exact,
    }
}

/// Six figures of a sum, or its distance from 1 if they wouldn't show that.
fn approximately(sum: &Fraction) -> String {
    let scientific = |value: &Fraction| WideFloat::from_fraction(value).scientific();
    let ((miss, miss_power), (leading, power)) = (scientific(&(sum - Fraction::ONE)), scientific(sum));
    if miss_power < -4 {
        return format!("1 {} {:.3}e{miss_power}", if *sum > Fraction::ONE { '+' } else { '-' }, miss.abs());
    }
    let rounded = format!("{leading:.5}e{power}");
    rounded.parse::<f64>().ok().filter(|_| power.abs() < 10).map_or(rounded, |short| short.to_string())
}

fn decimal(value: &Written) -> String {
    let (top, bottom) = value.parts();
    match bottom.to_string().len() - 1 {
        places @ ..=24 => format!("{}.{:0places$}", &top / &bottom, &top % &bottom),
        _ => format!("{:e}", fraction(top, bottom).to_f64().value()),
    }
}
