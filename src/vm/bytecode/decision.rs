//! Puts a choice in place of a function's body.

use super::{Code, CodeId, Op, Program, Slot};
use crate::input::suggest::hint;

/// The function whose results the player chooses.
#[derive(Debug)]
pub(crate) struct Decided {
    /// For each result that it may give, a function that returns that.
    pub options: Vec<CodeId>,
    /// The names of the parameters that say what the player sees.
    pub parameters: Vec<String>,
}

impl Program {
    /// The first `receivers` parameters of every function are the language's own. The error is the complaint.
    pub fn decide(&mut self, written: &str, options: Vec<CodeId>, receivers: usize) -> Result<(), String> {
        let name = written.rsplit('.').next().unwrap_or(written);
        let functions = || self.user_codes().filter(|(_, code)| code.is_plain_function());
        let id = match Vec::from_iter(functions().filter(|(_, code)| code.name == name).map(|(id, _)| id))[..] {
            [only] => only,
            [] => {
                let known = Vec::from_iter(functions().map(|(_, code)| &code.name));
                return Err(format!("‹decide›: there is no function '{name}'; {}", hint(name, &known)));
            }
            _ => {
                return Err(format!(
                    "‹decide›: several functions are called '{name}'; give the one that chooses a name of its own"
                ));
            }
        };
        let code = self.code(id);
        let site = code.sites[0];
        if code.is_generator || code.is_coroutine {
            return Err(
                self.complaint(site, &format!("`{name}` must be a plain function, for ‹decide› to choose its results"))
            );
        }
        if code.acts {
            let help = "let it only return the choice, and have its caller make the change";
            return Err(self.complaint(
                site,
                &format!("`{name}` may change something, and ‹decide› runs none of its body\n{help}"),
            ));
        }
        let called = |slot: usize| self.constants.text(code.slot_names[slot]);
        let count = code.signature.named
            + usize::from(code.signature.has_rest)
            + usize::from(code.signature.has_keywords && receivers == 0);
        let seen =
            Vec::from_iter((receivers..count).filter(|&slot| slot > 0 || !["self", "cls"].contains(&called(slot))));
        let parameters = seen.iter().map(|&slot| called(slot).to_owned()).collect();
        let loads = seen.iter().map(|&slot| Op::LoadRaw(slot as Slot));
        let ops = Vec::from_iter(loads.chain([Op::Ask(seen.len() as u32), Op::Choose, Op::Return]));
        let (sites, guards, code) = (vec![site; ops.len()], vec![None; ops.len()], &mut self.codes[id as usize]);
        let (cells, liveness, fused) = Default::default();
        *code = Code { ops, sites, guards, cells, liveness, fused, ..std::mem::take(code) };
        self.decision = Some(Decided { options, parameters });
        Ok(())
    }
}
