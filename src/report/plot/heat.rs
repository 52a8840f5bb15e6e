//! A heat map over two parameters.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::Serialize;

use super::drawing::{Area, Drawn, font, label, tick};

/// Points on the viridis scale, whose lightness rises evenly for every kind of colour vision.
const VIRIDIS: [[f64; 3]; 5] =
    [[68.0, 1.0, 84.0], [59.0, 82.0, 139.0], [33.0, 145.0, 140.0], [94.0, 201.0, 98.0], [253.0, 231.0, 37.0]];

/// The room left of, above, right of and below the cells.
const MARGINS: [i32; 4] = [84, 36, 84, 54];

const MOST_LABELS: usize = 10;

#[derive(Serialize)]
pub(super) struct Heat {
    pub title: String,
    /// A parameter's name, and its values.
    pub rows: (String, Vec<String>),
    pub columns: (String, Vec<String>),
    /// Row by row. A cell with no value stays grey.
    pub values: Vec<Option<f64>>,
    pub marked: Vec<bool>,
    pub in_percent: bool,
}

impl Heat {
    pub fn draw(&self, area: &Area) -> Drawn {
        let (width, height) = area.dim_in_pixel();
        let (left, top, right, bottom) =
            (MARGINS[0], MARGINS[1], width as i32 - MARGINS[2], height as i32 - MARGINS[3]);
        let (rows, columns) = (self.rows.1.len(), self.columns.1.len());
        let x = |column: f64| left + (f64::from(right - left) * column / columns as f64) as i32;
        let y = |row: f64| bottom - (f64::from(bottom - top) * row / rows as f64) as i32;
        let text = |size: u32, across: HPos| font(size).pos(Pos::new(across, VPos::Center));
        let known = self.values.iter().flatten().copied();
        let (low, high) = (known.clone().fold(f64::INFINITY, f64::min), known.fold(0.0, f64::max));
        let has_room = x(1.0) - left >= 38 && bottom - y(1.0) >= 18;

        for (place, value) in self.values.iter().enumerate() {
            let (row, column) = ((place / columns) as f64, (place % columns) as f64);
            let level = value.map(|value| if high > low { (value - low) / (high - low) } else { 0.5 });
            let corners =
                |inset: i32| [(x(column) + inset, y(row + 1.0) + inset), (x(column + 1.0) - inset, y(row) - inset)];
            area.draw(&Rectangle::new(corners(0), level.map_or(RGBColor(200, 200, 200), colour).filled()))?;
            let ink = if level.is_some_and(|level| level < 0.6) { &WHITE } else { &BLACK };
            if self.marked[place] {
                area.draw(&Rectangle::new(corners(if has_room { 3 } else { 1 }), ink.stroke_width(1)))?;
            }
            if let Some(value) = value.filter(|_| has_room) {
                area.draw_text(
                    &tick(value, 3, self.in_percent),
                    &text(13, HPos::Center).color(ink),
                    (x(column + 0.5), y(row + 0.5)),
                )?;
            }
        }
        for (row, name) in self.rows.1.iter().enumerate().step_by(rows.div_ceil(MOST_LABELS)) {
            area.draw_text(&label(name, 8), &text(15, HPos::Right), (left - 6, y(row as f64 + 0.5)))?;
        }
        for (column, name) in self.columns.1.iter().enumerate().step_by(columns.div_ceil(MOST_LABELS)) {
            area.draw_text(&label(name, 8), &text(15, HPos::Center), (x(column as f64 + 0.5), bottom + 14))?;
        }
        area.draw_text(&label(&self.title, 60), &text(17, HPos::Center), ((left + right) / 2, top / 2))?;
        area.draw_text(&label(&self.columns.0, 50), &text(16, HPos::Center), ((left + right) / 2, bottom + 38))?;
        area.draw_text(
            &label(&self.rows.0, 40),
            &text(16, HPos::Center).transform(FontTransform::Rotate270),
            (18, (top + bottom) / 2),
        )?;

        for line in (top..bottom).step_by(4) {
            let shade = colour(f64::from(bottom - line) / f64::from(bottom - top));
            area.draw(&Rectangle::new([(right + 10, line), (right + 22, bottom.min(line + 4))], shade.filled()))?;
        }
        for (value, line) in [(high, top + 6), (low, bottom - 6)].into_iter().filter(|_| low.is_finite()) {
            area.draw_text(&tick(value, 3, self.in_percent), &text(14, HPos::Left), (right + 26, line))?;
        }
        Ok(())
    }
}

/// `level` runs from 0 to 1.
fn colour(level: f64) -> RGBColor {
    let place = level.clamp(0.0, 0.9999) * (VIRIDIS.len() - 1) as f64;
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (VIRIDIS[place as usize][channel], VIRIDIS[place as usize + 1][channel]);
        (from + (to - from) * place.fract()) as u8
    });
    RGBColor(red, green, blue)
}
