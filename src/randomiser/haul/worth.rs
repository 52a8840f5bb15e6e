//! The mean, the variance and the range of what one deal of a drop table is worth.

use dashu_int::UBig;

use super::rolls::{Roll, Rolls, Span, middle, paid_sum, width};
use crate::exact::{Fraction, fraction};
use crate::{LimitError, Limits, Meter};

pub(crate) struct WorthMoments {
    pub mean: Fraction,
    pub variance: Fraction,
}

fn spread(span: &Span) -> Fraction {
    fraction(UBig::from(width(span)).sqr() - 1u8, 12u8)
}

impl Rolls {
    /// `values` has what one unit of each item is worth.
    pub fn moments(&self, values: &[Fraction], limits: &Limits) -> Result<WorthMoments, LimitError> {
        let meter = &mut Meter::new(limits);
        self.try_fold(|roll, earlier: &[WorthMoments]| {
            let mut sum = |terms: &mut dyn Iterator<Item = Fraction>| paid_sum(terms.collect(), meter);
            Ok(match roll {
                Roll::Stack(item, span) => {
                    WorthMoments { mean: &values[*item] * middle(span), variance: values[*item].sqr() * spread(span) }
                }
                Roll::OneOf(rows) => {
                    let rows = || rows.iter().map(|(chance, row)| (chance, &earlier[*row]));
                    let mean = sum(&mut rows().map(|(chance, row)| chance * &row.mean))?;
                    let square = sum(&mut rows().map(|(chance, row)| chance * (&row.variance + row.mean.sqr())))?;
                    WorthMoments { variance: square - mean.sqr(), mean }
                }
                Roll::Each(rolls) => WorthMoments {
                    mean: sum(&mut rolls.iter().map(|roll| earlier[*roll].mean.clone()))?,
                    variance: sum(&mut rolls.iter().map(|roll| earlier[*roll].variance.clone()))?,
                },
                Roll::Times(span, once) => {
                    let WorthMoments { mean, variance } = &earlier[*once];
                    WorthMoments {
                        mean: mean * middle(span),
                        variance: variance * middle(span) + mean.sqr() * spread(span),
                    }
                }
                &Roll::Different { items, size } => {
                    let each = sum(&mut values[..items].iter().cloned())? / UBig::from(items);
                    let square = sum(&mut values[..items].iter().map(Fraction::sqr))? / UBig::from(items);
                    let variance = (square - each.sqr()) * fraction(size * (items - size), (items - 1).max(1));
                    WorthMoments { mean: each * UBig::from(size), variance }
                }
            })
        })
    }

    /// No deal is worth more than this, which is not negative.
    pub fn ceiling(&self, values: &[Fraction]) -> Fraction {
        let top = |worths: &mut dyn Iterator<Item = &Fraction>| worths.max().cloned().unwrap_or_default();
        self.fold(|roll, earlier: &[Fraction]| {
            let most = match roll {
                Roll::Stack(item, span) => &values[*item] * UBig::from(*span.end()),
                Roll::OneOf(rows) => top(&mut rows.iter().map(|(_, row)| &earlier[*row])),
                Roll::Each(rolls) => rolls.iter().fold(Fraction::ZERO, |sum, roll| sum + &earlier[*roll]),
                Roll::Times(span, once) => &earlier[*once] * UBig::from(*span.end()),
                &Roll::Different { items, size } => top(&mut values[..items].iter()) * UBig::from(size),
            };
            most.max(Fraction::ZERO)
        })
    }
}
