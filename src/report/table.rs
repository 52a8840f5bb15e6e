//! One table as aligned text, CSV or Markdown. Users' names stay text in each.

use comfy_table::CellAlignment;
use serde::Serialize;

use crate::formats::spreadsheet_text;

/// The first `names` columns hold names; the others hold figures.
#[derive(Serialize)]
pub(crate) struct FigureTable {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    names: usize,
    /// The row, the column and the LaTeX of each cell that is a formula.
    formulas: Vec<(usize, usize, String)>,
}

impl FigureTable {
    pub fn new<S: Into<String>>(names: usize, header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new(), names, formulas: Vec::new() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        let mut row: Vec<String> = row.into_iter().collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// Gives a cell of the last row its LaTeX.
    pub fn typeset(&mut self, column: usize, latex: &str) {
        self.formulas.push((self.rows.len() - 1, column, latex.into()));
    }

    pub fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_preset(comfy_table::presets::NOTHING);
        for row in std::iter::once(&self.header).chain(&self.rows) {
            table.add_row(row.iter().map(|cell| printable(cell)));
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 3 }, 0));
            if index >= self.names {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt() + "\n"
    }

    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.header).chain(&self.rows) {
            let cells = row.iter().map(|cell| spreadsheet_text(cell).into_owned());
            writer.write_record(cells).expect("rows are as long as the header, and memory takes any write");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |row: &Vec<String>| line(row.iter().map(|cell| markdown_text(cell)).collect());
        let rule = (0..self.header.len()).map(|index| if index < self.names { "---" } else { "--:" }.to_owned());
        escaped(&self.header) + &line(rule.collect()) + &self.rows.iter().map(escaped).collect::<String>()
    }
}

/// Spells out control characters, so that a name can't move the cursor or break a line.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub(super) fn markdown_text(text: &str) -> String {
    let escape = |c: char| if "\\|*_`[]<>&~$#!".contains(c) { format!("\\{c}") } else { c.to_string() };
    printable(text).chars().map(escape).collect()
}
