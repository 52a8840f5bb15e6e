//! A chain that was counted from a log.

use serde_json::{Value, json};

use crate::evidence::fit::{Estimate, FittedChain};
use crate::remedy::Spelling;
use crate::report::Page;
use crate::report::document::Passage;
use crate::report::figures::short;
use crate::report::table::{FigureTable, printable};

/// With more states than this, the text leaves out the steps that were never seen, and shows only so many rows.
const MOST_STATES_IN_FULL: usize = 6;
const MOST_ROWS: usize = 100;

pub(crate) struct FittedChainPage {
    pub source: String,
    pub fitted: FittedChain,
    /// The chain as a file, if that was asked for.
    pub file: Option<String>,
}

fn percent(share: f64) -> String {
    format!("{}%", short(100.0 * share, 3))
}

fn interval(estimate: &Estimate) -> String {
    format!("{} to {}", percent(estimate.low), percent(estimate.high))
}

impl FittedChainPage {
    fn lead(&self) -> String {
        let FittedChain { names, long_run, steps, counts, matrix, .. } = &self.fitted;
        if let Some((name, most)) =
            names.iter().zip(long_run.iter().flatten()).max_by(|one, other| one.1.approx.total_cmp(&other.1.approx))
        {
            let is_tied = long_run.iter().flatten().filter(|own| own.approx > most.approx - 1e-9).count() > 1;
            let rank = if is_tied { "as common as any state" } else { "the commonest state" };
            return format!(
                "By the {steps} steps in this log, {name} is {rank} in the long run, at about {} ({}).",
                percent(most.approx),
                interval(most)
            );
        }
        let pairs = (0..names.len()).flat_map(|from| (0..names.len()).map(move |to| (from, to)));
        let (from, to) = pairs.max_by_key(|&(from, to)| counts[from][to]).unwrap_or_default();
        let chance = matrix[from].as_ref().map_or(String::new(), |row| {
            format!(", with a chance of about {} ({})", percent(row[to].approx), interval(&row[to]))
        });
        format!("Of the {steps} steps in this log, the commonest is from {} to {}{chance}.", names[from], names[to])
    }

    fn steps(&self, for_data: bool, most_rows: usize) -> FigureTable {
        let FittedChain { names, counts, matrix, .. } = &self.fitted;
        let header: &[&str] = if for_data {
            &["from", "to", "count", "chance", "low", "high"]
        } else {
            &["from", "to", "seen", "chance", "95% interval"]
        };
        let (mut table, mut rows) = (FigureTable::new(2, header.iter().copied()), Vec::new());
        for (from, row) in matrix.iter().enumerate() {
            let Some(row) = row else {
                rows.push(
                    [&*names[from], "", "0", if for_data { "" } else { "unknown" }, "", ""].map(String::from).to_vec(),
                );
                continue;
            };
            for (to, estimate) in row
                .iter()
                .enumerate()
                .filter(|(_, own)| own.approx > 0.0 || for_data || names.len() <= MOST_STATES_IN_FULL)
            {
                let figures = match for_data {
                    true => [estimate.approx, estimate.low, estimate.high].map(|share| share.to_string()).to_vec(),
                    false => vec![percent(estimate.approx), interval(estimate)],
                };
                rows.push(
                    [vec![names[from].clone(), names[to].clone(), counts[from][to].to_string()], figures].concat(),
                );
            }
        }
        rows.into_iter().take(most_rows).for_each(|row| table.push(row));
        table
    }

    fn orders(&self) -> Passage {
        let mut table = FigureTable::new(1, ["order", "log-likelihood", "BIC", "p against the order below"]);
        for own in &self.fitted.orders {
            let p_value = own.p_value.map_or("-".into(), |p_value| short(p_value.max(1e-300), 2));
            table.push([
                own.order.to_string(),
                format!("{:.1}", own.log_likelihood),
                format!("{:.1}", own.bic),
                p_value,
            ]);
        }
        let meaning = match self.fitted.order() {
            0 => "no deal depends on those before it".into(),
            1 => "each deal depends on just the one before it".into(),
            order => format!("each deal depends on the {order} before it, which the chain above leaves out"),
        };
        Passage::from(format!("Order {} has the least BIC: {meaning}.\n", self.fitted.order())) + table
    }
}

impl Page for FittedChainPage {
    fn json(&self, _: Spelling) -> Value {
        let FittedChain { names, counts, matrix, long_run, steps, games, orders, .. } = &self.fitted;
        let unknown = json!(vec![json!({"approx": null, "low": 0.0, "high": 1.0}); names.len()]);
        let matrix = Value::from_iter(matrix.iter().map(|row| row.as_ref().map_or(unknown.clone(), |row| json!(row))));
        let mut object = json!({
            "method": "estimated", "names": names, "steps": steps, "games": games, "order": self.fitted.order(), "counts": counts, "matrix": matrix,
        });
        long_run.iter().for_each(|shares| object["long_run"] = json!(shares));
        if !orders.is_empty() {
            object["orders"] = json!(orders);
        }
        object
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let FittedChain { names, long_run, steps, games, orders, counts, .. } = &self.fitted;
        let games = if *games > 1 { format!(" in {games} games") } else { String::new() };
        let title = format!("{} · {} states · {steps} steps{games} · estimated", self.source, names.len());
        let mut sections = vec![(printable(&self.lead()) + "\n").into(), self.steps(false, MOST_ROWS).into()];
        if counts.iter().flatten().filter(|&&count| count > 0).count() > MOST_ROWS {
            sections.push(crate::remedy::spell("… and more; ‹csv› or ‹json› gives them all\n", spelling).into());
        }
        if let Some(shares) = long_run {
            let mut table = FigureTable::new(1, ["state", "long run", "95% interval"]);
            names
                .iter()
                .zip(shares)
                .take(MOST_ROWS)
                .for_each(|(name, share)| table.push([name.clone(), percent(share.approx), interval(share)]));
            sections.push(table.into());
        }
        sections.extend((!orders.is_empty()).then(|| self.orders()));
        Passage::answer(Some(&title), sections)
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        self.steps(for_data, usize::MAX)
    }

    fn notes(&self) -> Vec<String> {
        let untested = self.fitted.orders.is_empty().then_some(
            "Each deal is taken to depend on just the one before it. With a log of deals, ‹order=0..2› tests that.",
        );
        let saved = self.file.as_ref().map(
            |_| "The saved chain has no intervals, so what is exact for it is only an estimate for the log's source.",
        );
        self.fitted.notes.iter().cloned().chain(untested.into_iter().chain(saved).map(String::from)).collect()
    }

    fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }
}
