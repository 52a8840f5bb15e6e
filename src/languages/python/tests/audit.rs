//! The audit stands between a faulty analysis and an exact answer.

use crate::Limits;
use crate::input::Memory;
use crate::languages::reader::prepare;
use crate::odds::{Question, odds};
use crate::python::{Options, Python};
use crate::vm::analysis::CodeRules;

const GAME: &str = "
import random
last = 'a'
def deal():
    global last
    last = random.choice('ab' if last == 'a' else 'a')
    return last
";

#[test]
fn a_chain_that_lacks_a_deal_is_withdrawn() {
    let answer = |is_damaged: bool| {
        let (files, limits) = (Memory::new().with("game.py", GAME), Limits::default());
        let file = prepare::<Python>(&files, "game.py", &Options::default(), Default::default()).unwrap();
        let mut rules = CodeRules::of(file.script, &file.survey, Default::default(), &limits).unwrap();
        if is_damaged {
            rules.keep_only_first_edges();
        }
        odds(&rules.into_model("game.py").unwrap(), &Question::new().target("a").exact(), &limits)
    };
    assert_eq!(answer(false).unwrap().rate.exact().unwrap().to_string(), "2/3");
    assert!(answer(true).unwrap_err().to_string().contains("impossible"));
}
