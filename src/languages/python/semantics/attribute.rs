//! Reading and writing attributes.

use super::{CallArgs, HAS_NUMPY_SCALARS, Machine, PATCHES_LIBRARY};
use crate::languages::has_word;
use crate::python::names;
use crate::vm::values::{Kind, Object, Ref, Run, Shape, Stop, Str, Unknown, Value, need, raise, refuse};

impl Machine<'_> {
    /// The result is unbound if a property's frame has been pushed.
    pub fn attribute(&mut self, owner: Value, name: Str) -> Run<Value> {
        let owner = self.look(owner)?;
        match self.find_attribute(owner, name)? {
            Some(found) => Ok(found),
            None => self.no_attribute(owner, self.heap.text(name)),
        }
    }

    fn no_attribute<T>(&self, owner: Value, name: &str) -> Run<T> {
        let is_class = self.heap.kind(owner) == Some(Kind::Class);
        let owner = if is_class { self.class_name(owner) } else { self.type_name(owner) };
        raise("AttributeError", format!("'{owner}' object has no attribute '{name}'"))
    }

    pub(super) fn no_builtin_method(&self, owner: Value, name: &str) -> Run<Value> {
        if self.might_have_method(owner, name) {
            return refuse(format!("{}.{name} is not supported\nwrite it out with a loop", self.type_name(owner)));
        }
        self.no_attribute(owner, name)
    }

    pub(super) fn might_have_method(&self, owner: Value, name: &str) -> bool {
        super::members::has(self.type_name(owner), name)
            || self.marks.own[HAS_NUMPY_SCALARS]
                && owner.target().is_none()
                && matches!(name, "item" | "tolist" | "astype")
    }

    /// `owner` must be open.
    pub fn find_attribute(&mut self, owner: Value, name: Str) -> Run<Option<Value>> {
        match (owner, self.heap.object(owner)) {
            (_, Some(instance)) if instance.kind == Kind::Instance => match instance.attribute(name) {
                Some(own) => Ok(Some(own)),
                None => self.inherited(owner, instance.class(), name, 0),
            },
            (_, Some(class)) if class.kind == Kind::Class => self.attribute_of_class(owner, name),
            (_, Some(proxy)) if proxy.kind == Kind::Super => {
                self.attribute_beyond(proxy.receiver(), proxy.searched_beyond(), name)
            }
            (Value::Module(module), _) => Ok(self.module_attribute(module, name)),
            (Value::Unknown(unknown), _) => self.attribute_of_unknown(unknown, name).map(Some),
            (_, Some(erased)) if erased.kind == Kind::Erased && !self.has_builtin_methods(owner) => {
                Ok(self.unknown_in(owner).map(Value::Unknown))
            }
            _ => self.attribute_of_builtin(owner, name),
        }
    }

    /// Looks in the lineage of `class`, leaving out its first `skipped`, for something to bind to `receiver`.
    fn inherited(&mut self, receiver: Value, class: Value, name: Str, skipped: usize) -> Run<Option<Value>> {
        let found = self.lineage(class).skip(skipped).find_map(|class| self.heap.object(class)?.attribute(name));
        if let Some(member) = found {
            return self.bind_member(member, name, receiver, class).map(Some);
        }
        let unread =
            self.lineage(class).find_map(|base| if let Value::Unknown(base) = base { Some(base) } else { None });
        let payload = self.payload(receiver);
        match (name, unread) {
            (names::CLASS, _) => Ok(Some(class)),
            (names::NEW, _) => Ok(Some(self.builtin("_new"))),
            (names::SET_ATTR, _) => Ok(Some(self.heap.new_method(receiver, self.builtin("_set_plainly")))),
            (_, Some(base)) => self.inherited_from_unread(base, name).map(Some),
            _ if payload != receiver && self.might_have_method(payload, self.heap.text(name)) => {
                self.attribute_of_builtin(payload, name)
            }
            (names::INIT | names::INIT_SUBCLASS, _) => Ok(Some(self.builtin("_nothing"))),
            _ if self.heap.text(name) == "__dict__" => self.call(self.builtin("vars"), &[receiver]).map(Some),
            _ if self.is_unsupported_member(class, name) => {
                refuse(format!("`{}.{}` is not supported", self.class_name(class), self.heap.text(name)))
            }
            _ if matches!(self.heap.text(name), "__doc__" | "__module__") => {
                self.attribute_of_builtin(Value::None, name)
            }
            _ => match self.special(receiver, names::GET_ATTR).filter(|_| skipped == 0) {
                Some(fallback) => self.invoke(fallback, CallArgs::of(&[receiver, Value::Str(name)])).map(Some),
                None => Ok(None),
            },
        }
    }

    /// Whether CPython has this member, though the library's class doesn't. Such a class lists them in `_lacks_`.
    fn is_unsupported_member(&self, class: Value, name: Str) -> bool {
        let name = self.heap.text(name);
        let lists = |base: Value| match (base, self.heap.object(base).and_then(|base| base.attribute(names::LACKS))) {
            (_, Some(Value::Str(lacking))) => has_word(self.heap.text(lacking), name),
            (Value::Native(base), _) => super::members::has(self.native_name(base), name),
            _ => false,
        };
        self.lineage(class).any(lists)
    }

    /// `receiver` is the class itself when the member is read from the class.
    fn bind_member(&mut self, member: Value, name: Str, receiver: Value, class: Value) -> Run<Value> {
        if let Value::Unknown(unknown @ Unknown { shape: Shape::Any, .. }) = member {
            return need(unknown);
        }
        let Some(object) = self.heap.object(member) else { return Ok(member) };
        let is_instance = receiver != class;
        match object.kind {
            Kind::Function if is_instance => Ok(self.heap.new_method(receiver, member)),
            // If the getter raises `AttributeError`, CPython asks `__getattr__`.
            Kind::Property if is_instance && let Some(fallback) = self.special(receiver, names::GET_ATTR) => self
                .invoke(
                    self.builtin("_get_or_fall_back"),
                    CallArgs::of(&[object.getter(), fallback, receiver, Value::Str(name)]),
                ),
            Kind::Property if is_instance => self.invoke(object.getter(), CallArgs::of(&[receiver])),
            Kind::StaticMethod => Ok(object.wrapped()),
            Kind::ClassMethod => Ok(self.heap.new_method(class, object.wrapped())),
            Kind::Instance if let Some(getter) = self.special(member, names::GET) => {
                self.invoke(getter, CallArgs::of(&[member, if is_instance { receiver } else { Value::None }, class]))
            }
            _ => Ok(member),
        }
    }

    fn attribute_of_class(&mut self, class: Value, name: Str) -> Run<Option<Value>> {
        match self.heap.text(name) {
            "__name__" | "__qualname__" => Ok(self.heap.object(class).map(Object::class_name)),
            "__mro__" => self.collection(Kind::Tuple, &self.lineage(class).collect::<Vec<_>>()).map(Some),
            "__setattr__" if self.class_attribute(class, name).is_none() => Ok(Some(self.builtin("_set_plainly"))),
            "__subclasses__" => refuse("`__subclasses__` is not supported\nlist the classes by name"),
            _ => self.inherited(class, class, name, 0),
        }
    }

    fn attribute_beyond(&mut self, receiver: Value, after: Value, name: Str) -> Run<Option<Value>> {
        let (receiver, after) = (self.known(receiver)?, self.known(after)?);
        let class = if self.heap.kind(receiver) == Some(Kind::Class) { receiver } else { self.type_of(receiver)? };
        let skipped = self.lineage(class).position(|base| base == after).map_or(1, |place| place + 1);
        self.inherited(receiver, class, name, skipped)
    }

    fn attribute_of_builtin(&mut self, owner: Value, name: Str) -> Run<Option<Value>> {
        let text = self.heap.detached(name);
        let (kind, object) = (self.heap.kind(owner), self.heap.object(owner));
        let field = |read: fn(&Object) -> Value| object.map_or(Value::Unbound, read);
        let part = ["start", "stop", "step"].iter().position(|&part| part == text);
        Ok(Some(match (kind, &*text, owner) {
            (Some(Kind::Function), _, _)
                if let Some(own) = self.heap.object(field(Object::namespace)).and_then(|all| all.attribute(name)) =>
            {
                own
            }
            (Some(Kind::Function), "__name__" | "__qualname__", _)
                if let Some(code) = object.and_then(Object::code) =>
            {
                self.heap.string(&self.program.code(code).name)
            }
            (Some(Kind::Range | Kind::Slice), _, _) if let Some(part) = part => self.heap.items(owner)[part],
            (Some(Kind::Deque), "maxlen", _) => field(Object::max_len),
            (Some(Kind::Erased), "maxlen", _) => self.known(owner)?,
            (Some(Kind::Property), "setter", _) => {
                self.heap.new_method(field(Object::getter), self.builtin("property"))
            }
            (Some(Kind::Property), "fget", _) => field(Object::getter),
            (Some(Kind::Method), "__self__", _) => field(Object::receiver),
            (_, "__class__", _) => self.type_of(owner)?,
            (_, "__doc__" | "__module__" | "__code__" | "__defaults__", _) => {
                Value::Unknown(self.unmodelled(&format!("`{text}` is not modelled"), Shape::Plain))
            }
            (Some(Kind::Function | Kind::Method), "__call__", _) => owner,
            (Some(Kind::Method), "__func__", _) => field(Object::bound_function),
            (Some(Kind::Method), "__name__", _) => match field(Object::bound_function) {
                name @ Value::Str(_) => name,
                function => return self.find_attribute(function, name),
            },
            (Some(Kind::Property), "getter" | "deleter" | "fset", _)
            | (Some(Kind::DefaultDict), "default_factory", _) => return refuse(format!("`{text}` is not supported")),
            (_, "real" | "imag", _) if owner.is_number() => return refuse(format!("`{text}` is not supported")),
            (_, "__name__", Value::Native(native)) => self.heap.string(self.native_name(native)),
            (_, "__new__", Value::Native(_)) => self.builtin("_new"),
            (_, "fromkeys", Value::Native(native)) if self.native_name(native) == "dict" => self.builtin("_fromkeys"),
            (_, _, Value::Native(native)) if super::members::has(self.native_name(native), &text) => {
                self.heap.new_method(owner, Value::Str(name))
            }
            (_, "numerator" | "denominator", _)
                if !matches!(owner, Value::Float(..))
                    && let Some(exact) = self.heap.fraction(owner) =>
            {
                let (numerator, denominator) = exact.into_parts();
                self.heap.integer(if text == "numerator" { numerator } else { denominator.into() })
            }
            _ if self.has_builtin_methods(owner) && self.might_have_method(owner, &text) => {
                self.heap.new_method(owner, Value::Str(name))
            }
            _ => return Ok(None),
        }))
    }

    pub fn set_attribute(&mut self, owner: Value, name: Str, value: Value) -> Run<()> {
        let owner = self.look(owner)?;
        match self.special(owner, names::SET_ATTR).filter(|_| value.is_bound()) {
            Some(hook) => self.call(hook, &[owner, Value::Str(name), value]).map(drop),
            None => self.set_plainly(owner, name, value),
        }
    }

    /// `object.__setattr__`, which asks the class only for a property or another descriptor.
    pub fn set_plainly(&mut self, owner: Value, name: Str, value: Value) -> Run<()> {
        if let Some(instance) = self.heap.of_kind(owner, Kind::Instance) {
            let member = self.class_attribute(instance.class(), name).unwrap_or_default();
            if let Some(setter) = self.heap.of_kind(member, Kind::Property).map(Object::setter) {
                if setter.is_none() || !value.is_bound() {
                    return raise("AttributeError", format!("property '{}' has no setter", self.heap.text(name)));
                }
                return self.call(setter, &[owner, value]).map(drop);
            }
            if let Some(setter) = self.special(member, names::SET) {
                return self.call(setter, &[member, owner, value]).map(drop);
            }
            if instance.attribute(name).is_none() {
                if matches!(self.heap.text(name), "__dict__" | "__class__") {
                    return refuse(format!("assigning to `{}` is not supported", self.heap.text(name)));
                }
                if !value.is_bound() || self.is_outside_slots(owner, name)? {
                    return self.no_attribute(owner, self.heap.text(name));
                }
            }
        }
        self.set_own(owner, name, value)
    }

    /// Whether every class of `owner` has `__slots__`, and none of them lists `name`.
    fn is_outside_slots(&mut self, owner: Value, name: Str) -> Run<bool> {
        let slots = names::SLOTS;
        if self.special(owner, slots).is_none() {
            return Ok(false);
        }
        let object = self.builtin("object");
        let classes =
            self.lineage(self.class_of(owner)).filter(|&class| class != object && !matches!(class, Value::Native(_)));
        let lists: Option<Vec<Value>> = classes.map(|class| self.heap.object(class)?.attribute(slots)).collect();
        let Some(lists) = lists.filter(|_| !self.heap.text(name).contains("__")) else { return Ok(false) };
        let any = self.heap.string("__dict__");
        for list in lists {
            if self.contains(list, Value::Str(name))? || self.contains(list, any)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Sets an attribute without asking the class.
    pub fn set_own(&mut self, owner: Value, name: Str, value: Value) -> Run<()> {
        match (owner, self.heap.kind(owner)) {
            (_, Some(Kind::Function | Kind::Class))
                if let name @ ("__defaults__" | "__kwdefaults__" | "__code__" | "__bases__") = self.heap.text(name) =>
            {
                refuse(format!("assigning to `{name}` is not supported"))
            }
            (Value::Ref(object), Some(Kind::Instance | Kind::Class)) => self.write_attribute(object, name, value),
            (Value::Ref(function), Some(Kind::Function)) => {
                if !self.heap.get(function).namespace().is_bound() {
                    let namespace = self.heap.new_instance(self.builtin("object"), Value::Unbound);
                    self.edit(function)?.set_namespace(namespace);
                }
                self.set_own(self.heap.get(function).namespace(), name, value)
            }
            (Value::Module(module), _) => match self.program.modules[module as usize].globals.get(&name) {
                Some(&global) if !self.program.modules[module as usize].is_library => self.set_global(global, value),
                None if self.program.modules[module as usize].name == "sys" && !self.has_user_methods(value) => Ok(()),
                _ if self.program.modules[module as usize].is_library => refuse(PATCHES_LIBRARY),
                _ => refuse("adding to a module is not supported\nassign the name in that file"),
            },
            _ if let Some(unknown) = self.unknown_in(owner) => self.store_in_unknown(unknown, value),
            _ => self.no_attribute(owner, self.heap.text(name)),
        }
    }

    fn write_attribute(&mut self, owner: Ref, name: Str, mut value: Value) -> Run<()> {
        if let Some(condition) = self.speculation_over(owner) {
            self.allow_write(Some(owner))?;
            let object = self.heap.get(owner);
            let old = object.attribute(name).or_else(|| self.class_attribute(self.class_of(Value::Ref(owner)), name));
            value = old.map_or(need(condition), |old| self.blur(old, value))?;
        }
        if self.heap.get(owner).kind == Kind::Class {
            self.language.plain_classes.clear();
        }
        self.heap.get_mut(owner).ok_or(Stop::Thaw(owner))?.set_attribute(name, value);
        Ok(())
    }
}
