//! A report, and then how its figures were found.

use std::io::Write;

use serde::{Serialize, Serializer};

use super::document::Block;
use super::table::{FigureTable, markdown_text, printable};
use super::{Output, Report, ReportError, write_json};
use crate::chain::{Working, WorkingLine};
use crate::exact::notation::Math;

/// Words are wrapped at this width.
const WIDTH: usize = 100;

pub(crate) struct Explained {
    pub report: Report,
    pub working: Working,
}

impl Explained {
    pub(super) fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        let form = match output {
            Output::Json => return write_json(self, out),
            Output::Csv => return Err(ReportError::Unavailable("the working is no table, so it has no CSV".into())),
            Output::Text => text,
            Output::Markdown => markdown,
            Output::Latex => latex,
        };
        // LaTeX of the figures alone is bare mathematics, and this is a passage of a document.
        if output != Output::Latex {
            self.report.write(output, out)?;
        }
        Ok(out.write_all(self.working.0.iter().map(form).collect::<String>().as_bytes())?)
    }

    pub(super) fn blocks(&self) -> Vec<Block> {
        let block = |line: &WorkingLine| match line {
            WorkingLine::Heading { text } => Block::Heading { text: printable(text) },
            WorkingLine::Words { text } => Block::Words { text: printable(text) },
            WorkingLine::Equation(Math { text, latex, .. }) => {
                Block::Equation { text: text.clone(), latex: latex.clone() }
            }
            WorkingLine::Matrix { name, rows, columns, cells } => {
                Block::Equation { text: text(line), latex: latex_matrix(name, rows, columns, cells) }
            }
        };
        self.working.0.iter().map(block).collect()
    }
}

impl Serialize for Explained {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Equations are for reading, so they have no Python. A matrix has LaTeX as a whole too.
        let described = |line: &WorkingLine| match line {
            WorkingLine::Equation(Math { text, latex, .. }) => {
                serde_json::json!({"kind": "equation", "text": text, "latex": latex})
            }
            WorkingLine::Matrix { name, rows, columns, cells } => serde_json::json!({
                "kind": "matrix", "name": {"text": name.text, "latex": name.latex}, "rows": rows, "columns": columns,
                "cells": cells, "latex": latex_matrix(name, rows, columns, cells),
            }),
            WorkingLine::Heading { text } => serde_json::json!({"kind": "heading", "text": text}),
            WorkingLine::Words { text } => serde_json::json!({"kind": "words", "text": text}),
        };
        let mut object = serde_json::to_value(&self.report).map_err(serde::ser::Error::custom)?;
        object["working"] = self.working.0.iter().map(described).collect();
        object.serialize(serializer)
    }
}

fn text(line: &WorkingLine) -> String {
    match line {
        WorkingLine::Heading { text } => format!("\n{}\n", printable(text)),
        WorkingLine::Words { text } => {
            let mut lines: Vec<String> = Vec::new();
            for word in printable(text).split(' ') {
                match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
                    Some(line) => *line += &format!(" {word}"),
                    None => lines.push(format!("  {word}")),
                }
            }
            lines.join("\n") + "\n"
        }
        WorkingLine::Equation(equation) => format!("    {}\n", printable(&equation.text)),
        WorkingLine::Matrix { name, rows, columns, cells } => {
            let mut table = FigureTable::new(1, std::iter::once(&name.text).chain(columns));
            for (row, cells) in rows.iter().zip(cells) {
                table.push(std::iter::once(row.clone()).chain(cells.iter().map(|cell| cell.text.clone())));
            }
            table.text().lines().map(|line| format!("    {line}\n")).collect()
        }
    }
}

fn markdown(line: &WorkingLine) -> String {
    match line {
        WorkingLine::Heading { text } => format!("\n### {}\n", markdown_text(text)),
        WorkingLine::Words { text } => format!("\n{}\n", markdown_text(text)),
        WorkingLine::Equation(equation) => format!("\n```math\n{}\n```\n", equation.latex),
        WorkingLine::Matrix { name, rows, columns, cells } => {
            format!("\n```math\n{}\n```\n", latex_matrix(name, rows, columns, cells))
        }
    }
}

fn latex(line: &WorkingLine) -> String {
    match line {
        WorkingLine::Heading { text } => format!("\\paragraph{{{}}}\n", Math::escaped(text)),
        WorkingLine::Words { text } => Math::escaped(text) + "\n",
        WorkingLine::Equation(equation) => format!("\\[ {} \\]\n", equation.latex),
        WorkingLine::Matrix { name, rows, columns, cells } => {
            format!("\\[ {} \\]\n", latex_matrix(name, rows, columns, cells))
        }
    }
}

/// With its name in the corner, and the states' names along two sides.
pub(super) fn latex_matrix(name: &Math, rows: &[String], columns: &[String], cells: &[Vec<Math>]) -> String {
    let line = |first: &Math, rest: &[Math]| {
        std::iter::once(first).chain(rest).map(|cell| cell.latex.as_str()).collect::<Vec<_>>().join(" & ")
    };
    let heading = line(name, &Vec::from_iter(columns.iter().map(|column| Math::words(column))));
    let body: Vec<String> = rows.iter().zip(cells).map(|(row, cells)| line(&Math::words(row), cells)).collect();
    let layout = "c".repeat(columns.len());
    format!("\\begin{{array}}{{l|{layout}}} {heading} \\\\ \\hline {} \\end{{array}}", body.join(" \\\\ "))
}
