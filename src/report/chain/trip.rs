//! How long arriving takes, and what it costs.

use serde_json::{Value, json};

use crate::Number;
use crate::exact::Method;
use crate::odds::{Cost, Count, Deadlines, Part, Reading, Time};
use crate::randomiser::Unit;
use crate::report::document::Passage;
use crate::report::number::shortened;
use crate::report::odds::words;
use crate::report::sentences::{self, Goal};
use crate::report::table::{FigureTable, printable};
use crate::report::{figures, time};

/// Every cost has a median, p90 and p99, which come before the quantiles that were asked for.
const USUAL_QUANTILES: usize = 3;

/// What is known of the run to the target, beyond its chance and its mean.
#[derive(Default)]
pub(crate) struct TripReport {
    pub deadlines: Deadlines,
    /// `None` if it was not asked for by name, and is costly.
    pub time: Option<Time>,
    /// With its name.
    pub cost: Option<(String, Cost)>,
    pub in_full: bool,
}

impl TripReport {
    /// Whether it is the question, so that the tables of states are not.
    pub(super) fn is_asked(&self) -> bool {
        self.deadlines.is_asked() || self.cost.is_some()
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let of_cost = self.cost.iter().filter_map(|(_, cost)| cost.spread.as_ref().err());
        let is_lacking = self.time.as_ref().is_some_and(|time| time.p99 == Count::Unknown);
        let of_steps = is_lacking.then(|| "some quantiles of the steps are too far off to count".into());
        of_cost.map(|reason| format!("the cost's quantiles are left out, because {reason}")).chain(of_steps)
    }

    /// The fields that it adds to `reach`.
    pub(super) fn json(&self) -> Vec<(&'static str, Value)> {
        let mut fields = match &self.time {
            Some(steps) => vec![("time", time::json(json!({}), steps, self.in_full))],
            None => vec![("omitted", json!(["time"]))],
        };
        fields.extend(self.cost.as_ref().map(|(_, cost)| ("cost", self.cost_json(cost))));
        fields
    }

    fn cost_json(&self, cost: &Cost) -> Value {
        let number = |value: Option<&Number>| value.map_or(Value::Null, |value| shortened(value, self.in_full));
        let moments = cost.moments.as_ref();
        let mut object =
            json!({"mean": number(moments.map(|both| &both.0)), "variance": number(moments.map(|both| &both.1))});
        let Ok(spread) = &cost.spread else { return object };
        let (usual, asked) = spread.quantiles.split_at(USUAL_QUANTILES);
        for (level, amount) in usual {
            object[format!("p{level}")] = number(amount.as_ref());
        }
        let budgets = spread.budgets.iter();
        object["budget"] = budgets
            .map(|(amount, chance)| json!({"amount": Number::Exact(amount.exact()), "chance": number(Some(chance))}))
            .collect();
        if !asked.is_empty() {
            let sure = asked.iter().map(
                |(level, amount)| json!({"chance": Number::Exact(level.exactly()), "amount": number(amount.as_ref())}),
            );
            object["sure"] = sure.collect();
        }
        object
    }

    pub(super) fn sections(&self, goal: &Goal, unit: &Unit) -> Vec<Passage> {
        let cost = self.cost.iter().map(|(name, cost)| cost_text(cost, &printable(name), goal));
        let steps = self.time.iter().map(|steps| sentences::about(steps, goal, unit, None));
        let mut sections = Vec::from_iter(cost.map(Passage::from).chain(steps));
        let has_budget = |(_, cost): &(_, Cost)| cost.spread.as_ref().is_ok_and(|spread| !spread.budgets.is_empty());
        if !self.deadlines.within.is_empty() && !self.cost.iter().any(has_budget) {
            sections.reverse();
        }
        sections.into_iter().chain(self.in_full.then(|| time::fractions(self.figures()).into())).collect()
    }

    pub(super) fn latex(&self) -> String {
        time::figures_in_latex(self.figures().into_iter().filter(|_| self.is_asked()), self.in_full)
    }

    /// Its own figures, and then any `others` that were asked for.
    pub(super) fn table(&self, others: Vec<time::NamedFigure>, for_data: bool) -> FigureTable {
        time::figure_table(self.figures().into_iter().chain(others), Method::Exact, for_data, self.in_full)
    }

    fn figures(&self) -> Vec<time::NamedFigure> {
        let mut rows = Vec::new();
        if let Some((_, cost)) = &self.cost {
            let amount =
                |value: Option<&Number>| value.cloned().map_or(Reading::Count(Count::Unbounded), Reading::Number);
            rows.push(("cost.mean".into(), false, amount(cost.moments.as_ref().map(|both| &both.0))));
            rows.push(("cost.variance".into(), false, amount(cost.moments.as_ref().map(|both| &both.1))));
            if let Ok(spread) = &cost.spread {
                rows.extend(
                    spread
                        .quantiles
                        .iter()
                        .map(|(level, value)| (format!("cost.p{level}"), false, amount(value.as_ref()))),
                );
                rows.extend(
                    spread
                        .budgets
                        .iter()
                        .map(|(budget, chance)| (format!("cost.budget({budget})"), true, amount(Some(chance)))),
                );
            }
        }
        if let Some(steps) = &self.time {
            let row = |part: Part| (format!("time.{part}"), part.is_chance(), part.read(steps));
            rows.extend(Part::all(&self.deadlines).into_iter().map(row));
        }
        rows
    }
}

fn cost_text(cost: &Cost, name: &str, Goal { doing, to_do, .. }: &Goal) -> String {
    let mean = match &cost.moments {
        Some((mean, variance)) => {
            format!("To {to_do}, the cost in {name} is {}\n", time::mean_and_spread(mean, variance))
        }
        None => format!("{} chance of {doing} at all, so the average cost is infinite.\n", words::chance(&cost.ever)),
    };
    let Ok(spread) = &cost.spread else { return mean };
    let (usual, asked) = spread.quantiles.split_at(USUAL_QUANTILES);
    let budgets = spread.budgets.iter().map(|(amount, chance)| {
        format!("{} chance of {doing} for no more than {amount} {name}.\n", words::chance(chance))
    });
    let sure = asked.iter().map(|(level, amount)| match amount {
        Some(amount) => format!("It takes {} {name} to be {level}% sure of {doing}.\n", figures::marked(amount)),
        None => format!("No budget is enough to be {level}% sure of {doing}.\n"),
    });
    let quantiles = sentences::quantiles([0, 1, 2].map(|place| usual[place].1.as_ref().map(figures::marked)));
    budgets.chain(sure).chain([mean, quantiles]).collect()
}
