//! Adding to a list and looping over one, whether its items are known, outlined, anonymous or forgotten.

use super::Machine;
use crate::vm::Language;
use crate::vm::values::{Kind, Object, Run, Shape, Unknown, Value, saturated};

impl<L: Language> Machine<'_, L> {
    /// Adds to the end of a list or deque.
    pub fn append(&mut self, sequence: Value, added: &[Value]) -> Run<()> {
        let Value::Ref(sequence) = sequence else { return self.known(sequence).map(drop) };
        if self.grow_row(sequence, None, added) {
            return Ok(());
        }
        if let (Some(length), None) = (self.outlined_length(Value::Ref(sequence)), self.speculation_over(sequence)) {
            return self.append_to_tail(sequence, length, added);
        }
        if self.is_changeable(sequence, added)? {
            self.charge(added.len())?;
            if self.heap.get(sequence).items.len() + added.len() > super::MOST_ITEMS {
                self.allow_size(usize::MAX)?;
            }
            let sequence = self.edit(sequence)?;
            sequence.items.extend_from_slice(added);
            if let Some(longest) = sequence.capacity() {
                sequence.items.drain(..sequence.items.len().saturating_sub(saturated(longest)));
            }
        }
        Ok(())
    }

    /// [`Op::Next`](crate::vm::bytecode::Op::Next). The language's `next` is asked only for an iterator that is known.
    #[inline]
    pub fn next_in_loop(
        &mut self,
        iterator: Value,
        end: u32,
        next: impl FnOnce(&mut Self, Value) -> Run<Value>,
    ) -> Run<()> {
        if self.alike().is_some() && self.loop_over_row(iterator, end)?
            || self.program.is_game && self.next_round(iterator, end)?
        {
            return Ok(());
        }
        match self.unknown_item(iterator) {
            // A second loop must not take the row from its start.
            Some(item) if let (Value::Ref(walker), true) = (iterator, self.alike().is_some()) => {
                self.unknown_loop(item, end).map(|()| self.heap.erase(walker, item))
            }
            Some(item) => self.unknown_loop(item, end),
            None => next(self, iterator).map(|item| self.give(item)),
        }
    }

    fn unknown_item(&self, iterator: Value) -> Option<Unknown> {
        if let Value::Unknown(unknown) = iterator {
            return (unknown.shape != Shape::Any).then(|| unknown.derived(unknown.shape));
        }
        let mut source = self.heap.of_kind(iterator, Kind::Iterator)?.walked();
        source = self.heap.object(source).filter(|view| view.kind.is_view()).map_or(source, Object::viewed_dict);
        let erased = self.heap.of_kind(source, Kind::Erased)?;
        let shape = if erased.former_kind().is_dict() { Shape::Any } else { self.heap.item_shape(erased) };
        Some(self.unknown_in(source)?.derived(shape))
    }
}
