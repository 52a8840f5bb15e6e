//! Which code may deal, in a program whose deals are watched.

use super::{Code, CodeId, Op, Program, Relation};

impl Program {
    fn deals(&self, op: Op) -> bool {
        matches!(op, Op::LoadGlobal(_)) && self.name_read(op).is_some_and(|name| self.watchers.contains(&name))
    }

    /// The user's codes that may deal, directly or by a call.
    pub fn dealing_codes(&self) -> rustc_hash::FxHashSet<CodeId> {
        self.callers(|code| code.ops.iter().any(|&op| self.deals(op)))
    }

    /// Whether running these instructions may deal. Defining a function doesn't run it.
    pub fn may_deal(&self, dealing: &[&Code], ops: &[Op]) -> bool {
        let is_dealer = |name: &str| dealing.iter().any(|code| code.name == name);
        ops.iter().any(|&op| self.deals(op) || self.name_read(op).is_some_and(is_dealer))
    }

    /// Marks the head of each loop that may deal.
    pub(super) fn mark_long_loops(&mut self) {
        let ids = self.dealing_codes();
        let dealing: Vec<&Code> = ids.iter().map(|&id| self.code(id)).collect();
        let mut marks = Vec::new();
        for (&id, code) in ids.iter().zip(&dealing) {
            for (end, op) in code.ops.iter().enumerate() {
                let &Op::Loop(start) = op else { continue };
                let start = start as usize;
                if !self.may_deal(&dealing, &code.ops[start..end]) {
                    continue;
                }
                let exit =
                    (start..end).find(|&pc| matches!(code.ops[pc], Op::JumpUnless(to) if to as usize == end + 1));
                match (code.ops[start], exit.map(|exit| (exit - 1, code.ops[exit - 1]))) {
                    (Op::Next { .. }, _) if start >= 2 && matches!(code.ops[start - 2], Op::Iterate) => {
                        marks.push((id, start - 2, Op::IterateEndlessly));
                    }
                    (_, Some((pc, Op::Compare(op @ (Relation::Lt | Relation::LtE | Relation::NotEq))))) => {
                        marks.push((id, pc, Op::CompareEndlessly(op)));
                    }
                    _ => {}
                }
            }
        }
        for (id, pc, op) in marks {
            let code = &mut self.codes[id as usize];
            code.ops[pc] = op;
            self.long_loops.push(code.sites[pc]);
        }
    }
}
