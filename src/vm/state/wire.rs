//! The pieces that a snapshot is written in.

use dashu_base::Sign;
use dashu_int::{IBig, UBig};

use crate::exact::Fraction;

/// The byte that begins each value.
pub(super) mod tag {
    pub const UNBOUND: u8 = 0;
    pub const NONE: u8 = 1;
    pub const FALSE: u8 = 2;
    pub const TRUE: u8 = 3;
    pub const INT: u8 = 4;
    pub const BIG: u8 = 5;
    pub const RATIO: u8 = 6;
    pub const FLOAT: u8 = 7;
    pub const STR: u8 = 8;
    pub const NATIVE: u8 = 9;
    pub const MODULE: u8 = 10;
    pub const REF: u8 = 11;
    pub const SEALED: u8 = 12;
    pub const UNKNOWN: u8 = 13;
    pub const BEYOND: u8 = 14;
    pub const NULL: u8 = 15;
}

#[derive(Default)]
pub(super) struct SnapshotWriter(pub Vec<u8>);

impl SnapshotWriter {
    #[inline]
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    #[inline]
    pub fn tagged(&mut self, tag: u8, number: u64) {
        self.0.push(tag);
        self.number(number);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    pub fn fraction(&mut self, fraction: &Fraction) {
        let (sign, size) = fraction.numerator().clone().into_parts();
        self.number((sign == Sign::Negative).into());
        self.bytes(&size.to_le_bytes());
        self.bytes(&fraction.denominator().to_le_bytes());
    }
}

/// Reads only what a [`SnapshotWriter`] wrote.
pub(super) struct SnapshotReader<'a>(pub &'a [u8]);

impl<'a> SnapshotReader<'a> {
    #[inline]
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    #[inline]
    pub fn number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number;
            }
            shift += 7;
        }
    }

    #[inline]
    pub fn index(&mut self) -> usize {
        self.number() as usize
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.index();
        self.0.split_off(..length).unwrap_or_default()
    }

    pub fn fraction(&mut self) -> Fraction {
        let sign = if self.number() == 1 { Sign::Negative } else { Sign::Positive };
        let numerator = IBig::from_parts(sign, UBig::from_le_bytes(self.bytes()));
        Fraction::from_parts(numerator, UBig::from_le_bytes(self.bytes()))
    }
}
