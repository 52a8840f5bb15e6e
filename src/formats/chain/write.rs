//! Writes a chain for other programs. Names stay text in every format.

use std::io::{self, Write};

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::chain::{NamedChain, Prices};
use crate::exact::{Fraction, fraction};
use crate::formats::spreadsheet_text;

/// A CSV file of more states than this lists steps, since its matrix would be millions of zeros.
const WIDEST_MATRIX: usize = 1_000;

/// The words that PRISM or Storm keeps for itself. A label that is one gets an underscore after it.
const KEYWORDS: &str = "A C E F G I P R S U W X Pmax Pmin Rmax Rmin bool ceil clock const ctmc ctmdp double dtmc endinit \
    endinvariant endmodule endobservables endplayer endrewards endsystem false filter floor formula func global init int \
    invariant label lts ma max mdp min module nondeterministic observable observables of player pomdp popta prob \
    probabilistic pta rate rewards smg stochastic system true";

/// A format that a chain can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A matrix of fractions with names, or a list of steps past 1,000 states.
    Csv,
    /// Matrix Market, in whole weights that must be normalised when read.
    Mtx,
    /// PRISM's transitions, without labels.
    Tra,
    /// PRISM's labels, to go beside its transitions.
    Lab,
    /// Storm's direct encoding, with labels.
    Drn,
    /// A diagram for Graphviz.
    Dot,
}

impl NamedChain {
    /// Writes the chain exactly. Formats that number their states keep the names as labels or comments.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv if self.names.len() > WIDEST_MATRIX => self.write_steps(None, out),
            Format::Csv => self.write_matrix(out),
            Format::Mtx => self.write_market(out),
            Format::Tra => self.write_transitions(out),
            Format::Lab => self.write_labels(out),
            Format::Drn => self.write_drn(out),
            Format::Dot => self.write_dot(out),
        }
    }

    fn steps(&self) -> impl Iterator<Item = (usize, usize, Fraction)> {
        (0..self.chain.len()).flat_map(|from| self.chain.chances(from).map(move |(to, chance)| (from, to, chance)))
    }

    /// What [`Self::write`] writes. In CSV, any prices go in a column of the name `cost`.
    pub(crate) fn written(&self, format: Format, cost: Option<&str>) -> String {
        let mut bytes = Vec::new();
        match cost {
            Some(_) if format == Format::Csv => self.write_steps(cost, &mut bytes),
            _ => self.write(format, &mut bytes),
        }
        .expect("memory takes any write");
        String::from_utf8(bytes).expect("every format is text")
    }

    /// A CSV list of steps. Any prices go in a column of the name `cost`.
    fn write_steps(&self, cost: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        let (mut writer, name) = (csv::Writer::from_writer(out), |state: usize| spreadsheet_text(&self.names[state]));
        let Some((cost, Prices { steps, prices })) = cost.zip(self.prices.as_ref()) else {
            record(&mut writer, &["from", "to", "probability"])?;
            self.steps().try_for_each(|(from, to, chance)| {
                record(&mut writer, &[&name(from), &name(to), &chance.to_string()])
            })?;
            return writer.flush();
        };
        record(&mut writer, &["from", "to", "probability", &spreadsheet_text(cost)])?;
        for from in 0..steps.len() {
            for (step, weight) in steps.steps(from) {
                let chance = fraction(weight.clone(), steps.total(from).clone()).to_string();
                record(&mut writer, &[&name(from), &name(step.next), &chance, &prices[step.kind].to_string()])?;
            }
        }
        writer.flush()
    }

    fn write_matrix(&self, out: &mut dyn Write) -> io::Result<()> {
        let names: Vec<String> = self.names.iter().map(|name| spreadsheet_text(name).into_owned()).collect();
        let mut writer = csv::Writer::from_writer(out);
        record(&mut writer, &Vec::from_iter(std::iter::once("").chain(names.iter().map(String::as_str))))?;
        for (from, name) in names.iter().enumerate() {
            let chances: Vec<_> = self.chain.chances(from).map(|(to, chance)| (to, chance.to_string())).collect();
            let mut cells = vec!["0"; names.len() + 1];
            cells[0] = name;
            for (to, chance) in chances.iter() {
                cells[to + 1] = chance;
            }
            record(&mut writer, &cells)?;
        }
        writer.flush()
    }

    fn write_market(&self, out: &mut dyn Write) -> io::Result<()> {
        let size = self.chain.len();
        let fits_word = (0..size).all(|state| i64::try_from(self.chain.total(state)).is_ok());
        writeln!(out, "%%MatrixMarket matrix coordinate {} general", if fits_word { "integer" } else { "real" })?;
        writeln!(out, "% Whole weights: divide each row by its sum.")?;
        if !self.is_numbered() {
            (1..).zip(&self.names).try_for_each(|(number, name)| writeln!(out, "% {number}: {}", one_line(name)))?;
        }
        writeln!(out, "{size} {size} {}", self.chain.step_count())?;
        for from in 0..size {
            self.chain
                .row(from)
                .iter()
                .try_for_each(|(to, weight)| writeln!(out, "{} {} {weight}", from + 1, to + 1))?;
        }
        Ok(())
    }

    fn write_transitions(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.chain.len(), self.chain.step_count())?;
        self.steps().try_for_each(|(from, to, chance)| writeln!(out, "{from} {to} {chance}"))
    }

    fn write_labels(&self, out: &mut dyn Write) -> io::Result<()> {
        let (labels, of_state) = self.identifiers();
        let declared: Vec<String> =
            labels.iter().enumerate().map(|(number, label)| format!("{number}=\"{label}\"")).collect();
        writeln!(out, "{}", declared.join(" "))?;
        for (state, numbers) in of_state.iter().enumerate().filter(|(_, numbers)| !numbers.is_empty()) {
            writeln!(out, "{state}:{}", numbers.iter().map(|number| format!(" {number}")).collect::<String>())?;
        }
        Ok(())
    }

    fn write_drn(&self, out: &mut dyn Write) -> io::Result<()> {
        let (size, (labels, of_state)) = (self.chain.len(), self.identifiers());
        writeln!(out, "@type: DTMC\n@parameters\n\n@reward_models\n\n@nr_states\n{size}\n@nr_choices\n{size}\n@model")?;
        for (state, numbers) in of_state.iter().enumerate() {
            let own: String = numbers.iter().map(|&number| format!(" {}", labels[number])).collect();
            writeln!(out, "state {state}{own}\n\taction 0")?;
            self.chain.chances(state).try_for_each(|(to, chance)| writeln!(out, "\t\t{to} : {chance}"))?;
        }
        Ok(())
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "digraph chain {{\n  rankdir=LR;")?;
        let start = self.start();
        for (state, name) in self.names.iter().enumerate() {
            // Graphviz reads both backslash escapes and entities in a label.
            let label = one_line(name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            writeln!(out, "  {state} [label=\"{label}\"{}];", if state == start { ", penwidth=2" } else { "" })?;
        }
        self.steps().try_for_each(|(from, to, chance)| writeln!(out, "  {from} -> {to} [label=\"{chance}\"];"))?;
        writeln!(out, "}}")
    }

    /// Whether the names say no more than the states' places do.
    fn is_numbered(&self) -> bool {
        (0..2).any(|first| (first..).zip(&self.names).all(|(number, name): (usize, _)| *name == number.to_string()))
    }

    /// Labels that a model checker accepts, `init` first, and the places in that list of each state's own.
    ///
    /// A state that has no label gets its name as one.
    fn identifiers(&self) -> (IndexSet<String>, Vec<Vec<usize>>) {
        let mut labels = IndexSet::from([Self::START_LABEL.to_owned()]);
        let mut of_state = vec![Vec::new(); self.chain.len()];
        let mut add = |name: &str, is_label: bool| {
            let word: String = name
                .nfkd()
                .filter(|&c| !is_combining_mark(c))
                .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
                .collect();
            let word = if word.starts_with(char::is_alphabetic) { word } else { format!("_{word}") };
            let is_reserved = KEYWORDS.split(' ').any(|keyword| keyword == word) || word == "deadlock" && !is_label;
            let word = if is_reserved { word + "_" } else { word };
            let mut unique = word.clone();
            while labels.contains(&unique) {
                unique = format!("{unique}_{}", labels.len());
            }
            labels.insert_full(unique).0
        };
        for (label, states) in self.labels.iter().filter(|(label, _)| label != Self::START_LABEL) {
            let number = add(label, true);
            for &state in states.iter() {
                of_state[state].push(number);
            }
        }
        if !self.is_numbered() {
            let unlabelled = of_state.iter_mut().zip(&self.names).filter(|(own, _)| own.is_empty());
            for (own, name) in unlabelled {
                own.push(add(name, false));
            }
        }
        for &state in self.states().starts().iter() {
            of_state[state].insert(0, 0);
        }
        (labels, of_state)
    }
}

/// The CSV library's own conversion of an error would hide that the reader has gone away.
fn record(writer: &mut csv::Writer<&mut dyn Write>, cells: &[&str]) -> io::Result<()> {
    writer.write_record(cells).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}

fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
