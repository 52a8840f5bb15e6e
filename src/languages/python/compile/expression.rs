//! Expressions. Each leaves one value on the stack.

use dashu_int::IBig;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Compiler;
use crate::exact::{from_rational, parse_number};
use crate::languages::Action;
use crate::vm::bytecode::{Emit, Op};
use crate::vm::values::{Exact, Kind, Value};

/// Built-ins that take every item of their argument at once.
const CONSUMERS: [&str; 9] = ["list", "tuple", "set", "frozenset", "sum", "sorted", "min", "max", "dict"];

/// The longest number that may be written, in characters.
const LONGEST_LITERAL: usize = 4_300;

impl Compiler<'_> {
    pub(super) fn optional(&mut self, expr: Option<&Expr>) {
        match expr {
            Some(expr) => self.expression(expr),
            None => drop(self.emit(Op::Push(Value::None))),
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) {
        let outer = self.site;
        self.locate(expr.range());
        match expr {
            Expr::Name(_) if self.is_watched(Action::Print, expr) && self.is_builtin("print") => {
                self.has_plain_deals = true;
                self.push_watcher("_deal_lines")
            }
            _ if self.watch.is_some() && self.watched_alias(expr) => {}
            Expr::Name(name) if self.is_in_main_block && name.id == "__name__" => self.push_text("__main__"),
            Expr::Name(name) => self.load_name(&name.id),
            Expr::NumberLiteral(number) => self.number(number),
            Expr::StringLiteral(text) => self.push_text(text.value.to_str()),
            Expr::BooleanLiteral(flag) => self.operation(&[], Op::Push(Value::Bool(flag.value))),
            Expr::NoneLiteral(_) | Expr::EllipsisLiteral(_) => self.optional(None),
            Expr::FString(text) => self.formatted(text),
            Expr::List(list) => self.collection(Kind::List, &list.elts),
            Expr::Tuple(tuple) => self.collection(Kind::Tuple, &tuple.elts),
            Expr::Set(set) => self.collection(Kind::Set, &set.elts),
            Expr::Dict(dict) => self.dictionary(dict),
            Expr::ListComp(list) => self.comprehension(Kind::List, &list.generators, None, &list.elt),
            Expr::SetComp(set) => self.comprehension(Kind::Set, &set.generators, None, &set.elt),
            Expr::DictComp(dict) => self.comprehension(Kind::Dict, &dict.generators, dict.key.as_deref(), &dict.value),
            Expr::Generator(generator) => self.generator_expression(generator),
            Expr::BinOp(both) => self.operation(&[&both.left, &both.right], Op::Binary(both.op.into())),
            Expr::UnaryOp(one) => self.operation(&[&one.operand], Op::Unary(one.op.into())),
            Expr::Subscript(item) => self.operation(&[&item.value, &item.slice], Op::Item),
            Expr::Attribute(place) => {
                let name = self.attribute_name(&place.attr);
                self.operation(&[&place.value], Op::Attribute(name));
                // A constructor of the library's, such as a dataclass's, sets it unseen.
                if self.is_watched(Action::Append, expr) {
                    self.pass_top("_noted", None);
                }
            }
            Expr::Slice(slice) => {
                for part in [&slice.lower, &slice.upper, &slice.step].iter() {
                    self.optional(part.as_deref());
                }
                self.emit(Op::Build(Kind::Slice, 3));
            }
            Expr::BoolOp(chain) => self.boolean(chain),
            Expr::Compare(chain) => self.comparison(chain),
            Expr::If(choice) => self.conditional(choice),
            Expr::Named(named) => {
                self.operation(&[&named.value], Op::Copy(0));
                self.assign(&named.target, false);
            }
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::Call(call) => self.call(call),
            Expr::Yield(item) => {
                self.refuse_finaliser();
                self.optional(item.value.as_deref());
                self.emit(Op::Yield);
            }
            Expr::YieldFrom(source) => self.yield_from(&source.value),
            Expr::BytesLiteral(_) => self.foreign("bytes"),
            Expr::Await(waiting) => {
                self.push_builtin("_await");
                self.expression(&waiting.value);
                self.emit_call(1);
            }
            Expr::Starred(_) | Expr::TString(_) | Expr::IpyEscapeCommand(_) => self.unsupported("this expression"),
        }
        self.site = outer;
    }

    pub(super) fn operation(&mut self, operands: &[&Expr], op: Op) {
        for operand in operands {
            self.expression(operand);
        }
        self.emit(op);
    }

    pub(super) fn foreign(&mut self, name: &str) {
        let name = self.intern(name);
        self.emit(Op::Foreign(name));
    }

    fn number(&mut self, number: &ast::ExprNumberLiteral) {
        let written = self.program.sources[self.unit.source].text[number.range()].replace('_', "").to_lowercase();
        if written.len() > LONGEST_LITERAL {
            return self.refuse(&format!("this number is past the limit of {LONGEST_LITERAL} digits"));
        }
        let constants = &mut self.program.constants;
        let value = match &number.value {
            ast::Number::Int(int) => int.as_i64().map(Value::Int).or_else(|| {
                IBig::from_str_with_radix_prefix(&written).ok().map(|(big, _)| Value::Big(constants.keep(big.into())))
            }),
            ast::Number::Float(double) => {
                let meant = double.is_normal().then(|| parse_number(&written).ok()).flatten();
                let meant = meant.map(|meant| from_rational(&meant)).or_else(|| (*double).try_into().ok());
                Some(Value::Float(meant.map_or(Exact::ROUNDED, |meant| constants.keep(meant)), *double))
            }
            ast::Number::Complex { .. } => None,
        };
        match value {
            Some(value) => self.operation(&[], Op::Push(value)),
            None => self.foreign("complex"),
        }
    }

    fn formatted(&mut self, text: &ast::ExprFString) {
        for part in &text.value {
            match part {
                ast::FStringPart::Literal(literal) => self.push_text(&literal.value),
                ast::FStringPart::FString(inner) => self.interpolations(&inner.elements),
            }
        }
        self.emit(Op::Concatenate(text.value.iter().count() as u32));
    }

    fn interpolations(&mut self, elements: &ast::InterpolatedStringElements) {
        let mut count = elements.len() as u32;
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(literal) => {
                    self.push_text(&literal.value);
                    continue;
                }
            };
            if let Some(label) = &field.debug_text {
                self.push_text(label.as_str());
                count += 1;
            }
            // With a specification, `!s` makes a difference.
            let is_str = field.conversion == ast::ConversionFlag::Str;
            if is_str {
                self.push_builtin("str");
            }
            self.expression(&field.expression);
            if is_str {
                self.emit_call(1);
            }
            if field.conversion == ast::ConversionFlag::Ascii {
                self.unsupported("`!a`");
            }
            match &field.format_spec {
                Some(specification) => self.interpolations(&specification.elements),
                None => self.push_text(""),
            }
            let repr = match field.conversion {
                ast::ConversionFlag::None => field.debug_text.is_some() && field.format_spec.is_none(),
                conversion => conversion != ast::ConversionFlag::Str,
            };
            self.emit(Op::Format { repr });
        }
        self.emit(Op::Concatenate(count));
    }

    pub(super) fn collection(&mut self, kind: Kind, items: &[Expr]) {
        let plain = items.iter().take_while(|item| !item.is_starred_expr()).count();
        for item in &items[..plain] {
            self.expression(item);
        }
        if plain == items.len() && kind != Kind::Set {
            return self.operation(&[], Op::Build(kind, plain as u32));
        }
        self.emit(Op::Build(Kind::List, plain as u32));
        for item in &items[plain..] {
            match item {
                Expr::Starred(spread) => self.operation(&[&spread.value], Op::Extend),
                _ => self.operation(&[item], Op::Append),
            }
        }
        self.emit(Op::Convert(kind));
    }

    fn dictionary(&mut self, dict: &ast::ExprDict) {
        self.emit(Op::Build(Kind::Dict, 0));
        for item in &dict.items {
            match &item.key {
                Some(key) => self.operation(&[key, &item.value], Op::Insert),
                None => self.operation(&[&item.value], Op::Extend),
            }
        }
    }

    fn boolean(&mut self, chain: &ast::ExprBoolOp) {
        let mut exits = Vec::new();
        for (index, operand) in chain.values.iter().enumerate() {
            if index > 0 {
                exits.push(self.emit(Op::Shortcut { on: chain.op == ast::BoolOp::Or, end: 0 }));
            }
            self.expression(operand);
        }
        self.land(exits);
    }

    fn comparison(&mut self, chain: &ast::ExprCompare) {
        self.expression(&chain.left);
        let mut exits = Vec::new();
        for (index, (&op, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            self.expression(right);
            let middle = (index + 1 < chain.ops.len()).then(|| {
                self.emit(Op::Copy(0));
                self.stash()
            });
            self.emit(Op::Compare(op.into()));
            if let Some(middle) = middle {
                exits.push(self.emit(Op::Shortcut { on: false, end: 0 }));
                self.emit(Op::Load(middle));
            }
        }
        self.land(exits);
    }

    fn conditional(&mut self, choice: &ast::ExprIf) {
        self.expression(&choice.test);
        let mut branch = self.begin_branch(true);
        self.expression(&choice.body);
        self.begin_else(&mut branch);
        self.expression(&choice.orelse);
        self.end_branch(branch);
    }

    fn yield_from(&mut self, source: &Expr) {
        self.refuse_finaliser();
        self.operation(&[source], Op::Iterate);
        self.yield_each(|compiler| compiler.unsupported("sending a value through `yield from`"));
    }

    fn call(&mut self, call: &ast::ExprCall) {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let (name, method) = match &*call.func {
            Expr::Name(name) => (name.id.as_str(), None),
            Expr::Attribute(method) => (method.attr.as_str(), Some(method)),
            _ => ("", None),
        };
        self.note_call(call, name, method.map(|method| &*method.value));
        self.screen_output(name, method.map(|method| &*method.value));
        match (name, &args[..], method) {
            ("super", [], None) if self.implicit_super() => return,
            ("_drought_deal", [symbol], None) if self.scope().is_driver || self.scope().code.is_library => {
                return self.operation(&[symbol], Op::Deal);
            }
            ("_drought_script", [Expr::BooleanLiteral(is_from_top)], None) if self.scope().is_driver => {
                return self.run_script(is_from_top.value);
            }
            ("sum", [terms], None) if keywords.is_empty() && self.running_total(terms) => return,
            _ if self.watched_growth(name, method.map(|method| &*method.value), &call.arguments) => return,
            _ => {}
        }
        if args.iter().any(Expr::is_starred_expr) || keywords.iter().any(|keyword| keyword.arg.is_none()) {
            return self.spread_call(call);
        }
        self.expression(method.map_or(&call.func, |method| &method.value));
        let consumes =
            if method.is_some() { name == "join" } else { CONSUMERS.contains(&name) && self.is_builtin(name) };
        for argument in args {
            match argument {
                // A list is quicker, and can be built from forgotten data.
                Expr::Generator(all) if consumes => self.comprehension(Kind::List, &all.generators, None, &all.elt),
                _ => self.expression(argument),
            }
            self.watched_argument(argument, name);
        }
        for keyword in keywords {
            self.expression(&keyword.value);
            self.watched_argument(&keyword.value, name);
        }
        let (count, keywords) = ((args.len() + keywords.len()) as u32, self.keyword_list(keywords));
        let op = match method {
            Some(_) => Op::CallMethod { name: self.attribute_name(name), count, keywords },
            None => Op::Call { count, keywords },
        };
        self.emit(op);
    }

    pub(super) fn is_builtin(&mut self, name: &str) -> bool {
        self.slot_of(name).is_none() && !self.defines(name)
    }

    /// Whether the file has a function of this name.
    pub(super) fn defines(&self, name: &str) -> bool {
        self.program.sources[self.unit.source].text.contains(&format!("def {name}("))
    }

    fn keyword_list(&mut self, keywords: &[ast::Keyword]) -> u32 {
        if keywords.is_empty() {
            return 0;
        }
        let names = keywords.iter().flat_map(|keyword| &keyword.arg).map(|name| self.intern(name)).collect();
        self.program.keywords.push(names);
        self.program.keywords.len() as u32 - 1
    }

    fn spread_call(&mut self, call: &ast::ExprCall) {
        self.expression(&call.func);
        self.collection(Kind::List, &call.arguments.args);
        self.keyword_dict(&call.arguments.keywords);
        self.emit(Op::CallSpread);
    }

    pub(super) fn keyword_dict(&mut self, keywords: &[ast::Keyword]) {
        self.emit(Op::Build(Kind::Dict, 0));
        for keyword in keywords {
            if let Some(name) = &keyword.arg {
                self.push_text(name);
            }
            self.operation(&[&keyword.value], if keyword.arg.is_some() { Op::Insert } else { Op::Extend });
        }
    }

    /// Compiles `super()` as `super(__class__, self)`, if it stands in a method.
    fn implicit_super(&mut self) -> bool {
        let Some(class) = self.slot_of("__class__").filter(|_| self.scope().code.signature.positional > 0) else {
            return false;
        };
        self.push_builtin("super");
        self.emit_all([Op::Load(class), Op::Load(0)]);
        self.emit_call(2);
        true
    }
}
