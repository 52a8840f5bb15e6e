//! Loads a snapshot into a machine.

use super::Image;
use super::wire::{SnapshotReader, tag};
use crate::vm::Language;
use crate::vm::machine::{Frame, FrameRole, Machine, Marks};
use crate::vm::values::{Beyond, Cause, Exact, Heap, Kind, Origin, Ref, Shape, Str, Unknown, Value};

impl Image {
    /// `machine` must be one of this image's.
    pub fn load(&self, machine: &mut Machine<impl Language>, snapshot: &[u8]) {
        let reader = &mut SnapshotReader(snapshot);
        machine.abandon();
        machine.heap.clear();
        let flags = reader.byte();
        machine.has_dealt = flags & 1 != 0;
        machine.marks = Marks {
            own: [flags & 2 != 0, flags & 4 != 0],
            is_watching: flags & 8 != 0,
            is_fanned_out: flags & 16 != 0,
            is_anonymous: flags & 32 != 0,
        };
        machine.seeded_at = None;
        machine.seeds.clear();
        machine.seeds.extend((0..reader.number()).map(|_| reader.number()));
        let heap = &mut machine.heap;
        for _ in 0..reader.number() {
            let (code, pc, role) = (reader.number() as u32, reader.number() as u32, FrameRole::ALL[reader.index()]);
            machine.frames.push(Frame { code, pc, role, base: machine.stack.len(), subject: value(reader, heap) });
            machine.stack.extend((0..reader.number()).map(|_| value(reader, heap)));
        }
        for &global in &self.variables {
            machine.globals[global as usize] = value(reader, heap);
        }
        let height = machine.stack.len();
        while !reader.0.is_empty() {
            let (kind, head, extra) = (Kind::ALL[usize::from(reader.byte())], value(reader, heap), value(reader, heap));
            machine.stack.extend((0..reader.number()).map(|_| value(reader, heap)));
            heap.add(kind, head, extra, &machine.stack[height..]);
            machine.stack.truncate(height);
        }
    }
}

fn text(reader: &mut SnapshotReader, heap: &mut Heap) -> Str {
    match reader.number() {
        0 => heap.intern(&String::from_utf8_lossy(reader.bytes())),
        shared => Str(shared as u32 - 1),
    }
}

fn reference(reader: &mut SnapshotReader, heap: &Heap) -> Ref {
    let number = reader.index();
    Ref((number / 2 + number % 2 * heap.base.objects.len()) as u32)
}

#[inline]
fn value(reader: &mut SnapshotReader, heap: &mut Heap) -> Value {
    match reader.byte() {
        tag::NONE => Value::None,
        tag::NULL => Value::Null,
        tag::FALSE => Value::Bool(false),
        tag::TRUE => Value::Bool(true),
        tag::INT => {
            let bits = reader.number();
            Value::Int((bits >> 1) as i64 ^ -((bits & 1) as i64))
        }
        tag::BIG => Value::Big(heap.keep(reader.fraction())),
        tag::RATIO => Value::Ratio(heap.keep(reader.fraction())),
        tag::FLOAT => match (f64::from_bits(reader.number().swap_bytes()), reader.number() as u32) {
            (double, 0) => Value::Float(heap.keep(reader.fraction()), double),
            (double, reason) => Value::Float(Exact(!(reason - 1)), double),
        },
        tag::STR => Value::Str(text(reader, heap)),
        tag::NATIVE => Value::Native(reader.number() as u16),
        tag::MODULE => Value::Module(reader.number() as u16),
        tag::REF => Value::Ref(reference(reader, heap)),
        tag::SEALED => Value::Sealed(reference(reader, heap)),
        tag::UNKNOWN => {
            let kinds = usize::from(reader.byte());
            let origin = Origin(u32::from_le_bytes(std::array::from_fn(|_| reader.byte())));
            Value::Unknown(Unknown {
                origin,
                name: text(reader, heap),
                cause: Cause::ALL[kinds & 15],
                shape: Shape::ALL[kinds >> 4],
            })
        }
        tag::BEYOND => Value::Beyond(Beyond {
            origin: Origin(reader.number() as u32),
            edge: f32::from_bits(reader.number() as u32),
            step: reader.number() as i16,
            divisor: reader.byte(),
            is_real: reader.byte() == 1,
        }),
        _ => Value::Unbound,
    }
}
