//! What Python's operations mean, as CPython 3.11 has them.

mod arithmetic;
mod attribute;
mod call;
mod class;
mod compare;
mod exception;
mod execute;
mod foreign;
mod hashing;
mod iterate;
mod members;
mod naming;
mod number;
mod result;
mod rows;
mod show;
mod simple;
mod sprint;
mod subscript;
mod table;

pub(super) use self::class::kind_name;
use super::names;
use crate::exact::Fraction;
use crate::randomiser::{Numeral, Returned};
use crate::vm::bytecode::{Arithmetic, Code, Global, Op, Relation};
pub(super) use crate::vm::machine::{CallArgs, Effect, FrameRole, Native, Trust};
use crate::vm::machine::{Flow, MOST_ITEMS, PATCHES_LIBRARY};
use crate::vm::values::{Ref, Run, Stop, Str, Unknown, Value, raise, refuse};
use crate::vm::{Advice, Fields, Language, Mistake, machine};

pub(super) type Machine<'a> = machine::Machine<'a, Python>;
pub(super) type Library = machine::Library<Python>;
pub(super) type Shortcut = machine::Shortcut<Python>;

/// A mark: a window library holds code or objects of the user's, and its event loop would call them.
const HAS_HANDED_OVER: usize = 0;

/// A mark: a number, string or truth value may be one of numpy's, which differ from Python's in a few operations.
pub(super) const HAS_NUMPY_SCALARS: usize = 1;

#[derive(Default)]
pub(crate) struct Python {
    /// Whether a `__hash__` is being run to compare two keys.
    is_hashing: bool,
    /// Classes that were seen to leave the setting of every attribute alone. Any change to a class empties it.
    plain_classes: Vec<Ref>,
    /// Kept for its allocation.
    text: String,
}

impl Language for Python {
    const READING: &str = "reading the Python";
    const ADVICE: Advice = Advice {
        entry: "'game.py:Bag(7).next()'",
        game: "'game.py:play(level=3)'",
        long_top_level: "move the work under `if __name__ == \"__main__\":`",
        set_order: "use `random.choice(list(...))` to draw, or `sorted(...)` for a fixed order",
    };
    const MOST_FRAMES: usize = 1_000;
    const NOTHING: &str = "None";
    const CONSTANT_NAME: Str = names::MEMBER_NAME;
    const CALL: Str = names::CALL;
    const DRAWS: &[&str] = super::entry::DRAWS;
    const PRINT: &str = "print";

    fn library() -> &'static Library {
        &super::library::LIBRARY
    }

    #[inline]
    fn execute(m: &mut Machine, op: Op, base: usize) -> Run<Flow> {
        m.operate(op, base)
    }

    fn sprint(m: &mut Machine, floor: usize) {
        m.sprint(floor);
    }

    fn bind(m: &mut Machine, code: &Code, function: Option<Ref>, arguments: &CallArgs, base: usize) -> Run<()> {
        m.bind(code, function, arguments, base)
    }

    #[inline]
    fn truth(m: &mut Machine, value: Value) -> Run<bool> {
        m.truth(value)
    }

    fn relation(m: &mut Machine, op: Relation, a: Value, b: Value) -> Run<bool> {
        m.relation(op, a, b)
    }

    fn binary(m: &mut Machine, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        m.binary(op, a, b)
    }

    fn undefined_global(m: &mut Machine, global: &Global) -> Run<Value> {
        m.undefined_global(global)
    }

    fn set_own(m: &mut Machine, owner: Value, name: Str, value: Value) -> Run<()> {
        m.set_own(owner, name, value)
    }

    fn is_reserved(name: &str) -> bool {
        name.starts_with('_') && name.ends_with('_')
    }

    fn is_special(name: &str) -> bool {
        name.starts_with("__")
    }

    fn acts_when_used(m: &Machine, value: Value) -> bool {
        m.acts_when_used(value)
    }

    fn is_from_player(m: &Machine, unknown: Unknown) -> bool {
        m.is_from_player(unknown)
    }

    fn error_for(mistake: Mistake) -> Stop {
        match mistake {
            Mistake::Unassigned(name) => {
                Stop::Error("UnboundLocalError", format!("local variable '{name}' is read before it is assigned"))
            }
            Mistake::TooDeep(most) => {
                Stop::Error("RecursionError", format!("maximum recursion depth of {most} exceeded"))
            }
            Mistake::AlreadyRunning => Stop::Error("ValueError", "generator already executing".into()),
            Mistake::StrayYield => Stop::Error("SyntaxError", "'yield' outside function".into()),
        }
    }

    fn past_the_end(m: &mut Machine, result: Value) -> Run<()> {
        if result.is_none() {
            return raise("StopIteration", "");
        }
        Err(Stop::Raise(m.call(m.builtin("StopIteration"), &[result])?).into())
    }

    fn is_past_the_end(m: &mut Machine, stop: &Stop) -> bool {
        m.is_exception(stop, "StopIteration")
    }

    fn leave_generator(m: &mut Machine, code: &Code, stop: &mut Stop) -> Run<()> {
        if m.is_exception(stop, "StopIteration") {
            if code.is_library {
                return refuse(
                    "`StopIteration` passes through a built-in iterator here\ncatch it inside the function that raises it",
                );
            }
            *stop = Stop::Error("RuntimeError", "generator raised StopIteration".into());
        }
        Ok(())
    }

    fn catch(m: &mut Machine, stop: Stop) -> Run<Value> {
        m.catch(stop)
    }

    fn class_and_message(m: &mut Machine, exception: Value) -> (String, String) {
        let own = m.heap.object(exception).and_then(|object| object.attribute(names::MESSAGE));
        (m.type_name(exception).to_owned(), m.show(own.unwrap_or(exception), false).unwrap_or_default())
    }

    fn symbol(m: &mut Machine, value: Value) -> Option<Str> {
        m.symbol(value)
    }

    fn not_a_symbol(m: &mut Machine, value: Value, entry: &str, is_watched: bool) -> String {
        naming::not_a_symbol(m, value, entry, is_watched)
    }

    fn fields(m: &mut Machine, result: Value) -> Run<Option<Fields>> {
        m.fields(result)
    }

    fn field_value(m: &mut Machine, value: Value) -> Run<Returned> {
        m.field_value(value)
    }

    fn spell(amount: &Fraction, numeral: Numeral) -> String {
        match numeral {
            Numeral::Truth => if amount.is_zero() { "False" } else { "True" }.into(),
            Numeral::Float => show::float_text(amount.to_f64().value()),
            Numeral::Whole | Numeral::Ratio => amount.to_string(),
        }
    }
}
