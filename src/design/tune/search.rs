//! Finds where a function of one variable crosses zero, in floats.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::design::Vary;
use crate::design::vary::spelling;

/// The parts into which a range is cut, evenly and again by ratios. A range of few steps is tried whole.
const PARTS: u32 = 16;
const FEW_STEPS: u64 = 64;

const MOST_TRIES: usize = 200;

/// Nearer to 0 than this, doubles begin to lose digits.
pub(super) const SMALLEST: f64 = 1e-300;

/// The edges of a stretch of zeros are found to this many halvings.
const EDGE_HALVINGS: usize = 24;

/// If a dip comes this near to zero, as a share of its depth, it may touch zero. It is kept as a candidate, and
/// fractions decide.
const TOUCHING: f64 = 1e-10;
const DIP_TRIES: usize = 60;

/// If an end of the range gives no answer, the search steps towards it this many times, each time by this share of the
/// way.
const APPROACHES: usize = 20;
const APPROACH_SHARE: f64 = 0.8;

/// A value can fail by being too costly, which is slow to find out. So only this many may fail between two steps.
const FAILED_APPROACHES: usize = 4;

type TunedFigure<'a> = &'a dyn Fn(f64) -> Result<f64, String>;

pub(super) enum Axis {
    /// x is a place among the values.
    Stepped(Vary),
    /// x is the value, between these ends.
    Smooth([BigRational; 2]),
}

#[derive(Clone, Copy)]
pub(super) struct SearchPoint {
    pub x: f64,
    pub excess: f64,
}

/// Points on either side of zero, or the ends of a stretch on it.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub low: SearchPoint,
    pub high: SearchPoint,
}

impl Crossing {
    pub fn nearer(self) -> SearchPoint {
        if self.low.excess.abs() <= self.high.excess.abs() { self.low } else { self.high }
    }

    /// Whether nothing is left to try between its ends.
    pub fn is_closed(self, axis: &Axis) -> bool {
        let Self { low, high } = self;
        let narrowest = if axis.is_stepped() { 1.0 } else { (1e-14 * low.x.abs().max(high.x.abs())).max(SMALLEST) };
        self.nearer().excess == 0.0 || high.x - low.x <= narrowest
    }

    /// Whether it is a stretch of zeros wider than rounding would make one.
    pub fn is_flat(self) -> bool {
        self.low.excess == 0.0 && self.high.excess == 0.0 && self.high.x - self.low.x > 1e-6 * self.high.x.abs()
    }
}

impl Axis {
    pub fn is_stepped(&self) -> bool {
        matches!(self, Self::Stepped(_))
    }

    /// Whether it has steps, and `x` is the place of one.
    pub fn has_step(&self, x: f64) -> bool {
        matches!(self, Self::Stepped(vary) if (0.0..vary.count() as f64).contains(&x))
    }

    pub fn value(&self, x: f64) -> String {
        match self {
            Self::Stepped(vary) => vary.value(x as u64),
            Self::Smooth(ends) => ends.iter().find(|end| end.to_f64() == Some(x)).map_or(x.to_string(), spelling),
        }
    }

    pub fn samples(&self) -> Vec<f64> {
        let [first, last] = match self {
            Self::Stepped(vary) if vary.count() <= FEW_STEPS => {
                return (0..vary.count()).map(|place| place as f64).collect();
            }
            Self::Stepped(vary) => [0.0, (vary.count() - 1) as f64],
            Self::Smooth(ends) => ends.each_ref().map(|end| end.to_f64().unwrap_or(0.0)),
        };
        let shares = (1..PARTS).map(|part| f64::from(part) / f64::from(PARTS));
        let mut samples: Vec<f64> = shares.clone().map(|share| first + (last - first) * share).collect();
        samples.extend(
            shares
                .step_by(2)
                .filter(|_| first > 0.0 && last > 20.0 * first)
                .map(|share| first * (last / first).powf(share)),
        );
        samples = samples.into_iter().map(|x| self.snap(x)).chain([first, last]).collect();
        samples.sort_by(f64::total_cmp);
        samples.dedup();
        samples
    }

    pub fn snap(&self, x: f64) -> f64 {
        if self.is_stepped() { x.round() } else { x }
    }

    /// The point at `x`, if it lies strictly between `a` and `b` and can be measured.
    fn between(&self, a: f64, b: f64, x: f64, measure: TunedFigure) -> Option<SearchPoint> {
        let x = Some(self.snap(x)).filter(|&x| a.min(b) < x && x < a.max(b))?;
        Some(SearchPoint { x, excess: measure(x).ok()? })
    }
}

/// Adds points towards the values that can't be measured, for as long as they come nearer to a first crossing.
pub(super) fn approach_ends(axis: &Axis, points: &mut Vec<SearchPoint>, measure: TunedFigure) {
    let (samples, first, last) = (axis.samples(), points[0], points[points.len() - 1]);
    let ends = [(samples.iter().rfind(|&&x| x < first.x), first), (samples.iter().find(|&&x| x > last.x), last)];
    for (mut end, mut nearest) in ends.into_iter().filter_map(|(end, nearest)| Some((*end?, nearest))) {
        let mut failures = 0;
        for _ in 0..APPROACHES {
            let share = if failures == 0 && !axis.is_stepped() { APPROACH_SHARE } else { 0.5 };
            let x = nearest.x + share * (end - nearest.x);
            if points.iter().any(|point| point.excess * nearest.excess <= 0.0) || failures == FAILED_APPROACHES {
                break;
            }
            let Some(point) = axis.between(nearest.x, end, x, measure) else {
                (end, failures) = (axis.snap(x), failures + usize::from(!axis.is_stepped()));
                continue;
            };
            points.push(point);
            if point.excess / nearest.excess > 1.0 {
                break;
            }
            nearest = point;
        }
    }
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
}

/// Adds the bottom of each dip towards zero between three points, where crossings may hide.
pub(super) fn sound_dips(axis: &Axis, points: &mut Vec<SearchPoint>, measure: TunedFigure) {
    let dips = points.windows(3).filter(|three| {
        let is_one_sided = three.iter().all(|point| point.excess * three[1].excess > 0.0);
        is_one_sided && (1.0 + 1e-9) * three[1].excess.abs() < three[0].excess.abs().min(three[2].excess.abs())
    });
    let bottoms: Vec<SearchPoint> = dips.map(|three| bottom(axis, [three[0], three[1], three[2]], measure)).collect();
    points.extend(bottoms);
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
}

pub(super) fn crossings(axis: &Axis, points: &[SearchPoint], measure: TunedFigure) -> Vec<Crossing> {
    let side = |point: &SearchPoint| point.excess.partial_cmp(&0.0);
    let sides: Vec<&[SearchPoint]> = points.chunk_by(|a, b| side(a) == side(b)).collect();
    let crossing = |place: usize| {
        let (here, before) = (sides[place], place.checked_sub(1).and_then(|before| sides[before].last()));
        let outer =
            |neighbour: Option<&SearchPoint>, inner: SearchPoint| edge(axis, inner, neighbour.copied(), measure);
        if here[0].excess == 0.0 {
            let after = sides.get(place + 1).map(|after| &after[0]);
            return Some(Crossing { low: outer(before, here[0]), high: outer(after, here[here.len() - 1]) });
        }
        before.filter(|before| before.excess != 0.0).map(|&low| Crossing { low, high: here[0] })
    };
    (0..sides.len()).filter_map(crossing).collect()
}

/// Golden-section search for the point nearest to zero, which stops if it gets there.
fn bottom(axis: &Axis, [mut left, mut best, mut right]: [SearchPoint; 3], measure: TunedFigure) -> SearchPoint {
    let depth = left.excess.abs().min(right.excess.abs());
    for _ in 0..DIP_TRIES {
        let far = if best.x - left.x > right.x - best.x { left } else { right };
        let Some(point) = axis.between(best.x, far.x, best.x + 0.382 * (far.x - best.x), measure) else { break };
        if point.excess * best.excess <= 0.0 {
            return point;
        }
        let is_better = point.excess.abs() < best.excess.abs();
        let dropped = if is_better { std::mem::replace(&mut best, point) } else { point };
        *(if dropped.x < best.x { &mut left } else { &mut right }) = dropped;
    }
    SearchPoint { excess: if best.excess.abs() < TOUCHING * depth { 0.0 } else { best.excess }, ..best }
}

/// Where a stretch of zeros ends, on the way from the zero `inner` to `outer`. A single root is found out at once,
/// since the next point is not zero.
fn edge(axis: &Axis, mut inner: SearchPoint, outer: Option<SearchPoint>, measure: TunedFigure) -> SearchPoint {
    let Some(mut outer) = outer else { return inner };
    let hair = if axis.is_stepped() { (outer.x - inner.x).signum() } else { 1e-4 * (outer.x - inner.x) };
    if axis.between(inner.x, outer.x, inner.x + hair, measure).is_none_or(|point| point.excess != 0.0) {
        return inner;
    }
    for _ in 0..EDGE_HALVINGS {
        let Some(middle) = axis.between(inner.x, outer.x, (inner.x + outer.x) / 2.0, measure) else { break };
        *(if middle.excess == 0.0 { &mut inner } else { &mut outer }) = middle;
    }
    inner
}

/// Whether a bracket that plain steps haven't closed reaches over many orders of size, as one that ends at 0 does.
fn spans_orders(axis: &Axis, low: f64, high: f64, attempt: usize) -> bool {
    !axis.is_stepped() && attempt >= 6 && low >= 0.0 && high > 16.0 * low
}

fn middle(axis: &Axis, low: f64, high: f64, attempt: usize) -> f64 {
    match spans_orders(axis, low, high, attempt) {
        // Squaring finds a lower end in few steps, and tries no value that is far longer than the solution.
        true if low == 0.0 => (high * high.min(1.0 / 16.0)).max(SMALLEST / 2.0),
        true => low.sqrt() * high.sqrt(),
        false => low.midpoint(high),
    }
}

/// A little below where a power law through two points on one side would reach zero.
///
/// A figure that is 0 at the bracket's lower end gives the secant nothing to go by, and values far below the
/// solution can be too costly to measure.
fn by_power_law(nearer: SearchPoint, farther: SearchPoint) -> f64 {
    let slope = (farther.excess - nearer.excess) / (farther.x / nearer.x).ln();
    0.8 * nearer.x * (-nearer.excess / slope).exp()
}

/// The Illinois method, with a halving whenever three steps haven't halved the bracket.
pub(super) fn close_in(axis: &Axis, Crossing { mut low, mut high }: Crossing, measure: TunedFigure) -> Crossing {
    let (mut pulls, mut last_moved, mut earlier_width) = ([low.excess, high.excess], None, f64::INFINITY);
    let mut earlier_high = None;
    for attempt in 0..MOST_TRIES {
        let width = high.x - low.x;
        if low.excess == 0.0 || width <= 4.0 * f64::EPSILON * high.x.abs() || low.x.abs().max(high.x.abs()) < SMALLEST {
            break;
        }
        let is_slow = attempt % 3 == 0 && width > std::mem::replace(&mut earlier_width, width) / 2.0
            || spans_orders(axis, low.x, high.x, attempt);
        let secant =
            (!is_slow).then(|| axis.between(low.x, high.x, low.x + width * pulls[0] / (pulls[0] - pulls[1]), measure));
        let power_law = earlier_high.filter(|_| low.x == 0.0 && low.excess.is_infinite() && !axis.is_stepped());
        let mut others = Vec::from_iter(power_law.map(|earlier| by_power_law(high, earlier)));
        others.extend([middle(axis, low.x, high.x, attempt), low.x.midpoint(high.x)]);
        others.dedup();
        let Some(point) =
            secant.flatten().or_else(|| others.iter().find_map(|&x| axis.between(low.x, high.x, x, measure)))
        else {
            break;
        };
        if point.excess == 0.0 {
            return Crossing {
                low: edge(axis, point, Some(low), measure),
                high: edge(axis, point, Some(high), measure),
            };
        }
        let moved = usize::from((point.excess > 0.0) == (high.excess > 0.0));
        earlier_high = (moved == 1).then_some(high).or(earlier_high);
        *[&mut low, &mut high][moved] = point;
        pulls[moved] = point.excess;
        if last_moved.replace(moved) == Some(moved) {
            pulls[1 - moved] /= 2.0;
        }
    }
    Crossing { low, high }
}
