//! A panel of curves, bars and dots.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::Serialize;

use super::drawing::{Area, Drawn, font, label, tick};

/// Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Each curve also has its own dashes, so that colour is never the only cue.
const DASHES: [Option<(u32, u32)>; 3] = [None, Some((8, 4)), Some((2, 3))];

/// A log scale shows no more decades than this.
const DECADES: f64 = 6.0;

const KEY_COLUMNS: usize = 3;
const KEY_LINE: u32 = 20;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Stroke {
    Line,
    Dots,
    /// A line with dots.
    Marked,
    Bars,
}

#[derive(Serialize)]
pub(super) struct PlotLine {
    /// Empty for no entry in the key.
    name: String,
    style: Stroke,
    points: Vec<(f64, f64)>,
}

impl PlotLine {
    pub fn new(name: &str, style: Stroke, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), style, points }
    }

    /// The width of a bar.
    fn spacing(&self) -> f64 {
        self.points.get(1).map_or(1.0, |second| second.0 - self.points[0].0)
    }
}

#[derive(Serialize)]
pub(super) struct Lines {
    title: String,
    axes: [String; 2],
    series: Vec<PlotLine>,
    in_percent: bool,
    is_logarithmic: bool,
    starts_at_zero: bool,
}

impl Lines {
    pub fn new(title: &str, across: &str, up: &str, series: Vec<PlotLine>) -> Self {
        Self {
            title: title.into(),
            axes: [across.into(), up.into()],
            series,
            in_percent: false,
            is_logarithmic: false,
            starts_at_zero: true,
        }
    }

    pub fn in_percent(self) -> Self {
        Self { in_percent: true, ..self }
    }

    /// Heights that are too low for the scale are left out.
    pub fn logarithmic(mut self) -> Self {
        for series in &mut self.series {
            series.points.retain(|(_, y)| y.log10() >= -DECADES);
        }
        self.axes[1] += " (log scale)";
        Self { is_logarithmic: true, ..self }
    }

    pub fn zoomed(self) -> Self {
        Self { starts_at_zero: false, ..self }
    }

    pub fn key_height(&self) -> u32 {
        KEY_LINE * self.series.iter().filter(|series| !series.name.is_empty()).count().div_ceil(KEY_COLUMNS) as u32
    }

    fn height(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.log10() } else { value }
    }

    fn ranges(&self) -> [std::ops::Range<f64>; 2] {
        let span = |part: &dyn Fn(&(f64, f64)) -> f64| {
            let values = self.series.iter().flat_map(|series| &series.points).map(part);
            values.fold(None, |span: Option<(f64, f64)>, value| {
                Some(span.map_or((value, value), |(low, high)| (low.min(value), high.max(value))))
            })
        };
        let ((left, right), (low, high)) =
            (span(&|point| point.0).unwrap_or((0.0, 1.0)), span(&|point| self.height(point.1)).unwrap_or_default());
        let room = |low: f64, high: f64| if high > low { (high - low) * 0.04 } else { high.abs().max(1e-3) * 0.1 };
        let bars =
            self.series.iter().filter(|series| series.style == Stroke::Bars).map(|series| series.spacing() / 2.0);
        let side = bars.fold(room(left, right) / 2.0, f64::max);
        let up = match (self.is_logarithmic, self.starts_at_zero) {
            (true, _) => low.floor().min(-1.0)..0.05,
            (_, true) => 0.0..high + room(0.0, high),
            _ => low - 3.0 * room(low, high)..high + 3.0 * room(low, high),
        };
        [left - side..right + side, up]
    }

    pub fn draw(&self, area: &Area, key_height: u32) -> Drawn {
        let (plot, key) = area.split_vertically(area.dim_in_pixel().1 - key_height);
        let [across, up] = self.ranges();
        let are_whole = self.series[0].points.iter().all(|(x, _)| x.fract() == 0.0);
        let ticks = |span: f64, is_whole: bool| if is_whole { (span as usize).min(8) + 1 } else { 8 };
        let counts = (ticks(across.end - across.start, are_whole), ticks(up.end - up.start, self.is_logarithmic));
        // Not a caption, which plotters measures: in a browser it asks the document, and a worker has none.
        let middle = 10 + (plot.dim_in_pixel().0 as i32 - 10 - 24) / 2;
        plot.draw_text(&label(&self.title, 60), &font(17).pos(Pos::new(HPos::Center, VPos::Top)), (middle, 15))?;
        let mut builder = ChartBuilder::on(&plot);
        builder.margin(10).margin_top(34).margin_right(24).x_label_area_size(44).y_label_area_size(84);
        let mut chart = builder.build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .x_desc(label(&self.axes[0], 60))
            .y_desc(label(&self.axes[1], 50))
            .x_labels(counts.0)
            .y_labels(counts.1)
            .x_label_formatter(&|x| tick(*x, 5, false))
            .y_label_formatter(&|y| tick(if self.is_logarithmic { 10f64.powf(*y) } else { *y }, 5, self.in_percent))
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228))
            .label_style(font(15))
            .axis_desc_style(font(16))
            .draw()?;
        for (place, series) in self.series.iter().enumerate() {
            let (colour, dashes) = (COLOURS[place % COLOURS.len()], DASHES[place % DASHES.len()]);
            let pixels: Vec<(i32, i32)> =
                series.points.iter().map(|&(x, y)| chart.backend_coord(&(x, self.height(y)))).collect();
            if series.style == Stroke::Bars {
                let half = 0.42 * series.spacing();
                chart.draw_series(
                    series
                        .points
                        .iter()
                        .map(|&(x, y)| Rectangle::new([(x - half, 0.0), (x + half, y)], colour.filled())),
                )?;
            } else {
                let (left, top) = plot.get_base_pixel();
                trace(&plot, pixels.iter().map(|(x, y)| (x - left, y - top)).collect(), series.style, colour, dashes)?;
            }
            if !series.name.is_empty() {
                let (x, y) =
                    (44 + 165 * (place % KEY_COLUMNS) as i32, 4 + (KEY_LINE as usize * (place / KEY_COLUMNS)) as i32);
                match series.style {
                    Stroke::Bars => key.draw(&Rectangle::new([(x + 8, y - 5), (x + 20, y + 5)], colour.filled()))?,
                    Stroke::Dots => trace(&key, vec![(x + 14, y)], Stroke::Dots, colour, None)?,
                    style => trace(&key, vec![(x, y), (x + 28, y)], style, colour, dashes)?,
                }
                key.draw_text(&label(&series.name, 20), &font(15), (x + 34, y - 6))?;
            }
        }
        Ok(())
    }
}

fn trace(area: &Area, pixels: Vec<(i32, i32)>, style: Stroke, colour: RGBColor, dashes: Option<(u32, u32)>) -> Drawn {
    if style != Stroke::Line || pixels.len() == 1 {
        pixels.iter().try_for_each(|&pixel| area.draw(&Circle::new(pixel, 3, colour.filled())))?;
    }
    match dashes {
        _ if style == Stroke::Dots => Ok(()),
        Some((dash, space)) => {
            area.draw(&plotters::element::DashedPathElement::new(pixels, dash, space, colour.stroke_width(2)))
        }
        None => area.draw(&PathElement::new(pixels, colour.stroke_width(2))),
    }
}
