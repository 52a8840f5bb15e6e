//! Lays out panels under one title, as SVG.

use plotters::prelude::*;
use serde::Serialize;

use super::drawing::{font, label};
use super::heat::Heat;
use super::lines::Lines;

const PANEL: (u32, u32) = (540, 400);
const TITLE_HEIGHT: u32 = 36;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Panel {
    Lines(Lines),
    Heat(Heat),
}

/// Panels under one title, two to a row.
#[derive(Serialize)]
pub(crate) struct Plot {
    title: String,
    panels: Vec<Panel>,
}

impl Plot {
    pub(super) fn new(title: &str, panels: Vec<Panel>) -> Self {
        Self { title: title.into(), panels }
    }

    pub fn svg(&self) -> String {
        draw(&self.title, &self.panels).expect("drawing in memory can't fail")
    }
}

fn draw(title: &str, panels: &[Panel]) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let (rows, columns) = (panels.len().div_ceil(2), panels.len().min(2));
    let key = panels
        .iter()
        .map(|panel| if let Panel::Lines(lines) = panel { lines.key_height() } else { 0 })
        .max()
        .unwrap_or(0);
    let mut svg = String::new();
    let page =
        SVGBackend::with_string(&mut svg, (PANEL.0 * columns as u32, (PANEL.1 + key) * rows as u32 + TITLE_HEIGHT))
            .into_drawing_area();
    page.fill(&WHITE)?;
    page.draw_text(&label(title, 110), &font(20), (16, 10))?;
    for (panel, area) in panels.iter().zip(page.margin(TITLE_HEIGHT, 0, 0, 0).split_evenly((rows, columns))) {
        match panel {
            Panel::Lines(lines) => lines.draw(&area, key)?,
            Panel::Heat(heat) => heat.draw(&area)?,
        }
    }
    page.present()?;
    drop(page);
    Ok(svg)
}
