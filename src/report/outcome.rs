//! What a whole game returns, in words, as a histogram and as JSON.

use serde_json::{Map, Value, json};

use super::document::Passage;
use super::figures::{self, short};
use super::number::shortened;
use super::odds::words;
use super::table::{FigureTable, printable};
use super::{Page, ReportError, time};
use crate::Number;
use crate::exact::Method;
use crate::odds::{Amount, Amounts, Bar, Field, GameOutcome, Level, Reading};
use crate::randomiser::WHOLE_RESULT;
use crate::remedy::Spelling;

/// The most values that the text lists for a field that is not a number.
const MOST_LISTED: usize = 20;
/// The characters in the longest bar.
const BAR_LENGTH: f64 = 40.0;

impl Page for GameOutcome {
    fn json(&self, _: Spelling) -> Value {
        let fields = Map::from_iter(self.fields.iter().map(|field| (field.name.clone(), self.field_json(field))));
        let mut object =
            json!({"model": self.game, "method": self.method(), "ends": self.number(&self.ends), "fields": fields});
        let extras = [("games", json!(self.games)), ("confirmed", json!(self.confirmed))];
        for (key, value) in extras.into_iter().filter(|(_, value)| !value.is_null()) {
            object[key] = value;
        }
        if !self.assumptions.is_empty() {
            object["assumptions"] = json!(self.assumptions);
        }
        object
    }

    fn text(&self, _: Spelling) -> Passage {
        let method = self
            .games
            .map_or(self.method().to_string(), |games| format!("simulated, {games} games, with 95% intervals"));
        let ends = (!self.always_ends()).then(|| {
            let rest = "Each chance below is out of all games, and any mean or quantile is of those that return.";
            Passage::from(format!(
                "It returns with chance {}, and otherwise goes on for ever.\n{rest}\n",
                self.chance(&self.ends)
            ))
        });
        let fields = self.fields.iter().map(|field| self.section(field));
        Passage::answer(Some(&format!("{} · {method}", self.game)), ends.into_iter().chain(fields))
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        time::figure_table(self.rows(), self.method(), for_data, self.question.exact)
    }

    fn latex(&self) -> Result<String, ReportError> {
        Ok(time::figures_in_latex(self.rows(), self.question.exact))
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn beside_table(&self) -> Option<String> {
        (self.method() != Method::Exact).then(|| format!("these figures are {}, not exact", self.method()))
    }

    fn is_met(&self) -> bool {
        self.confirmed != Some(false)
    }
}

fn summary(amounts: &Amounts) -> [(&'static str, &Option<Number>); 4] {
    [("mean", &amounts.mean), ("variance", &amounts.variance), ("min", &amounts.min), ("max", &amounts.max)]
}

impl GameOutcome {
    fn rows(&self) -> Vec<time::NamedFigure> {
        let mut rows = vec![("outcome.ends".to_owned(), true, Reading::Number(self.ends.clone()))];
        for field in &self.fields {
            let owner = if self.is_plain() { "outcome".into() } else { format!("outcome[{}]", field.name) };
            let mut add = |name: String, is_chance, value: Option<&Number>| {
                rows.extend(value.map(|value| (format!("{owner}.{name}"), is_chance, Reading::Number(value.clone()))));
            };
            if let Some(amounts) = &field.amounts {
                summary(amounts).into_iter().for_each(|(name, value)| add(name.into(), false, value.as_ref()));
                amounts.quantiles.iter().for_each(|(level, amount)| add(format!("p{level}"), false, amount.as_ref()));
                for (name, list) in [("at_least", &amounts.at_least), ("at_most", &amounts.at_most)] {
                    list.iter().for_each(|(amount, chance)| add(format!("{name}({amount})"), true, Some(chance)));
                }
            }
            field.chances.iter().for_each(|row| add(format!("chance({})", row.value), true, Some(&row.chance)));
        }
        rows
    }

    fn is_plain(&self) -> bool {
        matches!(&self.fields[..], [only] if only.name == WHOLE_RESULT)
    }

    fn number(&self, value: &Number) -> Value {
        shortened(value, self.question.exact)
    }

    /// The quantiles that every number has, and then those that were asked for.
    fn quantiles<'a>(&self, amounts: &'a Amounts) -> [&'a [(Level, Option<Number>)]; 2] {
        amounts.quantiles.split_at(amounts.quantiles.len() - self.question.sure.len()).into()
    }

    fn field_json(&self, field: &Field) -> Value {
        let chances = Map::from_iter(field.chances.iter().map(|row| (row.value.clone(), self.number(&row.chance))));
        let Some(amounts) = &field.amounts else { return json!({"chances": chances, "complete": field.is_complete}) };
        let number = |value: &Option<Number>| value.as_ref().map_or(Value::Null, |value| self.number(value));
        let [usual, sure] = self.quantiles(amounts);
        let mut object = Map::from_iter(summary(amounts).map(|(name, value)| (name.into(), number(value))));
        object.extend(usual.iter().map(|(level, amount)| (format!("p{level}"), number(amount))));

        let rows = |rows: &[(Amount, Number)]| {
            Vec::from_iter(rows.iter().map(
                |(amount, chance)| json!({"amount": Number::Exact(amount.exact()), "chance": self.number(chance)}),
            ))
        };
        let sure = sure
            .iter()
            .map(|(level, amount)| json!({"chance": Number::Exact(level.exactly()), "amount": number(amount)}));
        let lists =
            [("at_least", rows(&amounts.at_least)), ("at_most", rows(&amounts.at_most)), ("sure", sure.collect())];
        object.extend(
            lists.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(name, rows)| (name.into(), rows.into())),
        );
        object.extend([("chances".into(), chances.into()), ("complete".into(), field.is_complete.into())]);
        object.into()
    }

    fn chance(&self, value: &Number) -> String {
        self.in_full(words::chance(value), value)
    }

    /// With the fraction beside it, however long, if every fraction is wanted.
    fn in_full(&self, shown: String, value: &Number) -> String {
        match value.exact() {
            Some(exact) if self.question.exact && !exact.is_integer() && !shown.contains('/') => {
                format!("{shown} ({exact})")
            }
            _ => shown,
        }
    }

    fn section(&self, field: &Field) -> Passage {
        let subject = match &field.name {
            _ if self.is_plain() => "the result".into(),
            name if name.bytes().all(|byte| byte.is_ascii_digit()) => format!("result[{name}]"),
            name => printable(name),
        };
        let opening = if self.is_plain() { "The result" } else { &subject };
        let Some(amounts) = &field.amounts else { return self.values(opening, field) };
        let mut lines = Vec::new();
        for (way, list) in [("at least", &amounts.at_least), ("at most", &amounts.at_most)] {
            lines.extend(
                list.iter().map(|(amount, chance)| {
                    format!("{} chance that {subject} is {way} {amount}.\n", self.chance(chance))
                }),
            );
        }
        let [usual, sure] = self.quantiles(amounts);
        lines.extend(sure.iter().map(|(level, amount)| match amount {
            Some(amount) => {
                let opening = if self.always_ends() { "You" } else { "If it returns, you" };
                format!("{opening} can be {level}% sure that {subject} is at most {}.\n", figures::marked(amount))
            }
            None => format!("No amount is known that {subject} is {level}% sure to stay within.\n"),
        }));
        if amounts.is_truth || field.is_complete && field.chances.len() == 1 {
            return Passage::from(lines.concat()) + self.values(opening, field);
        }

        lines.extend(amounts.mean.as_ref().map(|mean| match &amounts.variance {
            Some(variance) => format!("{opening} is {}\n", time::mean_and_spread(mean, variance)),
            None => format!("{opening} is {} on average.\n", words::amount(mean)),
        }));
        let in_full = [("mean", &amounts.mean), ("variance", &amounts.variance)]
            .map(|(name, value)| Some((name, value.as_ref()?.exact()?)));
        lines.extend(
            in_full
                .into_iter()
                .flatten()
                .filter(|_| self.question.exact)
                .map(|(name, value)| format!("Its {name} is {value}.\n")),
        );
        let at_most = |(level, amount): &(Level, Option<Number>)| {
            Some(format!("at most {} in {level}%", figures::marked(amount.as_ref()?)))
        };
        let is_proved = amounts.mean.as_ref().is_some_and(|mean| mean.method() != Method::Simulated);
        let quantiles = Vec::from_iter(usual.iter().filter_map(at_most)).join("; ").replacen('%', "% of games", 1);
        lines.push(format!("{} is {quantiles}.\n", if amounts.mean.is_some() { "It" } else { opening }));
        lines.extend(is_proved.then(
            || match [&amounts.min, &amounts.max].map(|end| end.as_ref().map(figures::marked)) {
                [Some(min), Some(max)] => format!("It runs from {min} to {max}.\n"),
                [Some(min), None] => format!("It is never below {min}, and has no upper bound.\n"),
                [None, Some(max)] => format!("It is never above {max}, and has no lower bound.\n"),
                [None, None] => "It has no bound on either side.\n".into(),
            },
        ));
        let bar = |value, chance: f64| (value, format!("{:.2}%", 100.0 * chance), chance);
        let bars = match field.is_complete && field.chances.len() < amounts.histogram.len() {
            true => Vec::from_iter(field.chances.iter().map(|row| bar(row.value.clone(), row.chance.approx()))),
            false => Vec::from_iter(amounts.histogram.iter().map(|own| bar(span(own), own.chance))),
        };
        Passage::of_sections([lines.concat().into(), histogram(bars)])
    }

    /// A field as its likeliest values.
    fn values(&self, opening: &str, field: &Field) -> Passage {
        let mut rows = Vec::from_iter(&field.chances);
        let is_truth = field.amounts.is_some();
        rows.sort_by_cached_key(|row| std::cmp::Reverse((is_truth && row.amount == Some(1.0), row.chance.wide())));
        let Some(first) = rows.first() else { return Passage::default() };
        let value = if first.amount.is_some() { first.value.clone() } else { format!("'{}'", printable(&first.value)) };
        let mut text = format!("{opening} is {value} with chance {}.\n", self.chance(&first.chance));
        if !is_truth && rows.iter().any(|row| row.amount.is_some()) {
            text += "It is not always a number, so it has no mean.\n";
        }
        let bars =
            rows.iter().take(MOST_LISTED).map(|row| (row.value.clone(), self.chance(&row.chance), row.chance.approx()));
        let rest = if rows.len() > MOST_LISTED {
            format!("These are the {MOST_LISTED} likeliest values.\n")
        } else {
            String::new()
        };
        Passage::of_sections([text.into(), histogram(bars.collect()) + rest])
    }
}

fn span(Bar { low, high, .. }: &Bar) -> String {
    let [low, high] = [low, high].map(|end| short(if end.abs() < 1e-9 * (high - low) { 0.0 } else { *end }, 10));
    if low == high { low } else { format!("{low} to {high}") }
}

/// Each row is a value, its chance as it is shown, and that chance.
fn histogram(rows: Vec<(String, String, f64)>) -> Passage {
    if rows.len() < 2 {
        return Passage::default();
    }
    let greatest = rows.iter().map(|row| row.2).fold(0.0, f64::max);
    let width = rows.iter().filter_map(|row| row.1.find('%')).max().unwrap_or(0);
    let mut table = FigureTable::new(3, ["value", "chance", ""]);
    for (value, shown, chance) in rows {
        let indent = " ".repeat(width - shown.find('%').unwrap_or(width));
        table.push([value, indent + &shown, "█".repeat((BAR_LENGTH * chance / greatest).round() as usize)]);
    }
    table.into()
}
