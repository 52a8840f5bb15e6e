//! Classes, and TypeScript's enums and namespaces.

use oxc_ast::ast::*;

use super::FileCompiler;
use super::scope::Local;
use crate::javascript::names::{self, traits};
use crate::languages::has_word;
use crate::vm::bytecode::{Arithmetic, Emit, Op, Relation, Signature};
use crate::vm::values::{Kind, Value};

fn methods<'a>(class: &'a Class<'a>) -> impl Iterator<Item = &'a MethodDefinition<'a>> {
    let all = class
        .body
        .body
        .iter()
        .filter_map(|it| if let ClassElement::MethodDefinition(it) = it { Some(&**it) } else { None });
    all.filter(|method| method.value.body.is_some())
}

fn constructor<'a>(class: &'a Class<'a>) -> Option<&'a Function<'a>> {
    methods(class).find(|method| method.kind.is_constructor()).map(|method| &*method.value)
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// The key of `#name`. A class that extends another may have a private member of the same name as that one's.
    pub(super) fn private_name(&self, name: &PrivateIdentifier) -> String {
        let has_it =
            |element: &ClassElement| element.property_key().and_then(PropertyKey::private_name) == Some(name.name);
        match self.classes.iter().rev().find(|class| class.body.body.iter().any(has_it)) {
            Some(class) if class.heritage.is_some() => {
                format!("\0#{}\0{} {}", name.name, self.source, class.span.start)
            }
            _ => format!("\0#{}", name.name),
        }
    }

    /// The body is a function from the parent to the class, which is its `this`.
    pub(super) fn class(&mut self, class: &'a Class<'a>, kept_as: &str) {
        let name = class.id.as_ref().map_or(kept_as, |id| id.name.as_str());
        self.screen_decorators(class);
        self.open_function(name, class.scope_id(), false);
        self.classes.push(class);
        let (own, parent) = (self.declare(Local::This), self.declare(Local::Parent));
        let code = &mut self.scope().code;
        (code.signature, code.is_class_body) = (Signature { named: 2, positional: 2, ..Signature::default() }, true);
        self.enter(class.scope_id());
        self.scope().is_static = false;
        self.class_constructor(class, name);
        self.emit_all(class.heritage.as_ref().map(|_| Op::Load(parent)));
        self.pass_to("$class", 1 + u8::from(class.heritage.is_some()));
        self.emit(Op::Store(own));
        for method in methods(class).filter(|method| !method.kind.is_constructor()) {
            self.class_method(method);
        }
        if let Some(id) = &class.id {
            self.emit(Op::Load(own));
            self.initialise(id);
        }
        self.scope().is_static = true;
        self.static_members(class, name);
        self.emit_all([Op::Load(own), Op::Return]);
        self.classes.pop();
        self.make_function(name);
        self.optional(class.heritage.as_ref().map(|heritage| &heritage.expression));
        self.emit_call(1);
    }

    /// Those of a framework that only register or observe are passed over.
    fn screen_decorators(&mut self, class: &'a Class<'a>) {
        const HARMLESS: &str =
            "Injectable Component Directive Input Output ccclass property customElement observable action";
        let members = class.body.body.iter().flat_map(|element| match element {
            ClassElement::MethodDefinition(it) => &it.decorators[..],
            ClassElement::PropertyDefinition(it) => &it.decorators[..],
            _ => &[],
        });
        for decorator in class.decorators.iter().chain(members) {
            let name = self.spelling(&decorator.expression).split('(').next().unwrap_or_default();
            let is_own = ["function ", "const "].iter().any(|keyword| self.text.contains(&format!("{keyword}{name}")));
            if is_own || !has_word(HARMLESS, name) {
                self.at(decorator.span, |unit| unit.unsupported("this decorator"));
            }
        }
        if class.body.body.iter().any(|element| matches!(element, ClassElement::AccessorProperty(_))) {
            self.unsupported("`accessor`");
        }
    }

    fn class_constructor(&mut self, class: &'a Class<'a>, name: &str) {
        let (traits, is_base) = (traits::CONSTRUCTS | traits::CLASS, class.heritage.is_none());
        if let Some(function) = constructor(class) {
            return self.function(function, ["constructor", name], traits, |unit| {
                if is_base {
                    unit.fields();
                }
            });
        }
        self.open_function("constructor", class.scope_id(), false);
        self.declare(Local::This);
        let (rest, code) = (self.new_slot(""), &mut self.scope().code);
        code.signature = Signature { named: 1, positional: 1, has_rest: !is_base, ..Signature::default() };
        code.traits |= traits;
        if is_base {
            self.fields();
        } else {
            self.construct_parent(|unit| {
                unit.emit_all([Op::Build(Kind::List, 2), Op::Load(rest), Op::Extend]);
                unit.push_helper("$super");
                unit.emit_all([Op::Bury(1), Op::Push(Value::None), Op::Bury(1), Op::CallSpread]);
            });
            self.emit(Op::Pop);
        }
        self.make_function(name);
    }

    /// `super(...)`. `call` finds the parent and `this` on the stack.
    pub(super) fn construct_parent(&mut self, call: impl FnOnce(&mut Self)) {
        let Some(parent) = self.slot_of(Local::Parent) else { return self.unsupported("`super` outside a class") };
        self.emit(Op::Load(parent));
        self.push_this();
        call(self);
        self.emit(Op::Pop);
        self.fields();
        self.push_this();
    }

    /// Gives a new instance the properties that its constructor's parameters and its class declare.
    fn fields(&mut self) {
        let Some(&class) = self.classes.last() else { return };
        let parameters = constructor(class).into_iter().flat_map(|it| &it.params.items).filter(|it| it.has_modifier());
        for name in parameters.filter_map(|parameter| parameter.pattern.get_binding_identifier()) {
            self.push_this();
            self.push_text(&name.name);
            let variable = self.declared(name.symbol_id());
            self.load(variable);
            self.emit_all([Op::Insert, Op::Pop]);
        }
        for element in &class.body.body {
            if let ClassElement::PropertyDefinition(field) = element
                && !field.r#static
                // Whether TypeScript resets what the parent has set is up to its options, and no program means it to.
                && !(field.value.is_none() && self.is_typescript() && class.heritage.is_some() && !field.key.is_private_identifier())
            {
                self.field(field, None);
            }
        }
    }

    /// A setting may override a static field, under the name of its `class`.
    fn field(&mut self, field: &'a PropertyDefinition<'a>, class: Option<&str>) {
        if field.declare || field.r#type.is_abstract() {
            return;
        }
        self.at(field.span, |unit| {
            unit.push_this();
            let name = unit.key(&field.key);
            match (&field.value, class) {
                _ if name.is_empty() => unit.unsupported("a field with a computed name"),
                (Some(value), Some(class)) => {
                    unit.constant(value, &format!("{class}.{}", name.trim_start_matches('\0')))
                }
                (Some(value), None) => unit.definition(value, &name, true),
                (None, _) => unit.optional(None),
            }
            unit.emit_all([Op::Insert, Op::Pop]);
        });
    }

    fn class_method(&mut self, method: &'a MethodDefinition<'a>) {
        self.scope().is_static = method.r#static;
        self.push_this();
        self.emit_all((!method.r#static).then_some(Op::Attribute(names::PROTOTYPE)));
        let name = self.key(&method.key);
        if method.kind.is_method() {
            self.method(&method.value, &name);
            self.emit(Op::Push(Value::Bool(true)));
            self.pass_to("$define", 4);
        } else {
            self.accessor(&method.value, &name, method.kind.is_get(), true);
        }
        self.emit(Op::Pop);
    }

    fn static_members(&mut self, class: &'a Class<'a>, name: &str) {
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(field) if field.r#static => self.field(field, Some(name)),
                ClassElement::StaticBlock(block) => {
                    self.enter(block.scope_id());
                    self.statements(&block.body);
                }
                _ => {}
            }
        }
    }

    /// The object of an enum or a namespace, which an earlier declaration may have begun.
    fn merged_object(&mut self, id: &BindingIdentifier) -> u32 {
        let variable = self.declared(id.symbol_id());
        self.load(variable);
        self.unless_missing(Relation::Is, |unit| unit.emit_all([Op::Build(Kind::Dict, 0)]));
        self.emit(Op::Copy(0));
        self.initialise(id);
        self.stash()
    }

    /// A member that is a number also gives its name under that number.
    pub(super) fn enumeration(&mut self, declaration: &'a TSEnumDeclaration<'a>) {
        let (object, scope, mut last) = (self.merged_object(&declaration.id), declaration.body.scope_id(), None);
        for member in &declaration.body.members {
            let name = member.id.static_name();
            match (&member.initializer, last) {
                (Some(value), _) => self.expression(value),
                (None, Some(last)) => {
                    self.emit_all([Op::Load(last), Op::Push(Value::Int(1)), Op::Binary(Arithmetic::Add)])
                }
                (None, None) => self.push_number(0.0),
            }
            let symbol = self.scoping.iter_bindings_in(scope).find(|&it| self.scoping.symbol_name(it) == name.as_str());
            let value = match symbol {
                Some(symbol) => self.declare(Local::Symbol(symbol)),
                None => self.new_slot(""),
            };
            self.emit_all([Op::Store(value), Op::Load(object)]);
            self.push_text(&name);
            self.emit(Op::Load(value));
            self.pass_to("$enumerate", 3);
            self.emit(Op::Pop);
            last = Some(value);
        }
    }

    pub(super) fn namespace(&mut self, declaration: &'a TSNamespaceDeclaration<'a>) {
        let TSNamespaceDeclarationBody::TSModuleBlock(block) = &declaration.body else {
            return self.unsupported("a namespace with a dotted name");
        };
        if !self.scoping.symbol_flags(declaration.id.symbol_id()).is_value() {
            return;
        }
        let object = self.merged_object(&declaration.id);
        let exported = |it: &'a Statement<'a>| {
            if let Statement::ExportDeclaration(it) = it { Some(&it.declaration) } else { None }
        };
        self.enter(declaration.scope_id());
        self.hoist(&block.body);
        for declared in block.body.iter().filter_map(exported) {
            if let Declaration::FunctionDeclaration(function) = declared {
                self.function_declaration(function);
            }
        }
        for statement in &block.body {
            let Some(declared) = exported(statement) else {
                self.statement(statement);
                continue;
            };
            if matches!(declared, Declaration::VariableDeclaration(all) if !all.kind.is_const()) {
                self.unsupported("a variable that a namespace exports");
            }
            self.declaration(declared);
            for name in self.values_declared(declared) {
                self.emit(Op::Load(object));
                self.push_text(&name.name);
                let variable = self.declared(name.symbol_id());
                self.load(variable);
                self.emit_all([Op::Insert, Op::Pop]);
            }
        }
    }

    /// The names that a declaration gives a value, and not only a type.
    pub(super) fn values_declared(&self, declaration: &'a Declaration<'a>) -> Vec<&'a BindingIdentifier<'a>> {
        let mut names = match declaration {
            Declaration::VariableDeclaration(all) => {
                all.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
            }
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => Vec::new(),
            other => Vec::from_iter(other.id()),
        };
        names.retain(|name| {
            !declaration.declare() && name.symbol_id.get().is_some_and(|it| self.scoping.symbol_flags(it).is_value())
        });
        names
    }
}
