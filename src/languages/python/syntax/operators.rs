//! The machine's operators as the parser has them, which knows their spellings and their special methods.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::vm::bytecode::{Arithmetic, Relation, Unary};

macro_rules! alike {
    ($($own:ident $parsed:ident: $($variant:ident)*;)*) => {$(
        impl From<$parsed> for $own {
            fn from(op: $parsed) -> Self {
                match op { $($parsed::$variant => Self::$variant),* }
            }
        }

        impl From<$own> for $parsed {
            fn from(op: $own) -> Self {
                match op { $($own::$variant => Self::$variant),* }
            }
        }
    )*};
}

alike! {
    Arithmetic Operator: Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv;
    Relation CmpOp: Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn;
    Unary UnaryOp: Invert Not UAdd USub;
}
