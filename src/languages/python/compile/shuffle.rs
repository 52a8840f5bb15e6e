//! A loop that only draws a place and swaps it with the loop's own.
//!
//! Such a loop is compiled to make all of its draws first and its swaps afterwards. That changes nothing,
//! because no draw reads the list, and it lets the library see whether the draws make a fair shuffle.

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::Compiler;
use crate::languages::has_word;
use crate::python::syntax::root_name;
use crate::vm::bytecode::{Emit, Op, Unary};
use crate::vm::values::Kind;

/// What the expression for a place may call.
const DRAWS: &str = "randint randrange randbelow integers random int floor len";

/// `list[i], list[j] = list[j], list[i]`, however it is spelt.
struct Swap<'a> {
    list: &'a Expr,
    places: [&'a Expr; 2],
    /// The variable that holds one item on the way, if there is one.
    spare: Option<&'a Expr>,
}

fn assignment(stmt: &Stmt) -> Option<(&Expr, &Expr)> {
    let assign = stmt.as_assign_stmt().filter(|assign| assign.targets.len() == 1)?;
    Some((&assign.targets[0], &assign.value))
}

fn called(call: &ast::ExprCall) -> Option<&str> {
    match &*call.func {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(method) => root_name(&method.value).map(|_| method.attr.as_str()),
        _ => None,
    }
}

/// Whether it counts by itself, and so can't depend on the list.
fn is_counted(expr: &Expr) -> bool {
    expr.as_call_expr().is_some_and(|call| match (called(call), &call.arguments.args[..]) {
        (Some("reversed"), [only]) => is_counted(only),
        (name, _) => name == Some("range"),
    })
}

fn is_path(expr: &Expr) -> bool {
    expr.is_name_expr() || expr.as_attribute_expr().is_some_and(|outer| is_path(&outer.value))
}

impl Compiler<'_> {
    fn spelling(&self, expr: &Expr) -> &str {
        &self.program.sources[self.unit.source].text[expr.range()]
    }

    fn swap<'a>(&self, body: &'a [Stmt]) -> Option<Swap<'a>> {
        let steps: Vec<(&Expr, &Expr)> = body.iter().map(assignment).collect::<Option<_>>()?;
        let same = |a, b| self.spelling(a) == self.spelling(b);
        let (a, b, spare) = match steps[..] {
            [(Expr::Tuple(targets), Expr::Tuple(values))] => match (&targets.elts[..], &values.elts[..]) {
                ([a, b], [c, d]) if same(a, d) && same(b, c) => (a, b, None),
                _ => return None,
            },
            [(spare @ Expr::Name(_), a), (c, b), (d, back)] if same(a, c) && same(b, d) && same(spare, back) => {
                (a, b, Some(spare))
            }
            _ => return None,
        };
        let (a, b) = (a.as_subscript_expr()?, b.as_subscript_expr()?);
        (same(&a.value, &b.value) && is_path(&a.value)).then_some(Swap {
            list: &a.value,
            places: [&a.slice, &b.slice],
            spare,
        })
    }

    /// Whether `expr` only draws and counts, and reads none of the `changing` variables.
    fn is_place(&self, expr: &Expr, changing: &[&str]) -> bool {
        match expr {
            Expr::NumberLiteral(_) => true,
            Expr::BinOp(both) => self.is_place(&both.left, changing) && self.is_place(&both.right, changing),
            Expr::Call(call) => {
                called(call).is_some_and(|name| has_word(DRAWS, name) && !self.defines(name))
                    && call.arguments.keywords.is_empty()
                    && call.arguments.args.iter().all(|argument| self.is_place(argument, changing))
            }
            _ => is_path(expr) && root_name(expr).is_some_and(|name| !changing.contains(&name)),
        }
    }

    /// Compiles `stmt` if it is such a loop.
    pub(super) fn swapping_loop(&mut self, stmt: &ast::StmtFor) -> bool {
        let Some((first, rest)) = stmt.body.split_first().filter(|_| stmt.orelse.is_empty()) else { return false };
        let (Some((drawn @ Expr::Name(_), draw)), Some(swap)) = (assignment(first), self.swap(rest)) else {
            return false;
        };
        let Some(own) = swap.places.iter().position(|place| self.spelling(place) != self.spelling(drawn)) else {
            return false;
        };
        let changing: Vec<&str> = [drawn].into_iter().chain(swap.spare).map(|name| self.spelling(name)).collect();
        // A handler would see the list without the swaps that came before the exception.
        let is_fit = is_counted(&stmt.iter)
            && self.scopes.last().is_some_and(|scope| scope.guard.is_none())
            && stmt.target.is_name_expr()
            && self.spelling(swap.places[1 - own]) == self.spelling(drawn)
            && [draw, swap.places[own], swap.list, &stmt.target].iter().all(|part| self.is_place(part, &changing))
            && root_name(swap.list) != Some(self.spelling(&stmt.target))
            && !swap.places[own].is_call_expr();
        if !is_fit {
            return false;
        }
        self.note_change(swap.list);
        self.emit(Op::Build(Kind::List, 0));
        let swaps = self.stash();
        self.operation(&[&stmt.iter], Op::Iterate);
        let next = self.begin_iteration().1;
        self.assign(&stmt.target, false);
        self.sealed_place(draw);
        self.assign(drawn, false);
        self.emit(Op::Load(swaps));
        for place in [swap.places[own], drawn] {
            self.operation(&[place], Op::Append);
        }
        self.emit(Op::Pop);
        self.end_iteration(next);
        self.push_builtin("_swap_all");
        self.expression(swap.list);
        self.emit(Op::Load(swaps));
        self.emit_call(2);
        match swap.spare {
            Some(spare) => self.assign(spare, false),
            None => drop(self.emit(Op::Pop)),
        }
        true
    }

    /// Compiles a place so that `int(random() * n)` in it doesn't open the draw.
    fn sealed_place(&mut self, place: &Expr) {
        let is_unit = |expr: &Expr| expr.as_call_expr().and_then(called) == Some("random");
        match place {
            Expr::BinOp(both) => {
                for side in [&both.left, &both.right] {
                    self.sealed_place(side);
                    // A variable may hold a pick that is held elsewhere too, so that one is opened.
                    if is_path(side) {
                        self.emit(Op::Unary(Unary::UAdd));
                    }
                }

                self.emit(Op::Shift(both.op.into()));
            }
            Expr::Call(call)
                if let [Expr::BinOp(product)] = &call.arguments.args[..]
                    && product.op == Operator::Mult
                    && is_unit(&product.left) != is_unit(&product.right) =>
            {
                let (unit, size) = if is_unit(&product.left) {
                    (&product.left, &product.right)
                } else {
                    (&product.right, &product.left)
                };
                self.push_builtin("_scaled");
                for part in [&call.func, unit, size] {
                    self.expression(part);
                }
                self.emit_call(3);
            }
            _ => self.expression(place),
        }
    }
}
