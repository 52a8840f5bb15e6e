//! Calls. Those that may push a frame give an unbound value when they have.

use smallvec::SmallVec;

use super::{CallArgs, Effect, Flow, FrameRole, Machine, Native};
use crate::python::names;
use crate::vm::bytecode::Code;
use crate::vm::values::{Kind, Ref, Run, Shape, Str, Value, need, raise, refuse};

impl Machine<'_> {
    /// Calls `callee` and waits for the result.
    pub fn call(&mut self, callee: Value, values: &[Value]) -> Run<Value> {
        self.complete(|machine| machine.invoke(callee, CallArgs::of(values)))
    }

    pub fn invoke(&mut self, callee: Value, arguments: CallArgs) -> Run<Value> {
        let callee = self.look(callee)?;
        let object = match callee {
            Value::Native(native) => return self.call_native(native, arguments),
            Value::Unknown(unknown) => return self.call_unknown(unknown, &arguments),
            Value::Ref(object) => object,
            _ => return self.not_callable(callee),
        };
        let held = self.heap.get(object);
        match held.kind {
            Kind::Function if let Some(code) = held.code() => {
                if self.alike().is_some()
                    && self.program.code(code).is_library
                    && let Some(pairs) = self.anonymous_pairing(&self.program.code(code).name, &arguments)
                {
                    return Ok(pairs);
                }
                self.enter(code, Some(object), &arguments, FrameRole::Call, Value::Unbound)
            }
            Kind::Class => self.construct(callee, arguments),
            Kind::Method => match (held.receiver(), held.bound_function()) {
                (receiver, Value::Str(name)) => self.call_bound_builtin(receiver, name, arguments),
                (receiver, function) => self.nested(1, |machine| machine.invoke(function, arguments.after(receiver))),
            },
            Kind::StaticMethod => {
                let function = held.wrapped();
                self.nested(1, |machine| machine.invoke(function, arguments))
            }
            _ => match self.known(callee).map(|callee| self.special(callee, names::CALL))? {
                Some(method) => self.nested(1, |machine| machine.invoke(method, arguments.after(callee))),
                None => self.not_callable(callee),
            },
        }
    }

    fn not_callable(&self, callee: Value) -> Run<Value> {
        raise("TypeError", format!("'{}' object is not callable", self.type_name(callee)))
    }

    /// A method taken from a type, such as `str.upper`, finds its receiver among the arguments.
    fn call_bound_builtin(&mut self, receiver: Value, name: Str, mut arguments: CallArgs) -> Run<Value> {
        let is_unbound = matches!(receiver, Value::Native(_)) && !arguments.values.is_empty();
        let receiver = if is_unbound { arguments.values.remove(0) } else { receiver };
        let receiver = self.look(receiver)?;
        self.builtin_method(self.payload(receiver), name, arguments)
    }

    pub fn invoke_method(&mut self, receiver: Value, name: Str, arguments: CallArgs) -> Run<Value> {
        let receiver = self.look(receiver)?;
        if let Value::Module(module) = receiver
            && let Some(function) = self.module_attribute(module, name)
        {
            return self.invoke(function, arguments);
        }
        match self.heap.object(receiver) {
            Some(instance) if instance.kind == Kind::Instance && instance.attribute(name).is_none() => {
                let method = self.class_attribute(instance.class(), name);
                if let Some(method) = method.filter(|&method| self.heap.kind(method) == Some(Kind::Function)) {
                    return self.invoke(method, arguments.after(receiver));
                }
            }
            _ if self.has_builtin_methods(receiver) => return self.builtin_method(receiver, name, arguments),
            _ => {}
        }
        if self.ending_of(receiver).is_some() && self.heap.text(name) == "endswith" && arguments.all().count() == 1 {
            return self.invoke(self.builtin("_ending_is"), arguments.after(receiver));
        }
        if let Value::Unknown(unknown) = receiver {
            match unknown.shape {
                Shape::Alien => {}
                Shape::Any => return need(unknown),
                _ if arguments.all().any(|argument| self.heap.shape(argument) == Shape::Any) => return need(unknown),
                _ => return self.risk(unknown).map(|()| Value::Unknown(unknown.derived(Shape::Plain))),
            }
        }
        let method = self.complete(|machine| machine.attribute(receiver, name))?;
        self.invoke(method, arguments)
    }

    pub(super) fn has_builtin_methods(&self, value: Value) -> bool {
        match self.heap.object(value).map(|object| object.former_kind()) {
            Some(kind) => kind.is_collection() || matches!(kind, Kind::Slice | Kind::Iterator | Kind::Generator),
            None => value.is_number() || matches!(value, Value::Str(_)),
        }
    }

    /// A method that Rust doesn't have may be in the built-ins module, as `_list_sort` is.
    pub(super) fn builtin_method(&mut self, receiver: Value, name: Str, arguments: CallArgs) -> Run<Value> {
        let text = self.heap.detached(name);
        // The generator may read the container as it grows.
        if matches!(&*text, "extend" | "extendleft" | "update") && self.begins_with_generator(&arguments) {
            let method = self.heap.new_method(receiver, Value::Str(name));
            return self.invoke(self.builtin("_fed"), arguments.after(method));
        }
        if !self.might_have_method(receiver, &text) {
            return self.no_builtin_method(receiver, &text);
        }
        if let Some(result) = self.anonymous_method(receiver, &text, &arguments)? {
            return Ok(result);
        }
        if let Some(result) = (self.library.method)(self, receiver, &text, &arguments)? {
            return Ok(result);
        }
        match self.method_in_python(receiver, &text) {
            Some(method) => self.invoke(method, arguments.after(receiver)),
            None => self.no_builtin_method(receiver, &text),
        }
    }

    fn method_in_python(&self, receiver: Value, name: &str) -> Option<Value> {
        let family =
            self.heap.object(receiver).map(|object| object.former_kind()).filter(|kind| kind.is_dict()).map(|_| "dict");
        let owners = [Some(self.type_name(receiver)), family, Some("any")];
        owners
            .into_iter()
            .flatten()
            .map(|owner| self.builtin(&format!("_{owner}_{name}")))
            .find(|found| found.is_bound())
    }

    #[inline]
    pub(super) fn call_from_stack(&mut self, method: Option<Str>, count: u32, keywords: u32) -> Run<Flow> {
        let names = &self.program.keywords[keywords as usize];
        let (start, depth) = (self.stack.len() - count as usize - 1, self.frames.len());
        let arguments_in = |operands: &[Value]| {
            let (values, named) = operands[1..].split_at(count as usize - names.len());
            let mut arguments = CallArgs::of(values);
            arguments.named.extend(names.iter().copied().zip(named.iter().copied()));
            arguments
        };
        let call = |machine: &mut Self, callee, arguments| match method {
            Some(name) => machine.invoke_method(callee, name, arguments),
            None => machine.invoke(callee, arguments),
        };
        let (callee, arguments) = (self.stack[start], arguments_in(&self.stack[start..]));
        let mut result = None;
        if self.dice.is_none() && self.is_worth_deferring(callee) {
            let operands: SmallVec<[Value; 6]> = self.stack[start..].into();
            result = self.deferred(&operands, |machine, open| call(machine, open[0], arguments_in(open)))?;
        }
        self.stack.truncate(start);
        let result = match result {
            Some(sealed) => sealed,
            None => call(self, callee, arguments)?,
        };
        self.after_call(result, depth)
    }

    /// The library leaves a draw sealed wherever it can, so only the user's calls are tried.
    fn is_worth_deferring(&self, callee: Value) -> bool {
        let is_own = match callee {
            Value::Sealed(_) => true,
            Value::Module(module) => !self.program.modules[module as usize].is_library,
            _ => self.heap.kind(callee).is_some_and(|kind| kind.is_definition() || kind == Kind::Instance),
        };
        is_own && self.is_in_user_code()
    }

    pub(super) fn call_spread(&mut self) -> Run<Flow> {
        let (named, values, callee) = (self.pop(), self.pop(), self.pop());
        let callee = self.look(callee)?;
        let lost = self.unknown_in(values).or(self.unknown_in(named));
        let takes_anything = callee == self.builtin("print") || self.heap.shape(callee) == Shape::Alien;
        let arguments = match lost {
            Some(_) if takes_anything => CallArgs::of(&[values, named]),
            Some(unknown) => return need(unknown),
            None => {
                let mut arguments = CallArgs::of(self.heap.items(values));
                for pair in self.heap.items(named).chunks_exact(2) {
                    let Value::Str(name) = pair[0] else { return raise("TypeError", "keywords must be strings") };
                    arguments.named.push((name, pair[1]));
                }
                arguments
            }
        };
        let depth = self.frames.len();
        let result = self.invoke(callee, arguments)?;
        self.after_call(result, depth)
    }

    pub(super) fn bind(&mut self, code: &Code, function: Option<Ref>, arguments: &CallArgs, base: usize) -> Run<()> {
        let signature = code.signature;
        let complain = |what: String| raise("TypeError", format!("{}() {what}", code.name));
        let (given, surplus) = arguments.values.split_at(arguments.values.len().min(signature.positional));
        self.stack[base..base + given.len()].copy_from_slice(given);
        if signature.has_rest {
            self.stack[base + signature.named] = self.collection(Kind::Tuple, surplus)?;
        } else if !surplus.is_empty() {
            return complain(format!(
                "takes {} positional arguments but {} were given",
                given.len(),
                arguments.values.len()
            ));
        }
        let mut others = Vec::new();
        for &(name, value) in &arguments.named {
            match (signature.positional_only..signature.named).find(|&slot| code.slot_names[slot] == name) {
                Some(slot) if slot >= given.len() => self.stack[base + slot] = value,
                Some(_) => return complain(format!("got multiple values for argument '{}'", self.heap.text(name))),
                None if signature.has_keywords => others.extend([Value::Str(name), value]),
                None if code.is_library => {
                    return refuse(format!(
                        "the argument `{}` of `{}` is not supported",
                        self.heap.text(name),
                        code.name
                    ));
                }
                None => return complain(format!("got an unexpected keyword argument '{}'", self.heap.text(name))),
            }
        }
        if signature.has_keywords {
            self.stack[base + signature.named + usize::from(signature.has_rest)] =
                self.collection(Kind::Dict, &others)?;
        }
        for slot in given.len()..signature.named {
            if !self.stack[base + slot].is_bound() {
                self.stack[base + slot] =
                    function.map_or(Value::Unbound, |function| self.heap.get(function).items[slot]);
            }
            if !self.stack[base + slot].is_bound() {
                return complain(format!("is missing the argument '{}'", self.heap.text(code.slot_names[slot])));
            }
        }
        Ok(())
    }

    pub(super) fn call_native(&mut self, native: u16, arguments: CallArgs) -> Run<Value> {
        if self.alike().is_some()
            && let Some(result) = self.anonymous_call(native, &arguments)?
        {
            return Ok(result);
        }
        self.call_plain_native(native, arguments)
    }

    pub(super) fn call_plain_native(&mut self, native: u16, arguments: CallArgs) -> Run<Value> {
        let &Native(_, effect, body) = self.library.natives[native as usize];
        if matches!(effect, Effect::Builds(_) | Effect::Sorts) && self.begins_with_generator(&arguments) {
            return self.invoke(self.builtin("_drained"), arguments.after(Value::Native(native)));
        }
        self.guarded(effect, &arguments, |machine| body(machine, &arguments))
    }

    /// A generator is best drained by Python code, which can pause between its draws.
    pub(super) fn begins_with_generator(&self, arguments: &CallArgs) -> bool {
        arguments.values.first().is_some_and(|&first| self.heap.kind(first) == Some(Kind::Generator))
    }

    /// Whether `value` is an iterator, or code that changes something, so that passing it over would be seen.
    pub fn acts_when_used(&self, value: Value) -> bool {
        let Some(object) = self.heap.object(value) else { return false };
        match object.kind {
            Kind::Iterator | Kind::Generator | Kind::Class => true,
            Kind::Function => {
                object.code().is_some_and(|code| self.program.code(code).acts || self.program.code(code).is_library)
            }
            Kind::Method => object.bound_function().target().is_none() || self.acts_when_used(object.bound_function()),
            Kind::Instance => [names::CALL, names::NEXT].iter().any(|&name| self.special(value, name).is_some()),
            _ => false,
        }
    }
}
