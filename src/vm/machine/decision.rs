//! A call whose result the player chooses. The function's body is replaced by the instructions `Ask` and `Choose`.
//!
//! The run pauses after each. The first opens the arguments and nothing else, so the choice between the two pauses can't
//! depend on any other sealed draw.

use rustc_hash::FxHashMap;

use super::{CallArgs, FrameRole, Machine, Turn};
use crate::exact::fraction;
use crate::vm::Language;
use crate::vm::bytecode::CodeId;
use crate::vm::chance::holder_of;
use crate::vm::values::{Kind, Object, Run, Value, refuse};

/// Arguments that nest deeper than this are taken to contain themselves.
const DEEPEST: usize = 8;

impl<L: Language> Machine<'_, L> {
    /// Takes the list of arguments off the stack, and notes how they read.
    pub(super) fn ask(&mut self) -> Run<()> {
        let arguments = self.pop();
        if self.dice.is_some() {
            return Ok(());
        }
        if !self.can_pause() {
            return refuse(
                "a choice inside a special method, a key or a callback is not supported\ncall the function from a plain loop",
            );
        }
        let arguments = self.known(arguments)?;
        let shown = Vec::from(self.heap.items(arguments))
            .into_iter()
            .map(|argument| self.seen(argument, 0))
            .collect::<Run<Vec<_>>>()?;
        (self.asked, self.turn) = (Some(shown.join(", ")), Some(Turn::Decision));
        Ok(())
    }

    /// Each option is given an equal chance, so that a trial game plays at random and the paths come in the options' order.
    pub(super) fn choose_option(&mut self) -> Run<Value> {
        let options = self.program.decision.as_ref().map_or(&[][..], |decision| &decision.options);
        let place = match &mut self.dice {
            Some(dice) => dice.below(options.len()),
            None => {
                self.turn = Some(Turn::Decision);
                self.oracle.choose(options.len(), |_| fraction(1u8, options.len()))?
            }
        };
        self.enter_option(options[place])
    }

    /// How the result of one of the options reads.
    pub fn shown_option(&mut self, option: CodeId) -> Run<String> {
        let result = self.complete(|machine| machine.enter_option(option))?;
        self.seen(result, 0)
    }

    fn enter_option(&mut self, option: CodeId) -> Run<Value> {
        self.enter(option, None, &CallArgs::of(&[Value::None][..L::RECEIVERS]), FrameRole::Call, Value::Unbound)
    }

    /// All that there is to see of a value, as text.
    fn seen(&mut self, value: Value, depth: usize) -> Run<String> {
        let value = self.known(value)?;
        if let Some(name) = L::symbol(self, value) {
            let (name, is_quoted) = (self.heap.text(name), depth > 0 && matches!(value, Value::Str(_)));
            return Ok(if is_quoted { format!("'{name}'") } else { name.into() });
        }
        if let Some(number) = self.heap.fraction(value) {
            return Ok(number.to_string());
        }
        let value = self.plain(value)?;
        let Some(object) = self.heap.object(value).filter(|_| depth < DEEPEST).cloned() else { return unshowable() };
        self.charge(object.items.len())?;
        self.refuse_a_deck(&object.items)?;
        let mut parts = Vec::new();
        if object.kind.is_dict() || object.kind == Kind::Instance {
            for (key, held) in object.pairs() {
                parts.push(format!("{}: {}", self.seen(key, 0)?, self.seen(held, depth + 1)?));
            }
        } else if object.kind.is_sequence() || object.kind.is_set() {
            parts = object.items.iter().map(|&item| self.seen(item, depth + 1)).collect::<Run<_>>()?;
        } else {
            return unshowable();
        }
        if object.kind.is_set() {
            parts.sort_unstable();
        }
        Ok(match object.kind {
            Kind::Tuple => format!("({})", parts.join(", ")),
            kind if kind.is_sequence() => format!("[{}]", parts.join(", ")),
            Kind::Instance
                if let Some(Value::Str(class)) =
                    self.heap.of_kind(object.class(), Kind::Class).map(Object::class_name) =>
            {
                format!("{} {{{}}}", self.heap.text(class), parts.join(", "))
            }
            _ => format!("{{{}}}", parts.join(", ")),
        })
    }

    /// A hand holds a few of a shuffle's unopened cards. What holds most of them is the deck, whose order no player sees.
    fn refuse_a_deck(&self, items: &[Value]) -> Run<()> {
        let mut counts = FxHashMap::default();
        for &item in items {
            if let Value::Sealed(card) = self.settled(item)
                && let Some(urn) = holder_of(&self.heap, card)
            {
                *counts.entry(urn).or_insert(0usize) += 1;
            }
        }
        let cards = |urn| self.heap.get(urn).pairs().map(|(_, count)| count.as_index()).sum::<usize>();
        match counts.into_iter().any(|(urn, count)| count > 1 && 2 * count > cards(urn)) {
            true => refuse(
                "this is given a shuffled list, whose order a player doesn't see\ngive it what the player knows, such as the list's length or its items sorted",
            ),
            false => Ok(()),
        }
    }
}

fn unshowable<T>() -> Run<T> {
    refuse("an argument of this can't be written out\ngive it numbers, strings, and lists or plain objects of those")
}
