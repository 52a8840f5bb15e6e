//! Notes what each code changes, for when it is not run and its effects must be feared.

use ruff_python_ast::{self as ast, Expr};

use super::Compiler;
use super::scope::ScopeKind;
use crate::languages::has_word;
use crate::python::syntax::{changes_its_receiver, root_name};
use crate::vm::bytecode::{ANY_POSITION, Argument, ArgumentPositions, Variable};

/// The methods that change a built-in container.
const CHANGING_METHODS: &str = "append extend insert remove pop clear reverse sort appendleft extendleft popleft \
    rotate add discard update setdefault popitem subtract move_to_end intersection_update difference_update \
    symmetric_difference_update put put_nowait get_nowait send fill __next__ __setitem__";

/// The library's functions that change their first argument.
const CHANGING_FUNCTIONS: &str =
    "shuffle next heappush heappop heapify heapreplace heappushpop insort insort_left insort_right";

const RECEIVERS: [&str; 2] = ["self", "cls"];

const SETS_ATTRIBUTES: &str = "setattr delattr __setattr__";

/// Functions that leave their arguments as they are.
pub(super) const READING_FUNCTIONS: &str = "len print range choice choices sample randint randrange enumerate zip list tuple set \
    dict sorted reversed min max sum str int float abs isinstance index format join get count";

impl Compiler<'_> {
    /// Records a change in place to the object that `changed` gives.
    pub(super) fn note_change(&mut self, changed: &Expr) {
        if matches!(changed, Expr::Name(name) if self.scope().fresh.iter().any(|fresh| *fresh == *name.id)) {
            return;
        }
        self.note_exposure(changed);
        self.scope().code.acts = true;
        let mut holder = changed;
        while let Expr::Subscript(item) = holder {
            holder = &item.value;
        }
        match holder {
            Expr::Attribute(place) if place.attr.as_str() == "__dict__" => {
                self.scope().code.writes.any_attribute = true
            }
            Expr::Attribute(place) => {
                let name = self.attribute_name(&place.attr);
                self.scope().code.writes.attributes.push(name);
            }
            Expr::Name(name) if self.slot_of(&name.id).is_none() => {
                let global = self.global_in(self.unit.module, &name.id);
                self.scope().code.writes.globals.push(global);
            }
            Expr::Name(name) => {
                let positions = self.positions_of(&name.id);
                let writes = &mut self.scope().code.writes;
                (writes.through_locals, writes.parameters) = (true, writes.parameters | positions);
            }
            _ => self.scope().code.writes.any_attribute = true,
        }
    }

    /// Whether the local is a parameter other than the receiver, whose attributes are followed by their names.
    fn is_parameter(&mut self, local: &str) -> bool {
        let named = self.scope().code.signature.named;
        !RECEIVERS.contains(&local) && self.slot_of(local).is_some_and(|slot| (slot as usize) < named)
    }

    /// Which of a call's arguments this local may hold. One that is not a parameter may be another name for any.
    fn positions_of(&mut self, local: &str) -> ArgumentPositions {
        let is_method = self.scopes.iter().nth_back(1).is_some_and(|outer| outer.kind == ScopeKind::Class);
        let has_receiver = RECEIVERS.iter().any(|&name| self.scope().locals.get(name) == Some(&0));
        let parameters = self.scope().code.signature.positional;
        let slot = self
            .slot_of(local)
            .map(|slot| slot as usize)
            .filter(|&slot| slot < parameters && is_method == has_receiver);
        slot.and_then(|slot| slot.checked_sub(is_method.into())).map_or(ANY_POSITION, position)
    }

    /// Records that `target`, an attribute, is set. A constructor's own attributes are nobody else's yet.
    pub(super) fn note_attribute_set(&mut self, target: &Expr, owner: &Expr) {
        let is_constructor = matches!(&*self.scope().code.name, "__init__" | "__post_init__");
        let is_own = matches!(owner, Expr::Name(name) if self.slot_of(&name.id) == Some(0));
        if is_constructor && is_own { self.note_exposure(target) } else { self.note_change(target) }
    }

    pub(super) fn note_assignment(&mut self, target: &Expr, value: &Expr) {
        let is_new = matches!(value, Expr::List(_) | Expr::ListComp(_) | Expr::Dict(_) | Expr::DictComp(_));
        if let Expr::Name(name) = target
            && (is_new || matches!(value, Expr::StringLiteral(_) | Expr::FString(_) | Expr::NumberLiteral(_)))
            && self.scope().locals.contains_key(name.id.as_str())
        {
            self.scope().fresh.push(name.id.to_string());
        }
    }

    pub(super) fn note_call(&mut self, call: &ast::ExprCall, name: &str, receiver: Option<&Expr>) {
        let arguments = &call.arguments;
        match (receiver, arguments.args.first()) {
            (Some(receiver @ Expr::Name(owner)), None) if name == "clear" && self.slot_of(&owner.id).is_none() => {
                self.note_exposure(receiver);
                let global = self.global_in(self.unit.module, &owner.id);
                self.scope().code.writes.cleared.push(global);
                self.scope().code.acts = true;
            }
            (Some(receiver), _) if has_word(CHANGING_METHODS, name) => self.note_change(receiver),
            (_, Some(first)) if has_word(CHANGING_FUNCTIONS, name) => self.note_change(first),
            (Some(receiver), _) if changes_its_receiver(name) => self.note_exposure(receiver),
            (None, Some(Expr::Name(getter))) if name == "property" => self.program.getters.push(getter.id.to_string()),
            (None, Some(Expr::Lambda(_))) if name == "property" => self.program.getters.push("<lambda>".into()),
            _ => {}
        }
        // A function held in a variable may be any function.
        let is_indirect = receiver.is_none() && (name.is_empty() || self.slot_of(name).is_some());
        let sets_attributes = has_word(SETS_ATTRIBUTES, name);
        let is_top_level = self.scope().kind == ScopeKind::Module;
        let code = &mut self.scope().code;
        code.acts |= is_indirect || sets_attributes;
        code.writes.any_attribute |= sets_attributes;
        let is_lookup = name == "getattr" && !arguments.args.get(1).is_some_and(Expr::is_string_literal_expr);
        code.writes.looks_up_attributes |= is_lookup;
        code.writes.looks_up_globals |= name == "globals";
        // What the top level looks up it may keep in a global, whose call looks like any other.
        code.writes.calls_values |= is_indirect || is_top_level && (is_lookup || name == "globals");
        if has_word(READING_FUNCTIONS, name) {
            return;
        }
        // As in `Base.add(self, x)`, a receiver may be passed by hand.
        let is_shifted = |it: &Expr| it.is_starred_expr() || matches!(it, Expr::Name(name) if name.id == "self");
        let in_place = if arguments.args.iter().any(is_shifted) { 0 } else { arguments.args.len() };
        let all = arguments.args.iter().chain(arguments.keywords.iter().map(|keyword| &keyword.value));
        for (place, argument) in all.enumerate() {
            if root_name(argument).is_some() {
                self.note_exposure(argument);
            }
            let passed = match argument {
                Expr::Name(name) if self.slot_of(&name.id).is_none() => {
                    Variable::Global(self.global_in(self.unit.module, &name.id))
                }
                Expr::Name(name) if self.is_parameter(&name.id) => Variable::Parameter(self.positions_of(&name.id)),
                Expr::Attribute(member) => Variable::Attribute(self.attribute_name(&member.attr)),
                _ => continue,
            };
            let (callee, positions) =
                (self.intern(name), if place < in_place { position(place) } else { ANY_POSITION });
            self.scope().code.writes.arguments.push(Argument { callee, is_indirect, positions, passed });
        }
    }

    /// Records that the code might change the object that `exposed` gives.
    fn note_exposure(&mut self, exposed: &Expr) {
        match root_name(exposed) {
            Some(name) if self.slot_of(name).is_none() => {
                let global = self.global_in(self.unit.module, name);
                self.scope().code.writes.exposed.push(global);
            }
            _ => self.scope().code.writes.exposes_others = true,
        }
    }
}

fn position(place: usize) -> ArgumentPositions {
    if place < ArgumentPositions::BITS as usize { 1 << place } else { ANY_POSITION }
}
