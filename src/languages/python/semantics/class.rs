//! Classes: making them, making instances of them, and asking what something is.

use super::{CallArgs, FrameRole, Machine};
use crate::python::names;
use crate::vm::values::{Kind, Object, Run, Str, Value, raise, refuse};

/// The built-in types whose instances start empty and are filled by `__init__`.
const FILLED_LATER: [&str; 6] = ["list", "dict", "set", "deque", "Counter", "defaultdict"];

impl Machine<'_> {
    /// `parts` are the name, the bases, and then names and values in turn.
    pub fn make_class(&mut self, parts: &[Value]) -> Run<Value> {
        let mut bases = self.items(parts[1])?;
        bases.dedup();
        if bases.is_empty() {
            bases.extend(Some(self.builtin("object")).filter(|object| object.is_bound()));
        }
        let ancestors = self.linearise(&bases)?;
        let ancestors = self.collection(Kind::Tuple, &ancestors)?;
        let members: Vec<Value> = parts[2..].chunks(2).filter(|pair| pair[1].is_bound()).flatten().copied().collect();
        self.charge(members.len())?;
        Ok(Value::Ref(self.heap.add(Kind::Class, parts[0], ancestors, &members)))
    }

    /// Python's C3 order. A base that is built in, or unread, counts as a child of `object`.
    fn linearise(&mut self, bases: &[Value]) -> Run<Vec<Value>> {
        let object = self.builtin("object");
        let line = |&base: &Value| match self.heap.kind(base) {
            Some(Kind::Class) => self.lineage(base).collect(),
            _ => vec![base, object],
        };
        let mut lines: Vec<Vec<Value>> = bases.iter().map(line).chain([bases.to_vec()]).collect();
        let mut order = Vec::new();
        loop {
            lines.retain(|line| !line.is_empty());
            self.charge(lines.iter().map(Vec::len).sum())?;
            let is_free = |class: &Value| lines.iter().all(|line| !line[1..].contains(class));
            match lines.iter().map(|line| line[0]).find(is_free) {
                Some(next) => order.push(next),
                None if lines.is_empty() => return Ok(order),
                None => return raise("TypeError", "cannot create a consistent method resolution order"),
            }
            for line in &mut lines {
                line.retain(|class| Some(class) != order.last());
            }
        }
    }

    /// Where `owner` inherits its attributes from: an instance's class, or a class itself.
    pub fn class_of(&self, owner: Value) -> Value {
        self.heap.of_kind(owner, Kind::Instance).map_or(owner, Object::class)
    }

    pub fn class_attribute(&self, class: Value, name: Str) -> Option<Value> {
        let own = self.heap.object(class)?;
        own.attribute(name).or_else(|| {
            let ancestors = if own.kind == Kind::Class { self.heap.items(own.ancestors()) } else { &[] };
            ancestors.iter().find_map(|&ancestor| self.heap.object(ancestor)?.attribute(name))
        })
    }

    /// The function that gives `value` an operator. A class itself has those named like `_type__iter__`.
    #[inline]
    pub fn special(&self, value: Value, name: Str) -> Option<Value> {
        let object = self.heap.object(value)?;
        match object.kind {
            Kind::Instance => self.class_attribute(object.class(), name),
            Kind::Class => self.class_attribute(value, self.heap.base.find(&format!("_type{}", self.heap.text(name)))?),
            _ => None,
        }
    }

    pub fn special_named(&self, value: Value, name: &str) -> Option<Value> {
        self.heap.such(value, |kind| kind == Kind::Instance)?;
        self.special(value, self.heap.base.find(name)?)
    }

    pub(super) fn construct(&mut self, class: Value, arguments: CallArgs) -> Run<Value> {
        if let Some(hook) = self.class_attribute(class, names::TYPE_CALL) {
            return self.invoke(hook, arguments.after(class));
        }
        let instance = match self.class_attribute(class, names::NEW) {
            Some(new) => self.complete(|machine| machine.invoke(new, arguments.clone().after(class)))?,
            None => self.allocate(class, &arguments)?,
        };
        if self.known(instance).and_then(|instance| self.is_instance(instance, class))? {
            self.initialise(class, instance, arguments)
        } else {
            Ok(instance)
        }
    }

    /// A new instance with no attributes.
    pub fn allocate(&mut self, class: Value, arguments: &CallArgs) -> Run<Value> {
        self.charge(4)?;
        let extended = self.lineage(class).find(|base| matches!(base, Value::Native(_)));
        let payload = match extended {
            Some(Value::Native(base)) if self.native_name(base) == "type" => {
                return refuse("metaclasses are not supported");
            }
            Some(Value::Native(base)) if FILLED_LATER.contains(&self.native_name(base)) => {
                self.call(Value::Native(base), &[])?
            }
            Some(base) => self.call(base, &arguments.values)?,
            None => Value::Unbound,
        };
        Ok(self.heap.new_instance(class, payload))
    }

    fn initialise(&mut self, class: Value, instance: Value, arguments: CallArgs) -> Run<Value> {
        let Some(init) = self.class_attribute(class, names::INIT) else {
            if self.heap.kind(self.payload(instance)).is_some_and(Kind::is_mutable_container) {
                self.complete(|machine| machine.builtin_method(machine.payload(instance), names::INIT, arguments))?;
            }
            return Ok(instance);
        };
        let arguments = arguments.after(instance);
        match self.heap.of_kind(init, Kind::Function).and_then(Object::code) {
            Some(code) => self.enter(code, init.target(), &arguments, FrameRole::Construct, instance),
            None => self.complete(|machine| machine.invoke(init, arguments)).map(|_| instance),
        }
    }

    pub fn type_name(&self, value: Value) -> &str {
        match value {
            Value::None | Value::Null | Value::Unbound => "NoneType",
            Value::Bool(_) => "bool",
            Value::Int(_) | Value::Big(_) => "int",
            Value::Float(..) => "float",
            Value::Ratio(_) => "Fraction",
            Value::Str(_) => "str",
            Value::Native(_) => "builtin_function_or_method",
            Value::Module(_) => "module",
            Value::Sealed(_) | Value::Unknown(_) | Value::Beyond(_) => "object",
            Value::Ref(object) => match self.heap.get(object) {
                instance if instance.kind == Kind::Instance => self.class_name(instance.class()),
                other => kind_name(other.former_kind()),
            },
        }
    }

    pub fn class_name(&self, class: Value) -> &str {
        match (class, self.heap.of_kind(class, Kind::Class).map(Object::class_name)) {
            (Value::Native(native), _) => self.native_name(native),
            (_, Some(Value::Str(name))) => self.heap.text(name),
            _ => "object",
        }
    }

    pub fn type_of(&mut self, value: Value) -> Run<Value> {
        match self.known(value).map(|value| (value, self.heap.object(value)))? {
            (_, Some(instance)) if instance.kind == Kind::Instance => Ok(instance.class()),
            (value, _) => Ok(self.native_named(self.type_name(value)).unwrap_or_else(|| self.builtin("_Other"))),
        }
    }

    pub fn is_instance(&mut self, value: Value, class: Value) -> Run<bool> {
        let own = self.type_of(value)?;
        self.is_subclass(own, class)
    }

    pub fn is_subclass(&mut self, own: Value, class: Value) -> Run<bool> {
        let (own, class) = (self.known(own)?, self.known(class)?);
        if self.heap.kind(class) == Some(Kind::Tuple) {
            for option in self.items(class)? {
                if self.nested(1, |machine| machine.is_subclass(own, option))? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        if let Some(check) = self.heap.base.find("_covers").and_then(|name| self.heap.object(class)?.attribute(name)) {
            return self.call(check, &[class, own]).and_then(|covers| self.truth(covers));
        }
        let is_kind_of = |base: Value| match (base, class) {
            (Value::Native(base), Value::Native(class)) => matches!(
                (self.native_name(base), self.native_name(class)),
                ("bool", "int") | ("Counter" | "defaultdict", "dict")
            ),
            _ => false,
        };
        let inherits = self.lineage(own).any(|base| base == class || is_kind_of(base));
        Ok(inherits || class == self.builtin("object"))
    }
}

/// The name of its Python type.
pub(crate) fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::List => "list",
        Kind::Tuple => "tuple",
        Kind::Deque => "deque",
        Kind::Dict => "dict",
        Kind::Multiset => "Counter",
        Kind::DefaultDict => "defaultdict",
        Kind::Set => "set",
        Kind::FrozenSet => "frozenset",
        Kind::Range => "range",
        Kind::Slice => "slice",
        Kind::Keys => "dict_keys",
        Kind::Values => "dict_values",
        Kind::Items => "dict_items",
        Kind::Iterator => "iterator",
        Kind::Generator => "generator",
        Kind::Instance | Kind::Erased => "object",
        Kind::Class => "type",
        Kind::Function => "function",
        Kind::Method => "method",
        Kind::StaticMethod => "staticmethod",
        Kind::ClassMethod => "classmethod",
        Kind::Property => "property",
        Kind::Super => "super",
        Kind::Cell => "cell",
        Kind::Urn | Kind::Jumble => "urn",
        Kind::Card | Kind::Pick | Kind::Span | Kind::Linear | Kind::Mapped | Kind::Sum => "draw",
    }
}
