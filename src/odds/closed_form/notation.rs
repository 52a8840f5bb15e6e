//! A formula in k, case by case.

use crate::exact::Fraction;
pub(super) use crate::exact::notation::{Math, Term};

/// A formula and where it holds.
pub(super) struct Case {
    pub formula: Math,
    pub range: Math,
    /// `None` if it is only an approximation.
    pub span: Option<LengthSpan>,
}

/// Every so many k, from the first up to the last if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LengthSpan {
    pub from: usize,
    pub to: Option<usize>,
    pub every: usize,
}

impl Case {
    pub fn at(k: usize, value: &Fraction) -> Self {
        Self { range: Math::plain(format!("k = {k}")), ..Self::between(k, k, Math::number(value)) }
    }

    pub fn between(first: usize, last: usize, formula: Math) -> Self {
        let range = Math::atom(format!("{first} ≤ k ≤ {last}"), format!("{first} \\le k \\le {last}"));
        Self { formula, range, span: Some(LengthSpan { from: first, to: Some(last), every: 1 }) }
    }

    pub fn from(first: usize, formula: Math) -> Self {
        let range = Math::atom(format!("k ≥ {first}"), format!("k \\ge {first}"));
        Self { formula, range, span: Some(LengthSpan { from: first, to: None, every: 1 }) }
    }

    pub fn text(cases: &[Self]) -> String {
        cases.iter().map(|case| format!("{} for {}", case.formula.text, case.range.text)).collect::<Vec<_>>().join("; ")
    }

    pub fn latex(cases: &[Self]) -> String {
        if let [Self { formula, range, .. }] = cases {
            return format!("{}, \\quad {}", formula.latex, range.latex);
        }
        let rows: Vec<String> =
            cases.iter().map(|case| format!("{} & {}", case.formula.latex, case.range.latex)).collect();
        format!("\\begin{{cases}} {} \\end{{cases}}", rows.join(" \\\\ "))
    }
}
