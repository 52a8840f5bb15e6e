//! Raising and catching.

use super::Machine;
use crate::python::names;
use crate::vm::bytecode::Site;
use crate::vm::values::{Kind, Run, Shape, Stop, Value, need, raise};

impl Machine<'_> {
    pub(super) fn throw(&mut self, is_again: bool) -> Run<()> {
        let thrown = self.pop();
        let mut exception = self.known(thrown)?;
        if self.heap.kind(exception) == Some(Kind::Class) {
            exception = self.call(exception, &[])?;
        }
        if let Some(unknown) = self.unknown_in(exception) {
            return need(unknown);
        }
        if !self.is_instance(exception, self.builtin("BaseException"))? {
            return raise("TypeError", "exceptions must derive from BaseException");
        }
        let is_worded =
            ["KeyError", "StopIteration", "SystemExit"].iter().all(|&class| self.type_name(exception) != class);
        let arguments =
            self.heap.object(exception).and_then(|object| object.attribute(names::ARGS)).unwrap_or_default();
        if let &[message] = self.heap.items(arguments)
            && is_worded
            && !is_again
            && !self.is_in_user_code()
        {
            self.hide_message(exception, message)?;
        }
        let first_site = self.heap.object(exception).and_then(|object| object.attribute(names::RAISED_AT)?.as_int());
        self.raised_at = first_site.filter(|_| is_again).map(|site| Site(site as u32));
        Err(Stop::Raise(exception).into())
    }

    pub fn is_exception(&mut self, stop: &Stop, class: &str) -> bool {
        match *stop {
            Stop::Error(raised, _) => raised == class,
            Stop::Raise(exception) => self.is_instance(exception, self.builtin(class)).unwrap_or(false),
            _ => false,
        }
    }

    /// Ends the flight of an exception, and gives it as an object.
    pub fn catch(&mut self, stop: Stop) -> Run<Value> {
        let site = Value::Int(self.raised_at.take().unwrap_or_default().0.into());
        let exception = match stop {
            Stop::Raise(exception) => exception,
            Stop::Error(class, message) => {
                let exception = self.heap.new_instance(self.builtin(class), Value::Unbound);
                if !message.is_empty() {
                    let message = self.heap.string(&message);
                    self.hide_message(exception, message)?;
                }
                exception
            }
            other => return Err(other.into()),
        };
        if let Some(object) = exception.target().and_then(|object| self.heap.get_mut(object)) {
            object.set_attribute(names::RAISED_AT, site);
        }
        Ok(exception)
    }

    /// The interpreter's own wording is for its reports. It is not CPython's, so the game may not depend on it.
    fn hide_message(&mut self, exception: Value, message: Value) -> Run<()> {
        let text = self.unmodelled("the wording of a built-in exception is not modelled\ntest its class", Shape::Text);
        let arguments = self.collection(Kind::Tuple, &[Value::Unknown(text)])?;
        self.set_own(exception, names::ARGS, arguments)?;
        self.set_own(exception, names::MESSAGE, message)
    }
}
