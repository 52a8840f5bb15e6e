//! What `Object` and the compiler need to know of keys, prototypes and types.

use crate::javascript::names;
use crate::javascript::semantics::{CallArgs, Effect::*, JavaScript, Machine, Native, given, is_nullish};
use crate::vm::values::{Kind, Run, Shape, SymbolSpelling, Value, raise, refuse};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$typeof", Text, |m, args| m.type_name(given::<2>(args)[1]).map(|name| m.heap.string(name))),
    Native("$typeofGlobal", Acts, |m, args| {
        let name = m.known_text(given::<2>(args)[1])?;
        m.module_member(names::WINDOW, name)
    }),
    Native("$isObject", Truth, |m, args| {
        let value = m.revealed(given::<2>(args)[1])?;
        if m.heap.shape(value) <= Shape::Text || is_nullish(value) {
            return Ok(Value::Bool(false));
        }
        if m.heap.kind(value).is_none() {
            m.known(value)?;
        }
        Ok(Value::Bool(m.symbol_key(value).is_none()))
    }),
    Native("$peek", Acts, |m, args| {
        let [_, owner, Value::Str(name)] = given(args) else { return Ok(Value::None) };
        Ok(m.peek(m.settled(owner), name).unwrap_or(Value::None))
    }),
    Native("$keys", Acts, keys),
    Native("$hasOwn", Truth, |m, args| {
        let [_, owner, key] = given(args);
        m.has_own(owner, key).map(Value::Bool)
    }),
    Native("$prototypeOf", Acts, |m, args| match m.revealed(given::<2>(args)[1])? {
        Value::Unknown(unknown) if unknown.shape > Shape::Text => Ok(Value::Unknown(unknown.derived(Shape::Any))),
        value if is_nullish(value) => raise("TypeError", "Cannot convert undefined or null to object"),
        value => Ok(m.prototype_of(value)),
    }),
    Native("$inherits", Truth, inherits),
    Native("$inherited", Acts, |m, args| {
        let [_, start, key, receiver] = given(args);
        m.key(key).and_then(|key| m.inherited(start, key, receiver))
    }),
    Native("$create", Acts, |m, args| {
        m.known(given::<2>(args)[1]).map(|parent| m.heap.new_instance(parent, Value::Unbound))
    }),
    Native("$prototype", Acts, |m, args| {
        let [_, name, parent] = given(args);
        Ok(m.new_prototype(name, parent))
    }),
    Native("$class", Acts, |m, args| {
        let ([_, class, parent], has_parent) = (given(args), args.values.len() > 2);
        let parent = m.look(parent)?;
        if has_parent && !m.is_function(parent) && m.heap.shape(parent) != Shape::Alien {
            return m.known(parent).and_then(|_| raise("TypeError", "Class extends a value that is not a constructor"));
        }
        class
            .target()
            .map_or(Ok(class), |function| m.give_prototype(function, has_parent.then_some(parent)))
            .map(|_| class)
    }),
    Native("$define", Acts, |m, args| {
        let [_, owner, key, value, is_hidden] = given(args);
        m.give_identity(owner)?;
        if m.truth(is_hidden)? { m.define_hidden(owner, key, value) } else { m.insert(owner, key, value) }
            .map(|()| owner)
    }),
    Native("$accessor", Acts, accessor),
    Native("$members", Acts, |m, args| {
        let [_, owner, members] = given(args);
        let pairs = m.heap.items(members).to_vec();
        pairs.chunks_exact(2).try_for_each(|pair| m.define_hidden(owner, pair[0], pair[1])).map(|()| owner)
    }),
    Native("$lacks", Acts, |m, args| {
        let [_, owner, names] = given(args);
        let names = Vec::from_iter(m.owned_text(names)?.split_whitespace().map(|name| m.heap.string(name)));
        names.into_iter().try_for_each(|name| m.define_hidden(owner, name, super::LACKING)).map(|()| owner)
    }),
    Native("$freeze", Acts, |m, args| {
        let value = m.known(given::<2>(args)[1])?;
        match value {
            Value::Ref(array) if m.heap.get(array).kind == Kind::List => m.edit(array)?.kind = Kind::Tuple,
            Value::Ref(_) if !m.is_array(value) => m.define_hidden(value, Value::Str(names::FROZEN), super::LACKING)?,
            _ => {}
        }
        Ok(value)
    }),
    Native("$window", Acts, |_, _| Ok(Value::Module(names::WINDOW))),
];

/// As strings.
fn keys(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let owner = m.look(given::<2>(args)[1])?;
    if let Some(origin) = m.blamed(owner).filter(|_| !m.is_array(owner))
        && let Some(entries) =
            m.entries(owner, origin)?.filter(|it| m.heap.common_shape(it.values().into_iter()) == Shape::Text)
    {
        return Ok(m.new_row(Kind::List, SymbolSpelling::Name, &entries.pairs, origin));
    }
    match m.attempt(|m| m.own_keys(owner))? {
        Ok(keys) => keys.into_iter().map(|key| m.textual(key)).collect::<Run<Vec<_>>>().and_then(|keys| m.list(&keys)),
        Err(unknown) => Ok(m.erased(Kind::List, unknown.derived(Shape::Text))),
    }
}

/// Whether an object has another among its prototypes. What is not read has none of the program's.
fn inherits(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, value, prototype] = given(args);
    let (mut value, prototype) = (m.revealed(value)?, m.known(prototype)?);
    let is_plain = m.heap.shape(value) <= Shape::Text || is_nullish(value);
    while !is_plain && value != Value::Null {
        if let Value::Unknown(unknown) = value {
            let is_own =
                m.heap.of_kind(prototype, Kind::Class).is_some_and(|it| !m.heap.items(it.ancestors()).is_empty());
            return if unknown.shape == Shape::Alien && is_own { Ok(Value::Bool(false)) } else { m.known(value) };
        }
        m.charge(1)?;
        value = m.prototype_of(value);
        if value == prototype {
            return Ok(Value::Bool(true));
        }
    }
    Ok(Value::Bool(false))
}

/// Adds a getter or a setter, or both, to those that the property has.
fn accessor(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, owner, key, getter, setter, is_hidden] = given(args);
    let (holder, key) = (m.give_identity(owner)?, m.key(key)?);
    if m.is_speculating() && m.speculation_over(holder).is_some() {
        return refuse("this defines a property under a condition that is not known");
    }
    let held =
        m.place_of(holder, key)?.and_then(|place| m.heap.of_kind(m.heap.get(holder).items[place + 1], Kind::Property));
    let [old_getter, old_setter] = held.map_or([Value::None; 2], |held| held.words());
    let either = |new: Value, old| if new.is_none() { old } else { new };
    let property = m.heap.record(Kind::Property, either(getter, old_getter), either(setter, old_setter));
    if m.truth(is_hidden)? { m.define_hidden(owner, key, property) } else { m.define(holder, key, property) }
        .map(|()| owner)
}
