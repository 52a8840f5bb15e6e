//! Top-level statements, and the two ways that the main file has of running: imported, or as `__main__`.

use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;

use super::Compiler;
use super::scope::ScopeKind;
use crate::vm::bytecode::{Emit, Statement};

impl Compiler<'_> {
    pub(super) fn top_level(&mut self, body: &[Stmt]) {
        // What functions import must be there when the game begins, which is in the last statement if anywhere.
        let begins = body.last().is_some_and(|last| last.is_expr_stmt() || last.is_if_stmt());
        let (definitions, game) = body.split_at(body.len() - usize::from(begins && self.unit.module == self.main));
        for part in [definitions, game] {
            part.iter().for_each(|stmt| self.top_level_statement(stmt));
            for (module, path, site) in std::mem::take(&mut self.unit.deferred) {
                self.start_file(module, &path, Some(site));
            }
        }
    }

    fn top_level_statement(&mut self, stmt: &Stmt) {
        let is_imported = self.unit.module == self.main && !self.is_script && !self.is_in_library();
        let Some(block) = stmt.as_if_stmt().filter(|block| is_imported && self.asks_for_main(block)) else {
            return self.add_statement(stmt, false, None);
        };
        let mut on_import = Vec::from_iter(block.elif_else_clauses.iter().flat_map(|clause| &clause.body));
        if !needs_main(&block.test) {
            on_import.extend(&block.body);
        }
        if !on_import.is_empty() {
            let is_idle = |stmt: &&Stmt| matches!(stmt, Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::Pass(_));
            let doubt = "it matters here whether the file is imported or run\nwrite the set-up so that both do it";
            self.add_statement(stmt, false, (!on_import.iter().all(is_idle)).then_some(doubt));
        }
        // Only the block's set-up is ever run, so nothing in it deals.
        let watch = self.watch.take();
        self.is_in_main_block = true;
        self.add_statement(stmt, true, None);
        (self.watch, self.is_in_main_block) = (watch, false);
    }

    fn add_statement(&mut self, stmt: &Stmt, is_main_block: bool, refusal: Option<&str>) {
        let site = self.locate(stmt.range());
        self.open_scope(ScopeKind::Module, "<module>");
        self.prepare_for_imports(stmt);
        if let Some(refusal) = refusal {
            self.refuse(refusal);
        }
        self.statement(stmt);
        let code = self.close_scope().0;
        self.program.statements.push(Statement { code, site, is_main_block });
    }

    pub(super) fn is_in_library(&self) -> bool {
        self.program.modules[self.unit.module as usize].is_library
    }

    fn asks_for_main(&self, block: &ast::StmtIf) -> bool {
        let test = &self.program.sources[self.unit.source].text[block.test.range()];
        test.contains("__name__") && test.contains("__main__")
    }

    /// Whether the test is `TYPE_CHECKING`, or needs a `__main__` that this isn't. Imports under it are not followed.
    pub(super) fn never_holds(&self, test: &Expr) -> bool {
        match test {
            Expr::Name(name) => name.id == "TYPE_CHECKING",
            Expr::Attribute(name) => name.attr.as_str() == "TYPE_CHECKING",
            _ => needs_main(test) && !self.is_in_main_block && !(self.is_script && self.unit.module == self.main),
        }
    }
}

/// Whether the test can hold only if `__name__ == "__main__"`.
fn needs_main(test: &Expr) -> bool {
    match test {
        Expr::Compare(test) if *test.ops == [CmpOp::Eq] => {
            let sides = [&*test.left, &test.comparators[0]];
            sides.iter().any(|side| matches!(side, Expr::StringLiteral(text) if text.value.to_str() == "__main__"))
                && sides.iter().any(|side| matches!(side, Expr::Name(name) if name.id == "__name__"))
        }
        Expr::BoolOp(all) if all.op == ast::BoolOp::And => all.values.iter().any(needs_main),
        _ => false,
    }
}
