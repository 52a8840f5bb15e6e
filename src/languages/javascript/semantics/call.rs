//! Calls. Those that may push a frame give an unbound value when they have.

use smallvec::SmallVec;

use super::{CallArgs, Effect, FrameRole, Machine, Native, filled, is_nullish};
use crate::javascript::names::{self, Prototype, traits};
use crate::vm::Language;
use crate::vm::bytecode::Code;
use crate::vm::machine::Flow;
use crate::vm::values::{Kind, Run, Shape, Str, Value, need, raise, refuse};

impl Machine<'_> {
    /// Calls `callee` and waits for the result. The first of `values` is `this`.
    pub fn call(&mut self, callee: Value, values: &[Value]) -> Run<Value> {
        self.complete(|m| m.invoke(callee, CallArgs::of(values)))
    }

    /// Starts a function of the prelude.
    pub fn invoke_own(&mut self, name: &str, values: &[Value]) -> Run<Value> {
        self.invoke(self.builtin(name), CallArgs::of(values).after(Value::None))
    }

    pub fn call_own(&mut self, name: &str, values: &[Value]) -> Run<Value> {
        self.complete(|m| m.invoke_own(name, values))
    }

    pub fn invoke(&mut self, callee: Value, arguments: CallArgs) -> Run<Value> {
        let callee = self.look(callee)?;
        match self.code_of(callee) {
            Some(code) if code.traits & traits::CLASS != 0 => raise(
                "TypeError",
                format!("Class constructor {} cannot be invoked without 'new'", self.name_of(callee)),
            ),
            _ => self.enter_function(callee, arguments, FrameRole::Call),
        }
    }

    pub fn code_of(&self, function: Value) -> Option<&Code> {
        self.heap.of_kind(function, Kind::Function)?.code().map(|code| self.program.code(code))
    }

    pub fn name_of(&self, function: Value) -> &str {
        if let Some(&Value::Str(name)) = self.heap.items(function).first() { self.heap.text(name) } else { "" }
    }

    pub fn enter_function(&mut self, callee: Value, arguments: CallArgs, role: FrameRole) -> Run<Value> {
        let id = match (callee, self.heap.of_kind(callee, Kind::Function).and_then(|function| function.code())) {
            (_, Some(id)) => id,
            (Value::Native(native), _) => return self.call_native(native, &arguments),
            (Value::Unknown(unknown), _) => return self.call_unknown(unknown, &arguments),
            _ => return raise("TypeError", format!("{} is not a function", self.callee_text())),
        };
        let subject = if role == FrameRole::Construct { arguments.values[0] } else { Value::Unbound };
        let result = self.enter(id, callee.target(), &arguments, role, subject)?;
        if self.program.code(id).is_coroutine { self.invoke_own("$start", &[result]) } else { Ok(result) }
    }

    /// What the running call has before its brackets.
    fn callee_text(&self) -> &str {
        let span = &self.program.spans[self.site().0 as usize];
        let call = self.program.sources[span.source].text.get(span.bytes.clone()).unwrap_or_default();
        let mut depth = 0;
        let start = call.rfind(|letter| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth == 0
        });
        start.map(|start| &call[..start]).filter(|callee| callee.len() < 60 && self.is_in_user_code()).unwrap_or("this")
    }

    fn call_native(&mut self, native: u16, arguments: &CallArgs) -> Run<Value> {
        let &Native(_, effect, body) = self.library.natives[native as usize];
        if effect == Effect::Acts {
            return body(self, arguments);
        }
        let unknown = match self.attempt(|m| body(m, arguments))? {
            Ok(result) => return Ok(result),
            Err(unknown) if arguments.all().skip(1).any(|it| super::JavaScript::acts_when_used(self, it)) => {
                return need(unknown);
            }
            Err(unknown) => unknown,
        };
        Ok(match effect {
            Effect::Text => Value::Unknown(unknown.derived(Shape::Text)),
            Effect::Spells => Value::Unknown(unknown.derived(Shape::Plain)),
            Effect::Builds(kind) => {
                let shapes = arguments
                    .all()
                    .map(|it| self.heap.object(it).map_or(self.heap.shape(it), |it| self.heap.erased_shape(it)));
                self.erased(kind, unknown.derived(shapes.fold(Shape::Plain, Shape::join)))
            }
            _ => Value::Unknown(unknown.derived(Shape::Number)),
        })
    }

    /// `new callee(...)`. The first argument is a place for the new object.
    pub fn construct(&mut self, callee: Value, mut arguments: CallArgs) -> Run<Value> {
        let callee = self.look(callee)?;
        if let Value::Unknown(unknown) = callee {
            return self.call_unknown(unknown, &arguments);
        }
        let Some(code) = self.code_of(callee).filter(|code| code.traits & traits::CONSTRUCTS != 0) else {
            return raise(
                "TypeError",
                format!("{} is not a constructor", self.callee_text().trim_start_matches("new ")),
            );
        };
        let may_give_another = code.gives_a_value();
        let prototype = self.get(callee, Value::Str(names::PROTOTYPE)).and_then(|it| self.known(it))?;
        let prototype =
            if self.holder(prototype).is_some() { prototype } else { self.builtin_prototype(Prototype::Object) };
        self.charge(4)?;
        arguments.values[0] = self.heap.new_instance(prototype, Value::Unbound);
        if may_give_another {
            let rest = self.list(&arguments.values[1..])?;
            return self.invoke_own("$constructed", &[callee, arguments.values[0], rest]);
        }
        self.enter_function(callee, arguments, FrameRole::Construct)
    }

    /// `super(...)`, whose result is not used.
    pub fn construct_parent(&mut self, parent: Value, arguments: CallArgs) -> Run<Value> {
        match self.look(parent)? {
            Value::Unknown(unread) if unread.shape == Shape::Alien => {
                self.call_unknown(unread, &arguments.without_receiver())
            }
            parent if self.code_of(parent).is_some_and(Code::gives_a_value) && self.name_of(parent) != "Error" => {
                refuse(format!("extending `{}` is not supported\nkeep one in a field instead", self.name_of(parent)))
            }
            parent => self.enter_function(parent, arguments, FrameRole::Call),
        }
    }

    fn invoke_method(&mut self, name: Str, mut arguments: CallArgs) -> Run<Value> {
        let receiver = self.revealed(arguments.values[0])?;
        arguments.values[0] = receiver;
        // Nothing can change such a value, and only the library has methods for it.
        if let Value::Unknown(unknown) = receiver
            && unknown.shape == Shape::Plain
            && arguments.all().all(|argument| self.heap.shape(argument) < Shape::Any)
            && (!unknown.cause.is_curable()
                || self.program.user_codes().all(|(_, code)| code.name != self.heap.text(name)))
        {
            return self.risk(unknown).map(|()| Value::Unknown(unknown.derived(Shape::Plain)));
        }
        let method = self.get(receiver, Value::Str(name))?;
        self.invoke(method, arguments)
    }

    #[inline]
    pub(super) fn call_from_stack(&mut self, method: Option<Str>, count: u32) -> Run<Flow> {
        let (start, depth) = (self.stack.len() - count as usize - 1, self.frames.len());
        let operands: SmallVec<[Value; 6]> = self.stack.drain(start..).collect();
        let call = |m: &mut Self, operands: &[Value]| match method {
            Some(name) => m.invoke_method(name, CallArgs::of(operands)),
            None => m.invoke(operands[0], CallArgs::of(&operands[1..]).after(Value::None)),
        };
        let sealed = if self.dice.is_none() && self.is_worth_deferring(&operands) {
            self.deferred(&operands, call)?
        } else {
            None
        };
        let result = sealed.map_or_else(|| call(self, &operands), Ok)?;
        self.after_call(result, depth)
    }

    /// The library leaves a draw sealed wherever it can, so only what may be the user's code is tried.
    fn is_worth_deferring(&self, operands: &[Value]) -> bool {
        let is_own = |&operand: &Value| self.code_of(operand).is_some_and(|code| !code.is_library);
        match operands[0] {
            Value::Native(_) => operands.get(1).is_some_and(is_own),
            callee => !self.is_array(callee) && (self.is_in_user_code() || is_own(&callee)),
        }
    }

    /// The stack holds the function, its `this` and an array.
    pub(super) fn call_spread(&mut self) -> Run<Flow> {
        let ([callee, receiver, list], depth) = (self.operands(), self.frames.len());
        let result = self.apply_to(callee, receiver, list)?;
        self.after_call(result, depth)
    }

    pub fn apply_to(&mut self, callee: Value, receiver: Value, list: Value) -> Run<Value> {
        let list = self.look(list)?;
        match (self.unknown_in(list), self.look(callee)?) {
            (Some(_), Value::Unknown(unread)) => self.call_unknown(unread, &CallArgs::of(&[receiver, list])),
            (Some(unknown), _) => need(unknown),
            (None, callee) => {
                let values = self.heap.items(list).iter().map(|&item| filled(item));
                let arguments = CallArgs { values: [receiver].into_iter().chain(values).collect(), named: Vec::new() };
                self.charge(arguments.values.len())?;
                self.invoke(callee, arguments)
            }
        }
    }

    /// A code that `has_keywords` reads `arguments`.
    pub(super) fn bind(&mut self, code: &Code, arguments: &CallArgs, base: usize) -> Run<()> {
        let (named, values) = (code.signature.named, &arguments.values);
        for slot in 0..named {
            self.stack[base + slot] = values.get(slot).copied().unwrap_or(Value::None);
        }
        if named > 0 && code.traits & traits::STRICT == 0 && is_nullish(self.stack[base]) {
            self.stack[base] = Value::Module(names::WINDOW);
        }
        let lists = [(code.signature.has_rest, named), (code.signature.has_keywords, 1)];
        for (slot, (_, first)) in (named..).zip(lists.into_iter().filter(|&(is_wanted, _)| is_wanted)) {
            self.stack[base + slot] = self.list(values.get(first..).unwrap_or_default())?;
        }
        Ok(())
    }
}
