//! Finds the few ways of adding to a watched list that can't be told from ways of tidying it, or from another list.
//!
//! Counting them wrongly would give an exact answer that is wrong. So such a program is refused, at that line.

use ruff_python_ast::{self as ast, Expr};

use super::Compiler;
use crate::languages::{Action, CodeError};
use crate::vm::bytecode::Site;

pub(super) const ADDS: &str = "this may add to the watched list in a way that isn't counted\nuse `append` or `extend`";
const WRITES: &str = "this changes the output in a way that isn't counted\nuse a plain `print`";
const TWO_LISTS: &str = "this is a second list with the watched name\nrename one of them";

#[derive(Default)]
pub(super) struct Strays {
    first: Option<(Site, &'static str)>,
    /// For the first place that adds to a list of the watched name, the function that made that list, if one did.
    maker: Option<Option<String>>,
}

impl Compiler<'_> {
    pub(super) fn stray(&mut self, reason: &'static str) {
        self.strays.first.get_or_insert((self.site, reason));
    }

    /// `list` has the watched name, and is added to.
    pub(super) fn screen_growth(&mut self, list: &Expr) {
        // A parameter of that name is taken for the list itself, so only a global or a new local is compared.
        let Expr::Name(name) = list else { return };
        let is_made_here = self.scope().fresh.iter().any(|fresh| *fresh == *name.id);
        if is_made_here || self.slot_of(&name.id).is_none() {
            let maker = is_made_here.then(|| self.scope().code.name.clone());
            if *self.strays.maker.get_or_insert(maker.clone()) != maker {
                self.stray(TWO_LISTS);
            }
        }
    }

    /// An assignment that is not a sum which [`Self::watched_sum`] counts.
    pub(super) fn screen_assignment(&mut self, target: &Expr, value: &Expr) {
        let is_watched = |expr| self.is_watched(Action::Append, expr);
        let adds = match (target, value) {
            (Expr::Subscript(part), _) if part.slice.is_slice_expr() && is_watched(&part.value) => {
                !self.is_from_watched(value) && !value.as_list_expr().is_some_and(|list| list.elts.is_empty())
            }
            (_, Expr::BinOp(sum)) => is_watched(target) && sum.op == ast::Operator::Add,
            (_, Expr::List(list)) => is_watched(target) && list.elts.iter().any(Expr::is_starred_expr),
            _ => false,
        };
        if adds {
            self.stray(ADDS);
        }
    }

    /// A call that writes lines, or hides them, by a way of its own.
    pub(super) fn screen_output(&mut self, function: &str, owner: Option<&Expr>) {
        let is_bar = function == "write" && owner.and_then(Expr::as_name_expr).is_some_and(|name| name.id == "tqdm");
        if self.is_watching(Action::Print) && (is_bar || ["redirect_stdout", "pprint", "cprint"].contains(&function)) {
            self.stray(WRITES);
        }
    }

    pub fn refuse_strays(&self) -> Result<(), CodeError> {
        self.strays.first.map_or(Ok(()), |(site, reason)| Err(CodeError::Refused(self.program.complaint(site, reason))))
    }
}
