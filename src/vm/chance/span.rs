//! Uniform numbers as intervals that narrow with each question asked of them.

use dashu_base::{Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Oracle;
use crate::exact::Fraction;
use crate::vm::values::{Heap, Kind, Ref, Run, Value};

/// The numbers from `low` up to `high`: all of them if `step` is zero, else a whole number of steps.
struct NumberSpan {
    low: Fraction,
    high: Fraction,
    step: Fraction,
}

impl NumberSpan {
    fn read(heap: &Heap, span: Ref) -> Self {
        let [low, high, step] = heap.get(span).bounds().map(|part| heap.fraction(part).unwrap_or_default());
        Self { low, high, step }
    }

    fn write(self, heap: &mut Heap, span: Ref) {
        let parts = [self.low, self.high, self.step].map(|part| heap.rational(part));
        if let Some(span) = heap.get_mut(span) {
            span.items.copy_from_slice(&parts);
        }
    }

    /// Where the numbers below `cut`, or up to it if `inclusive`, end.
    fn boundary(&self, cut: Fraction, inclusive: bool) -> Fraction {
        let edge = if self.step.is_zero() {
            cut
        } else {
            let steps = (cut - &self.low) / &self.step;
            &self.low + &self.step * if inclusive { steps.floor() + 1 } else { steps.ceil() }
        };
        edge.clamp(self.low.clone(), self.high.clone())
    }

    fn length(&self) -> Fraction {
        &self.high - &self.low
    }

    fn count(&self) -> IBig {
        (self.length() / &self.step).floor()
    }
}

/// `scale * x + offset`, where `x` is uniform on a span that other values may share.
#[derive(Clone)]
pub(crate) struct Linear {
    pub span: Ref,
    pub scale: Fraction,
    pub offset: Fraction,
}

impl Linear {
    /// A new draw from 0 up to `high`: an integer if `is_whole`, else a real number.
    pub fn draw(heap: &mut Heap, high: Value, is_whole: bool) -> Self {
        let span =
            heap.add(Kind::Span, Value::Unbound, Value::Unbound, &[Value::Int(0), high, Value::Int(is_whole.into())]);
        Self { span, scale: Fraction::ONE, offset: Fraction::ZERO }
    }

    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        let Value::Sealed(seal) = value else { return None };
        let object = Some(heap.get(seal)).filter(|object| object.kind == Kind::Linear)?;
        let [scale, offset] = object.scale_and_offset().map(|part| heap.fraction(part));
        let span = object.span().target().filter(|&span| !heap.get(span).outcome().is_bound())?;
        Some(Self { span, scale: scale?, offset: offset? })
    }

    /// The scale must not be zero.
    pub fn seal(self, heap: &mut Heap) -> Value {
        let parts = [heap.rational(self.scale), heap.rational(self.offset)];
        Value::Sealed(heap.add(Kind::Linear, Value::Ref(self.span), Value::Unbound, &parts))
    }

    pub fn is_whole(&self, heap: &Heap) -> bool {
        let [_, _, step] = heap.get(self.span).bounds();
        step != Value::Int(0)
    }

    #[must_use]
    pub fn times(self, factor: &Fraction) -> Self {
        Self { span: self.span, scale: self.scale * factor, offset: self.offset * factor }
    }

    #[must_use]
    pub fn plus(self, term: &Fraction) -> Self {
        Self { offset: self.offset + term, ..self }
    }

    fn at(&self, x: &Fraction) -> Fraction {
        &self.scale * x + &self.offset
    }

    /// The values at the two ends of the span, of which the second is left out.
    pub fn ends(&self, heap: &Heap) -> [Fraction; 2] {
        let span = NumberSpan::read(heap, self.span);
        [self.at(&span.low), self.at(&span.high)]
    }

    /// Whether its values are integers that rise in steps of one.
    pub fn is_consecutive(&self, heap: &Heap) -> bool {
        &self.scale * NumberSpan::read(heap, self.span).step == Fraction::ONE
    }

    fn rises(&self) -> bool {
        self.scale > Fraction::ZERO
    }

    /// The edge in `span` between the values that are below `limit` (or equal, if `inclusive`) and the rest.
    fn edge(&self, span: &NumberSpan, limit: &Fraction, inclusive: bool) -> Fraction {
        span.boundary((limit - &self.offset) / &self.scale, inclusive == self.rises())
    }

    pub fn is_below(&self, heap: &mut Heap, oracle: &mut Oracle, limit: &Fraction, inclusive: bool) -> Run<bool> {
        let mut span = NumberSpan::read(heap, self.span);
        let edge = self.edge(&span, limit, inclusive);
        if edge == span.low || edge == span.high {
            return Ok((edge == span.high) == self.rises());
        }
        let part = |side| if side == 0 { &edge - &span.low } else { &span.high - &edge };
        let is_left = oracle.choose(2, |side| part(side) / span.length())? == 0;
        *(if is_left { &mut span.high } else { &mut span.low }) = edge;
        span.write(heap, self.span);
        Ok(is_left == self.rises())
    }

    /// Settles the greatest integer that is not above the value, and no more than that.
    pub fn floor(&self, heap: &mut Heap, oracle: &mut Oracle) -> Run<IBig> {
        let span = NumberSpan::read(heap, self.span);
        let stride = &self.scale * &span.step;
        if stride >= Fraction::ONE || stride <= Fraction::NEG_ONE {
            return Ok(self.open(heap, oracle)?.floor());
        }
        let (a, b) = (self.at(&span.low), self.at(&(&span.high - &span.step)));
        let (least, most) = if self.rises() { (a, b) } else { (b, a) };
        let (first, end) = (least.floor(), if span.step.is_zero() { most.ceil() } else { most.floor() + 1 });
        let piece = |index: usize| {
            let [a, b] = [index, index + 1].map(|at| self.edge(&span, &Fraction::from(&first + at), false));
            let (low, high) = if self.rises() { (a, b) } else { (b, a) };
            NumberSpan { low, high, step: span.step.clone() }
        };
        let chosen = oracle.choose(width(&(end - &first)), |index| piece(index).length() / span.length())?;
        piece(chosen).write(heap, self.span);
        Ok(first + chosen)
    }

    /// Settles an integer's remainder by a positive `modulus`, and no more than that.
    pub fn residue(&self, heap: &mut Heap, oracle: &mut Oracle, modulus: &UBig) -> Run<IBig> {
        let span = NumberSpan::read(heap, self.span);
        let period = IBig::from(modulus / (&(&self.scale * &span.step).floor().unsigned_abs()).gcd(modulus));
        let count = span.count();
        let members = |class: usize| (&count - class + &period - 1) / &period;
        let chosen = oracle.choose(width((&period).min(&count)), |class| Fraction::from(members(class)) / &count)?;
        let (low, step) = (&span.low + &span.step * IBig::from(chosen), &span.step * &period);
        let value = self.at(&low).floor();
        NumberSpan { high: &low + &step * members(chosen), low, step }.write(heap, self.span);
        Ok(value.rem_euclid(IBig::from(modulus.clone())).into())
    }

    /// Settles the value of an integer span.
    pub fn open(&self, heap: &mut Heap, oracle: &mut Oracle) -> Run<Fraction> {
        let span = NumberSpan::read(heap, self.span);
        let chosen = oracle.choose(width(&span.count()), |_| &span.step / span.length())?;
        let low = &span.low + &span.step * IBig::from(chosen);
        let value = self.at(&low);
        NumberSpan { high: &low + Fraction::ONE, low, step: Fraction::ONE }.write(heap, self.span);
        Ok(value)
    }
}

fn width(options: &IBig) -> usize {
    options.try_into().unwrap_or(usize::MAX)
}
