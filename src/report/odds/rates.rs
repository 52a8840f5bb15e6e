//! Every symbol's long-run rate, as a studio publishes it.

use serde_json::{Map, Value, json};

use super::words;
use crate::Number;
use crate::exact::{Method, WideFloat};
use crate::odds::{Odds, Rates};
use crate::report::document::Passage;
use crate::report::figures;
use crate::report::number::shortened;
use crate::report::table::{FigureTable, printable};

/// An item or a group of them.
struct RateLine<'a> {
    name: &'a str,
    rate: &'a Number,
    quantity: Option<&'a Number>,
    base: Option<&'a Number>,
}

pub(super) fn sections(answer: &Odds) -> Vec<Passage> {
    let sums = (0..answer.rates.sums.len()).map(|column| sums(answer, column, false).into());
    [sentence(answer).into(), items(answer, false).into()].into_iter().chain(sums).collect()
}

/// The sums if they were asked for, and otherwise the items. `for_data` is for a spreadsheet, which wants every digit.
pub(super) fn table(answer: &Odds, for_data: bool) -> FigureTable {
    if answer.context.question.by.is_some() { sums(answer, 0, for_data) } else { items(answer, for_data) }
}

pub(super) fn add_json(object: &mut Value, answer: &Odds) {
    let Rates { quantities, base, sums } = &answer.rates;
    let number = |value: &Number| shortened(value, answer.context.question.exact);
    for (key, numbers) in [("quantities", quantities), ("base", base)] {
        let names = answer.shares.iter().flatten().map(|(name, _)| name.clone());
        if let Some(numbers) = numbers {
            object[key] = Map::from_iter(names.zip(numbers.iter().map(number))).into();
        }
    }
    for (heading, groups) in sums {
        for group in groups {
            let sum = &mut object["sums"][heading][&group.name];
            *sum = json!({"chance": number(&group.chance)});
            group.quantity.iter().for_each(|quantity| sum["quantity"] = number(quantity));
        }
    }
}

/// The commonest symbol and the rarest.
fn sentence(answer: &Odds) -> String {
    let (shares, unit) = (answer.shares.as_deref().unwrap_or_default(), &answer.context.unit.many);
    let by_rate = |one: &&(String, Number), other: &&(String, Number)| one.1.approx().total_cmp(&other.1.approx());
    let Some((most, least)) = shares.iter().max_by(by_rate).zip(shares.iter().min_by(by_rate)) else {
        return String::new();
    };
    let said = |(name, rate): &(String, Number)| format!("{} for {}", figures::chance(rate), printable(name));
    match most.1 == least.1 {
        true => format!("{} each comes in {} of {unit}.\n", words::long_run(answer), words::chance(&most.1)),
        false => {
            format!("{} the share of {unit} runs from {} to {}.\n", words::long_run(answer), said(least), said(most))
        }
    }
}

fn items(answer: &Odds, for_data: bool) -> FigureTable {
    let Rates { quantities, base, .. } = &answer.rates;
    let lines = answer.shares.iter().flatten().enumerate().map(|(place, (name, rate))| {
        let [quantity, base] = [quantities, base].map(|all| all.as_ref().map(|all| &all[place]));
        RateLine { name, rate, quantity, base }
    });
    of_lines("symbol", &Vec::from_iter(lines), answer, for_data)
}

fn sums(answer: &Odds, column: usize, for_data: bool) -> FigureTable {
    let (heading, groups) = &answer.rates.sums[column];
    let lines = groups.iter().map(|own| RateLine {
        name: &own.name,
        rate: &own.chance,
        quantity: own.quantity.as_ref(),
        base: None,
    });
    of_lines(heading, &Vec::from_iter(lines), answer, for_data)
}

fn of_lines(heading: &str, lines: &[RateLine], answer: &Odds, for_data: bool) -> FigureTable {
    let in_full = answer.context.question.exact;
    let quantity = lines.iter().any(|line| line.quantity.is_some()).then_some(if for_data {
        "mean_quantity"
    } else {
        "mean quantity"
    });
    let base = lines.iter().any(|line| line.base.is_some()).then_some(if for_data { "base" } else { "base rate" });
    let header = match for_data {
        true => [Some(heading), Some("rate"), Some("one_in"), Some("exact"), Some("method"), quantity, base],
        false => [Some(heading), base, Some("rate"), Some("1 in"), quantity, in_full.then_some("exactly"), None],
    };
    let mut table = FigureTable::new(1, header.into_iter().flatten());
    for &RateLine { name, rate, quantity, base } in lines {
        let one_in = Some(rate.wide()).filter(|rate| !rate.is_zero()).map(|rate| WideFloat::ONE / rate);
        let (name, exactly) = (Some(name.to_owned()), Some(figures::certainty(rate, in_full)));
        let cells = if for_data {
            let one_in = Some(one_in.map_or("inf".into(), |deals| figures::significant(deals, 15)));
            let method = Some(rate.method().to_string());
            [
                name,
                Some(figures::data(rate)),
                one_in,
                exactly,
                method,
                quantity.map(figures::data),
                base.map(figures::data),
            ]
        } else {
            let one_in = Some(one_in.map_or("-".into(), |deals| in_words(deals, rate)));
            [
                name,
                base.map(figures::chance),
                Some(figures::chance(rate)),
                one_in,
                quantity.map(figures::amount),
                exactly,
                None,
            ]
        };
        table.push(cells.into_iter().flatten());
    }
    table
}

fn in_words(deals: WideFloat, rate: &Number) -> String {
    match rate.method() {
        Method::Simulated => format!("≈{}", figures::significant(deals, 3)),
        _ => figures::significant(deals, 5),
    }
}
