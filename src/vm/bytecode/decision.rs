//! Puts a choice in place of a function's body.

use super::{Code, CodeId, Op, Program, Signature, Slot};
use crate::input::suggest::hint;
use crate::vm::values::{Kind, Value, names};

/// The function whose results the player chooses.
#[derive(Debug)]
pub(crate) struct Decided {
    /// For each result that it may give, a function that returns that.
    pub options: Vec<CodeId>,
    /// The names of the parameters that say what the player sees.
    pub parameters: Vec<String>,
}

impl Program {
    /// Each option comes with how it was written. The error is the complaint.
    ///
    /// A language whose calls have `receivers` before the written arguments takes any number of arguments.
    pub fn decide(&mut self, function: &str, options: &[(&str, CodeId)], receivers: usize) -> Result<(), String> {
        let id = self.chooser(function.rsplit('.').next().unwrap_or(function), options)?;
        self.refuse_stray_words(options)?;
        let code = self.code(id);
        let Signature { named, has_rest, has_keywords, .. } = code.signature;
        let called = |slot: usize| self.constants.text(code.slot_names[slot]);
        let count = named + usize::from(has_rest) + usize::from(has_keywords && receivers == 0);
        let seen =
            Vec::from_iter((receivers..count).filter(|&slot| slot > 0 || !["self", "cls"].contains(&called(slot))));
        let parameters = seen.iter().map(|&slot| called(slot).to_owned()).collect();

        let code = &mut self.codes[id as usize];
        if receivers == 0 {
            code.ops = seen.iter().map(|&slot| Op::LoadRaw(slot as Slot)).collect();
            code.ops.push(Op::Build(Kind::Tuple, seen.len() as u32));
        } else {
            code.signature =
                Signature { named: receivers, positional: receivers, has_rest: true, ..Signature::default() };
            (code.ops, code.slot_names) = (vec![Op::LoadRaw(receivers as Slot)], vec![names::EMPTY; receivers + 1]);
        }
        code.ops.extend([Op::Ask, Op::Choose, Op::Return]);
        (code.sites, code.guards) = (vec![code.sites[0]; code.ops.len()], vec![None; code.ops.len()]);
        (code.cells, code.captures, code.liveness, code.fused) = Default::default();
        self.decision = Some(Decided { options: options.iter().map(|option| option.1).collect(), parameters });
        Ok(())
    }

    /// The user's one function of this name, if its body can be left out.
    fn chooser(&self, name: &str, options: &[(&str, CodeId)]) -> Result<CodeId, String> {
        let is_own =
            |(id, code): &(CodeId, &Code)| code.is_plain_function() && options.iter().all(|option| option.1 != *id);
        let functions = Vec::from_iter(self.user_codes().filter(is_own));
        match Vec::from_iter(functions.iter().filter(|(_, code)| code.name == name))[..] {
            [] => {
                let known = Vec::from_iter(functions.iter().map(|(_, code)| &code.name));
                Err(format!("‹decide›: there is no function '{name}'; {}", hint(name, &known)))
            }
            [(_, code)] if code.is_generator || code.is_coroutine => Err(self.complaint(
                code.sites[0],
                &format!("`{name}` must be a plain function, for ‹decide› to choose its results"),
            )),
            [(_, code)] if code.acts => {
                let help = "let it only return the choice, and have its caller make the change";
                Err(self.complaint(
                    code.sites[0],
                    &format!("`{name}` may change something, and ‹decide› runs none of its body\n{help}"),
                ))
            }
            [&(id, _)] => Ok(id),
            _ => Err(format!(
                "‹decide›: several functions are called '{name}'; give the one that chooses a name of its own"
            )),
        }
    }

    /// A bare word is a string. One that stood for something else would match nothing in the game, and raise no error.
    fn refuse_stray_words(&self, options: &[(&str, CodeId)]) -> Result<(), String> {
        let is_string = |&&(written, id): &&(&str, CodeId)| {
            self.code(id)
                .ops
                .iter()
                .any(|op| matches!(*op, Op::Push(Value::Str(text)) if self.constants.text(text) == written))
        };
        let words = Vec::from_iter(options.iter().filter(is_string).map(|option| option.0));
        let texts = || self.sources.iter().filter(|source| !source.is_own()).map(|source| &source.text);
        let mut dotted =
            texts().flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && !"_.(".contains(letter)));
        let is_member = |name: &&str| {
            name.split_once('.')
                .is_some_and(|(owner, member)| owner.starts_with(char::is_uppercase) && words.contains(&member))
        };
        if let Some(member) = dotted.find(is_member) {
            return Err(format!(
                "‹decide›: a bare word could be a string or a member; write it as {member}, or put it in quotes"
            ));
        }
        let is_written = |word: &&str| {
            ['\'', '"', '`'].iter().any(|quote| texts().any(|text| text.contains(&format!("{quote}{word}{quote}"))))
        };
        match words.first().filter(|_| !words.iter().any(is_written)) {
            Some(word) => Err(format!(
                "‹decide›: the game has no string '{word}'; give results as it writes them, or put a string in quotes"
            )),
            None => Ok(()),
        }
    }
}
