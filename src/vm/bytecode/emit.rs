//! Writing instructions, as every language's compiler does.

use super::{Code, CodeId, Handler, Op, Program, Relation, Site, Slot};
use crate::vm::values::{Str, Value};

/// The most instructions in a program. Nested `finally` blocks multiply them.
const MOST_OPS: usize = 3_000_000;

/// The code that is being written.
pub(crate) struct CodeDraft<'a> {
    pub program: &'a mut Program,
    pub code: &'a mut Code,
    /// The handler of the instructions that follow, and their site.
    pub guard: &'a mut Option<u32>,
    pub site: Site,
}

/// A `Branch` whose arms are still being compiled.
pub(crate) struct OpenBranch {
    at: usize,
    exit: Option<usize>,
}

pub(crate) trait Emit: Sized {
    fn draft(&mut self) -> CodeDraft<'_>;

    fn emit(&mut self, op: Op) -> usize {
        let CodeDraft { program, code, guard, site } = self.draft();
        if !program.is_too_large() {
            program.size = (program.size.0 + 1, site);
        }
        code.ops.push(op);
        code.sites.push(site);
        code.guards.push(*guard);
        code.ops.len() - 1
    }

    fn intern(&mut self, text: &str) -> Str {
        self.draft().program.constants.intern(text)
    }

    fn new_slot(&mut self, name: &str) -> Slot {
        let name = self.intern(name);
        let slots = &mut self.draft().code.slot_names;
        slots.push(name);
        slots.len() as Slot - 1
    }

    fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.emit(op);
        }
    }

    fn here(&mut self) -> u32 {
        self.draft().code.ops.len() as u32
    }

    /// Points the jumps at these places to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        for jump in jumps {
            if let Some(target) = self.draft().code.ops[jump].target_mut() {
                *target = here;
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        let text = self.intern(text);
        self.emit(Op::Push(Value::Str(text)));
    }

    fn emit_call(&mut self, count: u32) {
        self.emit(Op::Call { count, keywords: 0 });
    }

    fn refuse(&mut self, message: &str) {
        let message = self.intern(message);
        self.emit(Op::Refuse(message));
    }

    fn unsupported(&mut self, what: &str) {
        self.refuse(&format!("{what} is not supported\nwrite the randomiser without it, in a small file of its own"));
    }

    /// Pops the top value into a new temporary.
    fn stash(&mut self) -> Slot {
        let slot = self.new_slot("");
        self.emit(Op::StoreTemporary(slot));
        slot
    }

    /// Pops a test and begins the arm for when it holds.
    fn begin_branch(&mut self, gives_value: bool) -> OpenBranch {
        OpenBranch { at: self.emit(Op::Branch { otherwise: 0, end: 0, gives_value }), exit: None }
    }

    fn begin_else(&mut self, branch: &mut OpenBranch) {
        branch.exit = Some(self.emit(Op::Jump(0)));
        self.land([branch.at]);
    }

    fn end_branch(&mut self, branch: OpenBranch) {
        self.land([branch.exit.unwrap_or(branch.at)]);
        let here = self.here();
        if let Op::Branch { end, .. } = &mut self.draft().code.ops[branch.at] {
            *end = here;
        }
    }

    /// Pops an iterator and pushes its next item. Gives its slot, and the instruction to loop back to.
    fn begin_iteration(&mut self) -> (Slot, usize) {
        let iterator = self.stash();
        (iterator, self.emit(Op::Next { iterator, end: 0 }))
    }

    fn end_iteration(&mut self, next: usize) {
        self.emit(Op::Loop(next as u32));
        self.land([next]);
    }

    /// Compiles `body` under a new handler and then `after` outside it. What follows is the handler,
    /// with the exception in the slot returned; the jump returned skips it.
    fn guarded(
        &mut self,
        catches_errors: bool,
        body: impl FnOnce(&mut Self),
        after: impl FnOnce(&mut Self),
    ) -> (Slot, usize) {
        let draft = self.draft();
        let (outer, index) = (*draft.guard, draft.code.handlers.len());
        let catches_errors = catches_errors || outer.is_some_and(|at| draft.code.handlers[at as usize].catches_errors);
        draft.code.handlers.push(Handler { target: 0, catches_errors });
        *draft.guard = Some(index as u32);
        body(self);
        *self.draft().guard = outer;
        after(self);
        let skip = self.emit(Op::Jump(0));
        self.draft().code.handlers[index].target = self.here();
        (self.stash(), skip)
    }

    fn run_statements(&mut self, indices: impl IntoIterator<Item = u32>) {
        self.emit_all(indices.into_iter().flat_map(|index| [Op::Statement(index), Op::Pop]));
    }

    /// Runs the user's statements, from the first that may deal or else from the top, as an expression.
    fn run_script(&mut self, is_from_top: bool) {
        let program = &*self.draft().program;
        let all = (if is_from_top { 0 } else { program.setup_length() })..program.statements.len() as u32;
        let own =
            Vec::from_iter(all.filter(|&index| !program.code(program.statements[index as usize].code).is_library));
        self.run_statements(own);
        self.emit(Op::Push(Value::None));
    }

    /// Pops an iterator, yields each of its items, and pushes what it returned. `if_sent` runs if a value is sent in.
    fn yield_each(&mut self, if_sent: impl FnOnce(&mut Self)) {
        let (iterator, next) = self.begin_iteration();
        self.emit_all([Op::Yield, Op::Push(Value::None), Op::Compare(Relation::IsNot)]);
        let nothing_sent = self.emit(Op::JumpUnless(0));
        if_sent(self);
        self.land([nothing_sent]);
        self.end_iteration(next);
        self.emit_all([Op::Load(iterator), Op::Returned]);
    }
}

impl Program {
    pub fn is_too_large(&self) -> bool {
        self.size.0 >= MOST_OPS
    }

    /// The complaint, if it is.
    pub fn excess(&self) -> Option<String> {
        self.is_too_large()
            .then(|| self.complaint(self.size.1, &format!("the program is past the limit of {MOST_OPS} instructions")))
    }

    /// Adds a code that is complete. Only then is it known which of its slots are captured, and so hold cells.
    pub fn add_code(&mut self, mut code: Code) -> CodeId {
        let is_cell = |slot: &Slot| code.cells.contains(slot) || code.captures.contains(slot);
        let is_kept = Vec::from_iter(code.ops.iter().map(|op| !matches!(op, Op::Renew(slot) if !is_cell(slot))));
        let places = Vec::from_iter(
            is_kept.iter().scan(0, |next, &is_kept| Some(std::mem::replace(next, *next + u32::from(is_kept)))),
        );
        for op in &mut code.ops {
            match op {
                Op::Load(slot) if is_cell(slot) => *op = Op::LoadCell(*slot),
                Op::Store(slot) if is_cell(slot) => *op = Op::StoreCell(*slot),
                Op::Branch { end, .. } => *end = places[*end as usize],
                _ => {}
            }
            if let Some(target) = op.target_mut() {
                *target = places[*target as usize];
            }
        }
        code.handlers.iter_mut().for_each(|handler| handler.target = places[handler.target as usize]);
        (code.ops, code.sites, code.guards) =
            (kept(&code.ops, &is_kept), kept(&code.sites, &is_kept), kept(&code.guards, &is_kept));
        self.codes.push(code);
        self.codes.len() as CodeId - 1
    }
}

fn kept<T: Copy>(all: &[T], is_kept: &[bool]) -> Vec<T> {
    all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(&it, _)| it).collect()
}
