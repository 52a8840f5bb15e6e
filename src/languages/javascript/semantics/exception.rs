//! Throwing and catching.

use super::Machine;
use crate::javascript::names;
use crate::vm::bytecode::Site;
use crate::vm::values::{Kind, Run, Shape, Stop, Value};

impl Machine<'_> {
    /// An error that the library throws again keeps the place where it was first thrown.
    pub(super) fn throw(&mut self, is_again: bool) -> Run<()> {
        let thrown = self.pop();
        let thrown = self.look(thrown)?;
        let first_site = self.heap.of_kind(thrown, Kind::Instance).and_then(|it| it.attribute(names::RAISED_AT));
        if let Some(Value::Unknown(place)) = first_site.filter(|_| is_again || !self.is_in_user_code()) {
            self.raised_at = Some(Site(place.origin.0)).filter(|_| !place.cause.is_curable());
        }
        Err(Stop::Raise(thrown).into())
    }

    pub(super) fn catch(&mut self, stop: Stop) -> Run<Value> {
        // The interpreter's wording is for its reports. It is not always V8's, so the game may not depend on it.
        let wording = "the wording of a built-in error is not modelled\ntest its `name`";
        let (thrown, words) = match stop {
            Stop::Raise(thrown) => (thrown, String::new()),
            Stop::Error(class, message) => {
                let prototype = self.peek(self.builtin(class), names::PROTOTYPE).unwrap_or(Value::Null);
                let (error, hidden) =
                    (self.heap.new_instance(prototype, Value::Unbound), self.unmodelled(wording, Shape::Text));
                self.define_hidden(error, Value::Str(names::MESSAGE), Value::Unknown(hidden))?;
                (error, message)
            }
            other => return Err(other.into()),
        };
        let place = Value::Unknown(self.unmodelled(&words, Shape::Alien));
        self.raised_at = None;
        if let Some(error) = self.heap.such(thrown, |kind| kind == Kind::Instance).and_then(|it| self.heap.get_mut(it))
            && error.attribute(names::RAISED_AT).is_none()
        {
            error.set_attribute(names::RAISED_AT, place);
        }
        Ok(thrown)
    }

    pub(super) fn class_and_message(&mut self, thrown: Value) -> (String, String) {
        let [name, message, place] = [names::NAME, names::MESSAGE, names::RAISED_AT].map(|key| self.peek(thrown, key));
        match (name, message, place) {
            (Some(name), Some(Value::Unknown(_)), Some(Value::Unknown(place))) => {
                (self.described(name), self.heap.text(place.name).into())
            }
            (Some(name), Some(message), _) => (self.described(name), self.described(message)),
            _ => ("Uncaught".into(), self.described(thrown)),
        }
    }

    /// A value for a message. It runs no code and opens no draw.
    pub fn described(&mut self, value: Value) -> String {
        let text = self.primitive_text(self.settled(value));
        text.map_or("...", |text| self.heap.text(text))
            .trim_start_matches('\0')
            .split('\0')
            .next()
            .unwrap_or_default()
            .into()
    }
}
