//! What `prelude/watch.py` needs of the machine.

use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::values::{Kind, Run, Shape, Value, need, refuse};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("builtins._is_watching", Effect::Acts, |m, _| Ok(Value::Bool(m.marks.is_watching))),
    Native("builtins._begin_watching", Effect::Acts, |m, _| Ok(m.begin_watching())),
    Native("builtins._run_again", Effect::Acts, |m, _| Ok(m.run_again())),
    Native("builtins._is_list", Effect::Acts, |m, args| match m.settled(args.one(m)?) {
        Value::Unknown(hidden) if hidden.cause.is_curable() && hidden.shape == Shape::Any => need(hidden),
        value => Ok(Value::Bool(
            m.heap.object(m.payload(value)).is_some_and(|it| matches!(it.former_kind(), Kind::List | Kind::Deque)),
        )),
    }),
    Native("builtins._printed_lines", Effect::Acts, printed_lines),
];

/// The lines that `print` writes, trimmed, without the blank ones.
fn printed_lines(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [values, separator, end] = args.take(m, ["values", "sep", "end"], 3)?;
    let values = m.items(values)?;
    let mut text_or =
        |value: Value, default: &str| if value.is_none() { Ok(default.into()) } else { m.show(value, false) };
    let (separator, end) = (text_or(separator, " ")?, text_or(end, "\n")?);
    let texts = values.into_iter().map(|value| m.show(value, false)).collect::<Run<Vec<_>>>()?;
    let text = texts.join(&separator) + &end;
    if !text.is_empty() && !text.ends_with('\n') {
        return refuse(
            "this prints part of a line, and each deal must be a whole one\nleave out `end`, or watch a variable",
        );
    }
    super::strings::list(m, text.lines().map(str::trim).filter(|line| !line.is_empty()))
}
