//! The built-in randomisers.

use serde_json::{Value, json};

use super::Page;
use super::document::{Block, Passage};
use super::table::FigureTable;
use crate::catalogue::{self, Entry};
use crate::remedy::{Spelling, spell};

const LINE_WIDTH: usize = 96;

/// The list names no more of a model's parameters than this.
const MOST_PARAMETERS: usize = 5;

/// One entry in full, or all of them in brief.
pub(crate) struct ListPage(pub Option<&'static Entry>);

impl Page for ListPage {
    fn json(&self, _: Spelling) -> Value {
        self.0.map_or_else(|| json!({"models": catalogue::entries().iter().map(json).collect::<Value>()}), json)
    }

    fn whole_json(&self, spelling: Spelling) -> Value {
        self.json(spelling)
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let more = "\n'‹list(NAME)›' gives the rules, the parameters and the sources.\n";
        self.0.map_or_else(|| Passage::from(self.table(false, spelling)) + spell(more, spelling), page)
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let mut table = FigureTable::new(3, ["name", "what it is", "parameters"]);
        for entry in self.0.map_or(catalogue::entries(), std::slice::from_ref) {
            let mut parameters: Vec<&str> = entry.parameters().map(|(name, ..)| name).collect();
            if !for_data && parameters.len() > MOST_PARAMETERS {
                parameters.splice(MOST_PARAMETERS.., ["…"]);
            }
            table.push([entry.name.into(), entry.title.into(), parameters.join(", ")]);
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

fn json(entry: &Entry) -> Value {
    let parameters = entry
        .parameters()
        .map(|(name, default, meaning)| json!({"name": name, "default": default, "meaning": meaning}));
    json!({
        "name": entry.name,
        "title": entry.title,
        "rules": entry.rules,
        "parameters": parameters.collect::<Value>(),
        "caveat": entry.caveat,
        "sources": entry.sources.split("; ").filter(|source| !source.is_empty()).collect::<Value>(),
    })
}

fn page(entry: &Entry) -> Passage {
    let mut sections = vec![Passage::title(&format!("{}: {}", entry.name, entry.title)), wrapped(entry.rules)];
    sections.extend(entry.caveat.map(wrapped));
    if entry.parameters().next().is_some() {
        let mut table = FigureTable::new(3, ["parameter", "value", "meaning"]);
        for (name, default, meaning) in entry.parameters() {
            table.push([name, default.unwrap_or("-"), meaning].map(String::from));
        }
        sections.push(table.into());
    }
    if !entry.sources.is_empty() {
        sections.push(wrapped(&format!("Sources: {}", entry.sources)));
    }
    Passage::of_sections(sections)
}

fn wrapped(text: &str) -> Passage {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    Passage::drawn(lines.join("\n") + "\n", vec![Block::Words { text: text.into() }])
}
