//! The commonest values in a form that stays in two registers.
//!
//! A [`Value`] is written a field at a time and copied whole, and a processor stalls on such a copy until the writes have
//! landed. A fast interpreter that passes words reads each field just as it was written.

use super::{Ref, Str, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Int,
    Str,
    None,
    Null,
    Float,
    Ref,
    Bool,
    Native,
    Module,
    Unbound,
    /// No value, but the place where an interpreter is to go on.
    Onward,
}

/// A float keeps only its double, which is all that a machine with dice uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Word {
    pub tag: Tag,
    pub bits: u64,
}

impl Word {
    pub const NONE: Self = Self { tag: Tag::None, bits: 0 };

    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        let (tag, bits) = match *value {
            Value::Int(int) => (Tag::Int, int as u64),
            Value::Str(text) => (Tag::Str, text.0.into()),
            Value::None => (Tag::None, 0),
            Value::Null => (Tag::Null, 0),
            Value::Float(_, double) => (Tag::Float, double.to_bits()),
            Value::Ref(object) => (Tag::Ref, object.0.into()),
            Value::Bool(truth) => (Tag::Bool, truth.into()),
            Value::Native(native) => (Tag::Native, native.into()),
            Value::Module(module) => (Tag::Module, module.into()),
            Value::Unbound => (Tag::Unbound, 0),
            _ => return None,
        };
        Some(Self { tag, bits })
    }

    #[inline(always)]
    pub fn write_to(self, place: &mut Value) {
        match self.tag {
            Tag::Int => *place = Value::Int(self.bits as i64),
            Tag::Str => *place = Value::Str(Str(self.bits as u32)),
            Tag::None => *place = Value::None,
            Tag::Null => *place = Value::Null,
            Tag::Float => *place = Value::rounded(f64::from_bits(self.bits)),
            Tag::Ref => *place = Value::Ref(Ref(self.bits as u32)),
            Tag::Bool => *place = Value::Bool(self.bits != 0),
            Tag::Native => *place = Value::Native(self.bits as u16),
            Tag::Module => *place = Value::Module(self.bits as u16),
            Tag::Unbound | Tag::Onward => *place = Value::Unbound,
        }
    }

    #[inline(always)]
    pub fn push_onto(self, values: &mut Vec<Value>) {
        self.write_to(values.push_mut(Value::Unbound));
    }

    #[inline(always)]
    pub fn int(int: i64) -> Self {
        Self { tag: Tag::Int, bits: int as u64 }
    }

    #[inline(always)]
    pub fn float(double: f64) -> Self {
        Self { tag: Tag::Float, bits: double.to_bits() }
    }

    #[inline(always)]
    pub fn truth(truth: bool) -> Self {
        Self { tag: Tag::Bool, bits: truth.into() }
    }

    #[inline(always)]
    pub fn text(text: Str) -> Self {
        Self { tag: Tag::Str, bits: text.0.into() }
    }

    #[inline(always)]
    pub fn object(object: Ref) -> Self {
        Self { tag: Tag::Ref, bits: object.0.into() }
    }

    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        (self.tag == Tag::Int).then_some(self.bits as i64)
    }

    #[inline(always)]
    pub fn as_text(self) -> Option<Str> {
        (self.tag == Tag::Str).then_some(Str(self.bits as u32))
    }

    #[inline(always)]
    pub fn target(self) -> Option<Ref> {
        (self.tag == Tag::Ref).then_some(Ref(self.bits as u32))
    }

    /// A float, or an integer that a double holds exactly.
    #[inline(always)]
    pub fn as_double(self) -> Option<f64> {
        match self.tag {
            Tag::Float => Some(f64::from_bits(self.bits)),
            Tag::Int if (self.bits as i64).unsigned_abs() <= 1 << 53 => Some(self.bits as i64 as f64),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        let mut value = Value::Unbound;
        self.write_to(&mut value);
        value
    }
}
