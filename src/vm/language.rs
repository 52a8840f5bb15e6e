//! All that the machine asks of a language.

use super::bytecode::{Arithmetic, Code, Global, Op, Relation};
use super::machine::{CallArgs, Flow, Library, Machine};
use super::values::{Ref, Run, Stop, Str, Unknown, Value};
use crate::exact::Fraction;
use crate::randomiser::{Numeral, Returned};

/// An error that the machine finds, and that each language words in its own way.
pub(crate) enum Mistake<'a> {
    /// The local variable of this name is read before it has a value.
    Unassigned(&'a str),
    /// There are more frames than this.
    TooDeep(usize),
    /// A generator is resumed from inside itself.
    AlreadyRunning,
    StrayYield,
}

/// The ways round some refusals, in the language's own terms.
pub(crate) struct Advice {
    /// An example of an entry.
    pub entry: &'static str,
    /// An example of a whole game's entry.
    pub game: &'static str,
    pub long_top_level: &'static str,
    pub set_order: &'static str,
}

/// The parts of a game's result, by name.
pub(crate) struct Fields {
    pub parts: Vec<(String, Value)>,
    /// Whether a part that it lacks counts as 0.
    pub counts: bool,
}

/// A value of it is the language's working state in one machine.
///
/// An operation may be given sealed draws and unknowns. [`Machine::known`] opens a draw and stops at an unknown, which is
/// always sound. [`Machine::guarded`] goes on past an unknown, by what the operation declares of itself.
pub(crate) trait Language: Default + 'static {
    /// The name of the work, for a progress report.
    const READING: &'static str;
    const ADVICE: Advice;
    const MOST_FRAMES: usize;
    /// What a function returns if it returns nothing, as it is printed.
    const NOTHING: &'static str;
    /// An instance with this attribute never changes, and is dealt under the attribute's value.
    const CONSTANT_NAME: Str;
    /// The member that lets an instance be called.
    const CALL: Str;
    /// The names of the library's functions that draw.
    const DRAWS: &'static [&'static str];
    const PRINT: &'static str;
    /// How many arguments every call has before those that are written.
    const RECEIVERS: usize = 0;
    /// Whether the keys of a dict are also its attributes, and an instance can be changed by key as a dict is.
    const KEYS_ARE_ATTRIBUTES: bool = false;

    fn library() -> &'static Library<Self>;

    /// Runs an instruction that the machine leaves to the language, in the frame whose slots begin at `base`.
    fn execute(m: &mut Machine<Self>, op: Op, base: usize) -> Run<Flow>;

    /// May run any number of instructions by a faster way, without leaving the frame above the first `floor`.
    fn sprint(m: &mut Machine<Self>, floor: usize);

    /// Fills the parameters of a new frame, whose slots begin at `base`.
    fn bind(m: &mut Machine<Self>, code: &Code, function: Option<Ref>, arguments: &CallArgs, base: usize) -> Run<()>;

    fn truth(m: &mut Machine<Self>, value: Value) -> Run<bool>;

    fn relation(m: &mut Machine<Self>, op: Relation, a: Value, b: Value) -> Run<bool>;

    fn binary(m: &mut Machine<Self>, op: Arithmetic, a: Value, b: Value) -> Run<Value>;

    /// What reading a global gives while it has no value.
    fn undefined_global(m: &mut Machine<Self>, global: &Global) -> Run<Value>;

    /// Sets an attribute, and runs none of the user's code.
    fn set_own(m: &mut Machine<Self>, owner: Value, name: Str, value: Value) -> Run<()>;

    /// Whether an attribute of this name is the language's or its library's, and not the game's data.
    fn is_reserved(name: &str) -> bool;

    /// Whether a class's member of this name changes what operations on its instances do.
    fn is_special(name: &str) -> bool;

    /// Whether `value` is an iterator, or code that changes something, so that passing it over would be seen.
    fn acts_when_used(m: &Machine<Self>, value: Value) -> bool;

    /// Whether `unknown` came from a window or a keyboard.
    fn is_from_player(m: &Machine<Self>, unknown: Unknown) -> bool;

    fn error_for(mistake: Mistake) -> Stop;

    /// Raises what asking an ended generator for more does. It had returned `result`.
    fn past_the_end(m: &mut Machine<Self>, result: Value) -> Run<()>;

    fn is_past_the_end(m: &mut Machine<Self>, stop: &Stop) -> bool;

    /// May change an exception as it leaves the frame of a generator.
    fn leave_generator(m: &mut Machine<Self>, code: &Code, stop: &mut Stop) -> Run<()>;

    /// Ends the flight of an exception, and gives it as an object.
    fn catch(m: &mut Machine<Self>, stop: Stop) -> Run<Value>;

    fn class_and_message(m: &mut Machine<Self>, exception: Value) -> (String, String);

    /// The name under which an open value is dealt, if it is a symbol.
    fn symbol(m: &mut Machine<Self>, value: Value) -> Option<Str>;

    /// The complaint about a value that `entry` deals and that is no symbol.
    fn not_a_symbol(m: &mut Machine<Self>, value: Value, entry: &str, is_watched: bool) -> String;

    /// `None` for a result that has no parts.
    fn fields(m: &mut Machine<Self>, result: Value) -> Run<Option<Fields>>;
    fn field_value(m: &mut Machine<Self>, value: Value) -> Run<Returned>;
    /// A number as the language prints it.
    fn spell(amount: &Fraction, numeral: Numeral) -> String;
}
