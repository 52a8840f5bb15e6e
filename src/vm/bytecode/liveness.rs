//! Which slots can still be read at each instruction. A dead slot is no part of a state.

use super::{Code, Op};

/// Past this many words, every slot is taken to be live.
const LARGEST_TABLE: usize = 1 << 20;

/// One row of bits for each instruction.
#[derive(Debug)]
pub(crate) struct Liveness {
    words: usize,
    rows: Vec<u64>,
}

impl Liveness {
    pub fn of(code: &Code) -> Self {
        let words = code.slot_names.len().div_ceil(64);
        if words * code.ops.len() > LARGEST_TABLE {
            return Self { words, rows: Vec::new() };
        }
        let mut table = Self { words, rows: vec![0; words * (code.ops.len() + 1)] };
        while (0..code.ops.len()).rev().fold(false, |changed, pc| table.update(code, pc) | changed) {}
        table
    }

    pub fn contains(&self, slot: usize, pc: usize) -> bool {
        self.rows.get(pc * self.words + slot / 64).is_none_or(|word| word >> (slot % 64) & 1 == 1)
    }

    fn update(&mut self, code: &Code, pc: usize) -> bool {
        let mut op = code.ops[pc];
        let (read, written) = match op {
            Op::Load(slot) | Op::LoadRaw(slot) | Op::LoadCell(slot) | Op::StoreCell(slot) => (Some(slot), None),
            Op::Jumble(slot) | Op::Next { iterator: slot, .. } | Op::IterateBlindly(slot) | Op::InsertBlindly(slot) => {
                (Some(slot), None)
            }
            Op::Store(slot) | Op::StoreTemporary(slot) | Op::Renew(slot) => (None, Some(slot)),
            _ => (None, None),
        };
        let successors = [op.falls_through().then_some(pc as u32 + 1), op.target_mut().map(|target| *target)];
        // A frame that waits on a call is already one instruction on, and can still land in the call's handler.
        let handlers = [pc, pc.saturating_sub(1)].map(|at| code.handler(at).map(|handler| handler.target));
        let mut changed = false;
        for word in 0..self.words {
            let bit = |slot: Option<u32>| slot.filter(|&slot| slot as usize / 64 == word).map_or(0, |s| 1 << (s % 64));
            let union = |places: [Option<u32>; 2]| {
                places.into_iter().flatten().fold(0, |live, to| live | self.rows[to as usize * self.words + word])
            };
            let live = union(successors) & !bit(written) | bit(read) | union(handlers);
            changed |= std::mem::replace(&mut self.rows[pc * self.words + word], live) != live;
        }
        changed
    }
}
