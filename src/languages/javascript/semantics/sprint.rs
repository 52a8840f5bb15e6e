//! JavaScript's part of the fast interpreter: operations on the commonest values. Each gives `None`, with no effect, for others.

use super::arithmetic::on_doubles;
use super::{JavaScript, MOST_SAFE, Machine, is_nullish, number};
use crate::javascript::library::LACKING;
use crate::javascript::names::{self, Prototype, traits};
use crate::vm::bytecode::{Arithmetic, Fused, Op, Relation, Unary};
use crate::vm::machine::{MOST_ITEMS, Sprint, holds, onward};
use crate::vm::values::{Kind, Object, Str, Tag, Value, Word};

#[inline(always)]
pub(crate) fn number_word(double: f64) -> Word {
    if let Value::Int(whole) = number(double) { Word::int(whole) } else { Word::float(double) }
}

#[inline(always)]
fn arithmetic(op: Arithmetic, a: Word, b: Word) -> Option<Word> {
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        let whole = match op {
            Arithmetic::Add => Some(a + b),
            Arithmetic::Sub => Some(a - b),
            Arithmetic::Mod if a >= 0 && b > 0 => Some(a % b),
            _ => None,
        };
        if let Some(whole) = whole.filter(|whole| whole.abs() <= MOST_SAFE) {
            return Some(Word::int(whole));
        }
    }
    Some(number_word(on_doubles(op, a.as_double()?, b.as_double()?)))
}

#[inline(always)]
fn comparison(op: Relation, a: Word, b: Word) -> Option<bool> {
    use Relation::*;
    let is_nullish = |word: Word| matches!(word.tag, Tag::None | Tag::Null);
    match (op, a.as_double().zip(b.as_double())) {
        (Is | IsNot, Some((a, b))) => Some((a == b) == (op == Is)),
        (In | NotIn, _) => None,
        (_, Some((a, b))) => Some(if op == Lt { a < b } else { holds(op, a.partial_cmp(&b)) }),
        (Eq | NotEq, _) => Some((a == b) == (op == Eq)),
        (Is | IsNot, _) if is_nullish(a) || is_nullish(b) => Some((is_nullish(a) && is_nullish(b)) == (op == Is)),
        (Is | IsNot, _) if a.tag == b.tag => Some((a == b) == (op == Is)),
        _ => None,
    }
}

/// Where the value under a key is among the items of an object that holds keys.
#[inline(always)]
fn value_place(object: &Object, key: Word) -> Option<usize> {
    let pairs = object.items.as_chunks::<2>().0;
    let place = match key.as_text() {
        Some(name) => pairs.iter().position(|[held, _]| matches!(held, Value::Str(held) if *held == name)),
        None => pairs.iter().position(|[held, _]| matches!(held, Value::Int(held) if Word::int(*held) == key)),
    };
    place.map(|place| 2 * place + 1)
}

impl Machine<'_> {
    #[inline(always)]
    fn quick_read(&self, owner: Word, key: Word) -> Option<Word> {
        let Some(object) = self.held_by(owner) else { return self.quick_read_of_text(owner.as_text()?, key) };
        match (object.kind, key.as_int()) {
            (Kind::List | Kind::Tuple, Some(index)) => {
                Word::of(object.items.get(index as usize).filter(|it| it.is_bound())?)
            }
            (Kind::List | Kind::Tuple, _) if key == Word::text(names::LENGTH) => {
                Some(Word::int(object.items.len() as i64))
            }
            (Kind::List | Kind::Tuple, _) => {
                self.quick_member(self.heap.object(self.builtin_prototype(Prototype::Array))?, key)
            }
            (Kind::Function, _) => self.quick_member(self.heap.object(object.namespace())?, key),
            _ => self.quick_member(object, key),
        }
    }

    fn quick_read_of_text(&self, text: Str, key: Word) -> Option<Word> {
        let letters = Some(self.heap.text(text)).filter(|it| it.len() < 64 && it.is_ascii())?;
        match key.as_int() {
            Some(index @ 0..64) => self.heap.base.find(letters.get(index as usize..=index as usize)?).map(Word::text),
            _ if key == Word::text(names::LENGTH) => Some(Word::int(letters.len() as i64)),
            _ => self.quick_member(self.heap.object(self.builtin_prototype(Prototype::String))?, key),
        }
    }

    /// A key that is no index in this object may be one in its prototype under another spelling, so only names go further.
    #[inline(always)]
    fn quick_member<'m>(&'m self, mut object: &'m Object, key: Word) -> Option<Word> {
        for _ in 0..4 {
            matches!(object.kind, Kind::Dict | Kind::Instance | Kind::Class).then_some(())?;
            if let Some(place) = value_place(object, key) {
                let member = &object.items[place];
                return Word::of(member)
                    .filter(|_| *member != LACKING && self.heap.kind(*member) != Some(Kind::Property));
            }
            key.as_text().filter(|&name| name != names::NAME && !self.heap.text(name).starts_with(char::is_numeric))?;
            object = self.heap.object(match object.kind {
                Kind::Instance => object.class(),
                Kind::Class => *self.heap.items(object.ancestors()).first()?,
                _ => return None,
            })?;
        }
        None
    }

    #[inline(always)]
    fn quick_write(&mut self, owner: Word, key: Word, value: Word) -> Option<()> {
        let object = self.held_by(owner).filter(|_| value.tag != Tag::Unbound)?;
        let place = match object.kind {
            Kind::List => usize::try_from(key.as_int()?).ok()?,
            Kind::Dict => value_place(object, key)?,
            Kind::Instance if object.attribute(names::FROZEN).is_none() => {
                value_place(object, key).filter(|&place| self.heap.kind(object.items[place]) != Some(Kind::Property))?
            }
            _ => return None,
        };
        value.write_to(self.heap.get_mut(owner.target()?)?.items.get_mut(place)?);
        Some(())
    }

    pub fn quick_push(&mut self, list: Word, item: Word) -> Option<usize> {
        let list =
            self.heap.get_mut(list.target()?).filter(|it| it.kind == Kind::List && it.items.len() < MOST_ITEMS)?;
        item.push_onto(&mut list.items);
        Some(list.items.len())
    }

    /// The first of `arguments` is `this`. The call's operands are the top `pops` values.
    #[inline(never)]
    fn quick_call(&mut self, run: &Fused, pops: usize, callee: Word, arguments: &[Word]) -> Option<Word> {
        if callee.tag == Tag::Native {
            return self.library.shortcuts[callee.bits as usize]?(self, arguments);
        }
        let code = self.program.code(self.held_by(callee).filter(|it| it.kind == Kind::Function)?.code()?);
        let mut slots = [Word::NONE; 8];
        let slots = slots.get_mut(..code.signature.named).filter(|_| code.traits & traits::CLASS == 0)?;
        slots.iter_mut().zip(arguments).for_each(|(slot, &argument)| *slot = argument);
        if code.traits & traits::STRICT == 0 && is_nullish(slots.first()?.value()) {
            slots[0] = Word { tag: Tag::Module, bits: names::WINDOW.into() };
        }
        self.quick_enter(run, pops, callee.target()?, slots)
    }
}

impl Sprint for JavaScript {
    #[inline(always)]
    fn quick_truth(_: &Machine, word: Word) -> Option<bool> {
        Some(match word.tag {
            Tag::Bool | Tag::Int | Tag::None | Tag::Null | Tag::Str => word.bits != 0,
            Tag::Float => f64::from_bits(word.bits).abs() > 0.0,
            _ => true,
        })
    }

    fn quick_field(m: &Machine, owner: Word, name: Str) -> Option<Word> {
        m.quick_read(owner, Word::text(name))
    }

    fn set_quick_field(m: &mut Machine, owner: Word, name: Str, value: Word) -> Option<()> {
        m.quick_write(owner, Word::text(name), value)
    }

    #[inline(always)]
    fn quick_step(m: &mut Machine, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        macro_rules! operand {
            ($place:literal) => {
                m.fetch(&run.sources[$place], base)?
            };
        }
        Some(match *op {
            Op::Binary(op) | Op::InPlace(op) => arithmetic(op, operand!(0), operand!(1))?,
            Op::Compare(op) => Word::truth(comparison(op, operand!(0), operand!(1))?),
            Op::Item => m.quick_read(operand!(0), operand!(1))?,
            Op::SetItem => {
                m.quick_write(operand!(1), operand!(2), operand!(0))?;
                m.stack.truncate(m.stack.len() - usize::from(run.pops));
                onward(run.next)
            }
            Op::Append => {
                let list = operand!(0);
                m.quick_push(list, operand!(1)).map(|_| list)?
            }
            Op::Unary(Unary::UAdd) => Some(operand!(0)).filter(|it| it.as_double().is_some())?,
            Op::Next { iterator, end } => {
                let walker = m.object_at(base + iterator as usize)?.target()?;
                let Some(held) = Some(m.heap.get(walker)).filter(|it| it.kind == Kind::Iterator) else {
                    return m.quick_resume(walker, run);
                };
                let is_known = m.heap.kind(held.walked()).is_some_and(|kind| kind != Kind::Erased);
                let cursor = Some(held.cursor()).filter(|_| is_known && m.heap.get_mut(walker).is_some())?;
                match m.walk(walker).map(|item| Word::of(&item)) {
                    None => onward(end),
                    Some(Some(item)) => item,
                    Some(None) => return m.heap.get_mut(walker).map(|it| it.set_cursor(cursor)).and(None),
                }
            }
            Op::Call { count: count @ 0..7, .. } | Op::CallMethod { count: count @ 0..7, .. } => {
                let (mut operands, count) = ([Word::NONE; 7], count as usize + 1);
                let (is_fused, height) = (count <= run.sources.len(), m.stack.len());
                for (place, operand) in operands[..count].iter_mut().enumerate() {
                    *operand = if is_fused {
                        m.fetch(&run.sources[place], base)?
                    } else {
                        Word::of(&m.stack[height - count + place])?
                    };
                }
                let (callee, arguments) = match *op {
                    Op::CallMethod { name, .. } => (m.quick_read(operands[0], Word::text(name))?, &operands[..count]),
                    _ if operands[0].value() == crate::javascript::library::CALL => {
                        (operands[1], operands.get(2..count)?)
                    }
                    _ => (std::mem::replace(&mut operands[0], Word::NONE), &operands[..count]),
                };
                // A longer call is not fused, and leaves a native's result to the ordinary interpreter.
                (is_fused || callee.tag != Tag::Native).then_some(())?;
                m.quick_call(run, if is_fused { run.pops.into() } else { count }, callee, arguments)?
            }
            _ => m.common_step(op, run, base, floor)?,
        })
    }
}
