//! One snapshot for all the states that differ only in which symbol is which.

use super::Encoder;
use crate::vm::Language;
use crate::vm::machine::{MOST_ALIKE, Machine};
use crate::vm::values::{Anonymous, Kind, Ref, Value};

/// For each place in the symbols' table, another.
pub(crate) type Permutation = [u8; MOST_ALIKE];

pub(crate) fn identity() -> Permutation {
    std::array::from_fn(|place| place as u8)
}

impl Encoder<'_> {
    /// Writes the snapshot, with the symbols renamed into the order of their roles. Gives that renaming.
    ///
    /// Roles may fail to tell two symbols apart, which leaves more states but never a wrong one.
    pub fn encode_up_to_renaming<L: Language>(&mut self, m: &mut Machine<L>) -> Permutation {
        let mut names = identity();
        // A game may begin lopsidedly, so symbols keep their names and counters their base until its first deal.
        let has_more_to_lose = m.plan.alike.is_some() || !m.plan.shifted.is_empty();
        if m.has_dealt && has_more_to_lose && !std::mem::replace(&mut m.marks.is_anonymous, true) {
            self.is_generalising = true;
            let general = self.encode(m).to_vec();
            self.is_generalising = false;
            self.image.load(m, &general);
        }
        if let Some(alike) = m.alike() {
            let (roles, mut ranked) = (self.roles_in(m), alike.group.clone());
            ranked.sort_by_key(|&place| roles[place]);
            for (from, &to) in ranked.into_iter().zip(&alike.group) {
                names[from] = to as u8;
            }
            rename(m, &names);
        }
        self.encode(m);
        names
    }

    /// For each place, the first one that it can be swapped with and leave the loaded snapshot `state` as it is.
    pub fn twins<L: Language>(&mut self, m: &mut Machine<L>, state: &[u8]) -> Permutation {
        let mut leaders = identity();
        let Some(alike) = m.alike() else { return leaders };
        let roles = self.roles_in(m);
        for pair in alike.group.windows(2).filter(|pair| roles[pair[0]] == roles[pair[1]]) {
            let mut swap = identity();
            swap.swap(pair[0], pair[1]);
            rename(m, &swap);
            if self.encode(m) == state {
                leaders[pair[1]] = leaders[pair[0]];
            }
            rename(m, &swap);
        }
        leaders
    }

    fn roles_in<L: Language>(&mut self, m: &mut Machine<L>) -> [u64; MOST_ALIKE] {
        self.roles = Some([0; MOST_ALIKE]);
        self.encode(m);
        self.roles.take().unwrap_or_default()
    }
}

fn rename<L: Language>(m: &mut Machine<L>, names: &Permutation) {
    let renamed = |value: &mut Value| {
        if let (Some(own), Value::Unknown(unknown)) = (value.anonymous(), *value) {
            let other = Anonymous { place: names[own.place].into(), ..own };
            *value = Value::Unknown(other.unknown(unknown.origin, unknown.shape));
        }
    };
    m.stack.iter_mut().chain(&mut m.globals).for_each(renamed);
    for at in (m.heap.base.objects.len() as u32..m.heap.next_ref().0).map(Ref) {
        let Some(object) = m.heap.get_mut(at) else { continue };
        object.values_mut().for_each(renamed);
        if object.former_kind() != Kind::Iterator {
            object.move_row(|place| names[place].into());
        }
        if object.kind == Kind::Pick {
            object.items.as_chunks_mut::<2>().0.sort_by_key(|[option, _]| option.anonymous().map(|own| own.place));
        }
    }
}
