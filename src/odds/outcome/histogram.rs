//! The bars that show a number's distribution.

use super::Bar;

const MOST_BARS: f64 = 24.0;
/// Values this near to each other, as a share of a bar's width, are taken to differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// Bars of a round width that reach from `low` to `high`, as yet with no chances. Values lie a `unit` apart, or anywhere if it is 0.
pub(super) fn bars(low: f64, high: f64, unit: f64) -> Vec<Bar> {
    let least_width = (high - low + unit) / MOST_BARS;
    if !least_width.is_normal() {
        return Vec::new();
    }
    let scale = if unit > 0.0 { unit } else { 1.0 };
    let power = 10f64.powf((least_width / scale).log10().floor()).max(if unit > 0.0 { 1.0 } else { 0.0 }) * scale;
    let width = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&width| width >= least_width)
        .unwrap_or(10.0 * power);
    let is_on_grid = unit == 0.0 || (low / unit - (low / unit).round()).abs() < 1e-6;
    let first = if is_on_grid { (low / width + ROUNDING).floor() * width } else { low };
    let bar = |place: usize| first + place as f64 * width;
    (0..=((high - first) / width + ROUNDING) as usize)
        .map(|place| Bar { low: bar(place), high: bar(place + 1) - unit, chance: 0.0 })
        .collect()
}

/// The bars for nearly all of some values, which rise, and each have their chance.
pub(super) fn of(values: &[(f64, f64)]) -> Vec<Bar> {
    let whole: f64 = values.iter().map(|(_, chance)| chance).sum();
    let reaching = |level: f64| {
        let mut so_far = values.iter().scan(0.0, |so_far, (amount, chance)| {
            *so_far += chance;
            Some((*amount, *so_far))
        });
        so_far.find(|(_, so_far)| *so_far >= level * whole).map_or(0.0, |(amount, _)| amount)
    };
    let (Some((least, _)), Some((most, _))) = (values.first(), values.last()) else { return Vec::new() };
    let gaps = Vec::from_iter(
        values.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|gap| *gap > ROUNDING * (most - least)),
    );
    let gap = gaps.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let fits = |unit: &f64| gaps.iter().all(|gap| (gap / unit - (gap / unit).round()).abs() < 1e-6);
    let unit = (1..=100).map(|parts| gap / f64::from(parts)).chain([1.0]).find(fits).unwrap_or(0.0);

    let is_short = most - least < MOST_BARS * unit;
    let mut bars = if is_short { bars(*least, *most, unit) } else { bars(reaching(0.002), reaching(0.995), unit) };
    let width = bars.first().map_or(1.0, |bar| bar.high - bar.low + unit);
    for (amount, chance) in values {
        let place = bars.partition_point(|bar| bar.low <= amount + ROUNDING * width).checked_sub(1);
        if let Some(bar) = place.map(|place| &mut bars[place]).filter(|bar| amount + ROUNDING * width < bar.low + width)
        {
            bar.chance += chance;
        }
    }
    bars
}
