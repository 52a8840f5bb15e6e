//! What JavaScript's operations mean, as Node 20 has them.
//!
//! `undefined` is [`Value::None`]. A whole number up to 2^53 is usually an integer, but any number may be a float. An array
//! is a list whose holes are unbound, or a tuple once it is frozen. An object of plain data is a dict, a prototype is a
//! class, and any other object is an instance. The first argument of every call is its `this`.

mod arithmetic;
mod call;
mod compare;
mod convert;
mod exception;
mod execute;
mod foreign;
mod iterate;
mod keys;
mod read;
mod result;
mod rounding;
mod sprint;
mod write;

pub(super) use self::arithmetic::{MOST_SAFE, int32, number};
pub(super) use self::convert::{Hint, is_nullish, is_space, number_text};

pub(super) use self::sprint::number_word;
use super::names;
use crate::exact::Fraction;
use crate::randomiser::{Numeral, Returned};
use crate::vm::bytecode::{Arithmetic, Code, Global, Op, Relation};
use crate::vm::machine::Flow;
pub(super) use crate::vm::machine::{CallArgs, Effect, FrameRole, Native, Trust};
use crate::vm::values::{Cause, Kind, Ref, Run, Stop, Str, Unknown, Value};
use crate::vm::{Advice, Fields, Language, Mistake, machine};

pub(super) type Machine<'a> = machine::Machine<'a, JavaScript>;
pub(super) type Library = machine::Library<JavaScript>;

/// The message of the error that the driver raises when its generator ends.
pub(super) const RAN_OUT: &str = "the generator has ended";

#[derive(Default)]
pub(crate) struct JavaScript {
    /// Whether a loop's swaps are being put off, so that its draws must stay plain integers.
    pub(super) is_shuffling: bool,
}

/// A call's `this` and its first arguments.
pub(super) fn given<const N: usize>(arguments: &CallArgs) -> [Value; N] {
    std::array::from_fn(|place| arguments.values.get(place).copied().unwrap_or(Value::None))
}

/// A hole reads as `undefined`.
pub(super) fn filled(item: Value) -> Value {
    if item.is_bound() { item } else { Value::None }
}

impl Language for JavaScript {
    const READING: &str = "reading the JavaScript";
    const ADVICE: Advice = Advice {
        entry: "'game.js:new Bag(7).next()'",
        game: "'game.js:play(3)'",
        long_top_level: "move the work into a function that the top level doesn't call",
        set_order: "sort its members",
    };
    const MOST_FRAMES: usize = 10_000;
    const NOTHING: &str = "undefined";
    const CONSTANT_NAME: Str = names::NOTHING;
    const CALL: Str = names::NOTHING;
    const DRAWS: &[&str] = &["random", "randomInt", "sample", "sampleSize", "shuffle", "rng"];
    const PRINT: &str = "console";
    const RECEIVERS: usize = 1;
    const KEYS_ARE_ATTRIBUTES: bool = true;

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

    fn bind(m: &mut Machine, code: &Code, _: Option<Ref>, arguments: &CallArgs, base: usize) -> Run<()> {
        m.bind(code, arguments, base)
    }

    #[inline]
    fn truth(m: &mut Machine, value: Value) -> Run<bool> {
        m.truth(value)
    }

    fn relation(m: &mut Machine, op: Relation, a: Value, b: Value) -> Run<bool> {
        m.relation(op, a, b)
    }

    fn binary(m: &mut Machine, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if op == Arithmetic::Add { m.operator(op, a, b) } else { m.arithmetic(op, a, b) }
    }

    fn undefined_global(m: &mut Machine, global: &Global) -> Run<Value> {
        m.undefined_global(global)
    }

    fn set_own(m: &mut Machine, owner: Value, name: Str, value: Value) -> Run<()> {
        owner.target().map_or(Ok(()), |owner| m.define(owner, Value::Str(name), value))
    }

    fn is_reserved(name: &str) -> bool {
        name.starts_with('\0') && !name.starts_with("\0#") || ["prototype", "constructor"].contains(&name)
    }

    fn is_special(name: &str) -> bool {
        ["constructor", "toString", "valueOf"].contains(&name) || name.starts_with("\0@")
    }

    fn acts_when_used(m: &Machine, value: Value) -> bool {
        matches!(m.heap.kind(value), Some(Kind::Function | Kind::Generator))
    }

    fn is_from_player(m: &Machine, unknown: Unknown) -> bool {
        matches!(unknown.cause, Cause::Foreign | Cause::Import) && m.is_host(unknown)
    }

    fn error_for(mistake: Mistake) -> Stop {
        match mistake {
            Mistake::Unassigned(name) => {
                Stop::Error("ReferenceError", format!("Cannot access '{name}' before initialization"))
            }
            Mistake::TooDeep(_) => Stop::Error("RangeError", "Maximum call stack size exceeded".into()),
            Mistake::AlreadyRunning => Stop::Error("TypeError", "Generator is already running".into()),
            Mistake::StrayYield => Stop::Error("SyntaxError", "`yield` is outside any generator".into()),
        }
    }

    fn past_the_end(m: &mut Machine, result: Value) -> Run<()> {
        m.stack.push(result);
        Ok(())
    }

    fn is_past_the_end(_: &mut Machine, stop: &Stop) -> bool {
        matches!(stop, Stop::Error(_, message) if message == RAN_OUT)
    }

    fn leave_generator(_: &mut Machine, _: &Code, _: &mut Stop) -> Run<()> {
        Ok(())
    }

    fn catch(m: &mut Machine, stop: Stop) -> Run<Value> {
        m.catch(stop)
    }

    fn class_and_message(m: &mut Machine, exception: Value) -> (String, String) {
        m.class_and_message(exception)
    }

    fn symbol(m: &mut Machine, value: Value) -> Option<Str> {
        m.symbol(value)
    }

    fn not_a_symbol(m: &mut Machine, value: Value, entry: &str, is_watched: bool) -> String {
        m.not_a_symbol(value, entry, is_watched)
    }

    fn fields(m: &mut Machine, result: Value) -> Run<Option<Fields>> {
        m.fields(result)
    }

    fn field_value(m: &mut Machine, value: Value) -> Run<Returned> {
        m.field_value(value)
    }

    fn spell(amount: &Fraction, numeral: Numeral) -> String {
        if numeral == Numeral::Truth { (!amount.is_zero()).to_string() } else { number_text(amount.to_f64().value()) }
    }
}
