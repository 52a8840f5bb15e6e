//! How the long-run figures of an answer are found, step by step, from the chain that was solved.

use super::query::Query;
use super::{HIT, MISS, Odds, OddsError, Question};
use crate::algebra::{FunctionVector, RationalFunction};
use crate::chain::{Lettered, MOST_STATES_SHOWN, Parametric, Working, share};
use crate::exact::Method;
use crate::exact::notation::Math;
use crate::randomiser::{Explored, Model, explore};
use crate::{Limits, Meter};

/// The first few after(k) are shown.
const FIRST_LENGTHS: usize = 3;

/// `answer` must be that to `question`.
pub(crate) fn working(
    model: &Model,
    question: &Question,
    answer: &Odds,
    limits: &Limits,
) -> Result<Working, OddsError> {
    let (mut working, target) = (Working::default(), answer.target.join(" or "));
    working.heading("The states");
    if answer.rate.method() == Method::Simulated {
        working.words(
            "This model could not be solved as a chain, so it was dealt from a seeded source of chance. Each figure \
             is a share or a mean of those deals, with a 95% interval.",
        );
        return Ok(working);
    }
    let (met, left) = (answer.states_explored, answer.states_solved);
    if answer.is_very_large() {
        working.words(format!(
            "A hit is {target}, and any other deal is a miss. Following the rules, with alike symbols counted once, \
             meets {met} states, of which {left} lie between deals. Their long-run shares were found by dealing until \
             they stopped changing. The chance of k misses from each state was then found for one k after another."
        ));
        return Ok(working);
    }
    working.words(format!(
        "A hit is {target}, and any other deal is a miss. Following the rules, with alike symbols counted once, meets \
         {met} states. Those with the same future of hits and misses are merged, which leaves {left}."
    ));
    if left > MOST_STATES_SHOWN + 1 {
        working.words(
            "That is too many to show. With H for the steps that deal a hit and M for those that miss, the long-run \
             shares sum to 1 and solve the first equations below, and the figures follow:",
        );
        working.equation([Math::atom("π", "\\pi"), Math::atom("π·(H + M)", "\\pi (H + M)")]);
        working.equation([Math::words("rate"), Math::atom("π·H·1", "\\pi H \\mathbf{1}")]);
        working.equation([Math::atom("α", "\\alpha"), Math::atom("π·H/rate", "\\pi H / \\text{rate}")]);
        for (name, start) in [("after", ["α", "\\alpha"]), ("window", ["π", "\\pi"])] {
            working.equation([called(name, "k"), all_misses(start)]);
        }
    } else {
        let query = Query::new(model, question, limits)?;
        let model = &model.watching(&query.target, limits)?;
        let explored = explore(model, &query.without_hauls(model).view, &[model.rules.start()], limits)?.lumped();
        in_full(model, &explored, answer, &mut working, &mut Meter::new(limits))?;
    }
    let query = Query::new(model, question, limits)?;
    if let Some((track, race)) = query.race.as_ref().zip(answer.race.as_ref()) {
        super::race_working::add(&mut working, &query, track, race)?;
    } else if question.counts_from_now() {
        working.heading("From now");
        working.words(
            "What was seen weights each state by its chance of dealing it. A wait, a pattern or a game runs the chain \
             beside a counter of how far it has come. With Q for that pair's steps until it is done, the mean wait \
             from the start s is:",
        );
        working.equation([Math::words("mean"), Math::atom("s·(I − Q)^-1·1", "s (I - Q)^{-1} \\mathbf{1}")]);
    }
    Ok(working)
}

fn called(name: &str, argument: impl std::fmt::Display) -> Math {
    Math::atom(format!("{name}({argument})"), format!("\\operatorname{{{name}}}({argument})"))
}

fn all_misses([text, latex]: [&str; 2]) -> Math {
    Math::atom(format!("{text}·M^k·1"), format!("{latex} M^k \\mathbf{{1}}"))
}

fn in_full(
    model: &Model,
    explored: &Explored,
    answer: &Odds,
    working: &mut Working,
    meter: &mut Meter,
) -> Result<(), OddsError> {
    let own = Lettered::of_numbers(Parametric::from_labelled(&explored.chain));
    let (chain, write) = (&own.chain, |function: &RationalFunction| own.notation.function(function));
    let stationary = chain.long_run(&FunctionVector::from_exact(&explored.starts[0].to_dense(chain.len())), meter)?;
    let hit = chain.advance(&stationary, |kind| kind == HIT, meter)?;
    let mut states: Vec<usize> = stationary.support().collect();
    states.sort_by_key(|&state| hit.numerators[state].is_zero());
    let names = names(model, explored, &states, &answer.target.join(" or "));
    let shown: Vec<String> = states.iter().map(|&state| names[state].clone()).collect();
    let hit_chance = |state: usize| chain.chance(state, |step| step.kind == HIT);
    working.words(format!(
        "In the long run, {} of them {}:",
        states.len(),
        if states.len() == 1 { "matters" } else { "matter" }
    ));
    let chances = states.iter().map(|&state| vec![write(&hit_chance(state)), write(&hit_chance(state).complement())]);
    working.matrix(Math::words("next deal"), shown.clone(), vec!["hit".into(), "miss".into()], chances.collect());

    working.heading("The long run");
    let closed = chain.shape().closed_classes();
    for class in closed.iter().filter(|class| class.len() > 1) {
        own.balance(
            &Vec::from_iter(states.iter().copied().filter(|state| class.contains(state))),
            &names,
            working,
            meter,
        )?;
    }
    if closed.len() > 1 {
        working
            .words("A game ends up in one of several closed classes, so each share is weighted by its class's chance:");
        for &state in &states {
            working.equation([share(&names[state]), write(&stationary.get(state))]);
        }
    }
    let hitting = states.iter().filter(|&&state| !hit_chance(state).is_zero());
    let terms = hitting.map(|&state| (false, write(&stationary.get(state)).times(write(&hit_chance(state)))));
    working.words("The rate is each state's share times its chance of a hit:");
    working.equation([Math::words("rate"), Math::sum(terms.collect()), write(&hit.total())]);
    let Some(after_hit) = hit.normalised() else { return Ok(()) };

    working.heading("Droughts");
    working.words("M holds the steps that miss, so its k-th power holds the ways of missing k times.");
    working.matrix(Math::plain("M"), shown.clone(), shown.clone(), own.block(&states, &states, |kind| kind == MISS));
    let starts = [
        ("after", "Right after a hit", ["α", "\\alpha"], after_hit),
        ("window", "At a random late moment", ["π", "\\pi"], stationary.clone()),
    ];
    let forms = answer.closed_forms.as_ref().map(|forms| [&forms.after, &forms.window]);
    for (place, (name, when, symbol, mut mass)) in starts.into_iter().enumerate() {
        working.words(format!("{when}, the states have these chances, and each further miss multiplies by M:"));
        let row = states.iter().map(|&state| write(&mass.get(state))).collect();
        working.matrix(Math::atom(symbol[0], symbol[1]), vec![String::new()], shown.clone(), vec![row]);
        let mut ratios: Vec<Math> = Vec::new();
        for k in 1..=FIRST_LENGTHS {
            let before = Some(mass.total()).filter(|before| !before.is_zero());
            let Some(before) = before else { break };
            mass = chain.advance(&mass, |kind| kind == MISS, meter)?;
            ratios.push(write(&(&mass.total() / &before)));
            let product = ratios.iter().cloned().reduce(Math::times);
            working.equation([called(name, k)].into_iter().chain(product).chain([write(&mass.total())]));
        }
        let form = forms.map(|forms| forms[place]).filter(|form| !form.is_listing);
        let form = form.map(|form| Math::atom(&form.text, &form.latex));
        working.equation([called(name, "k"), all_misses(symbol)].into_iter().chain(form));
    }
    Ok(())
}

/// Names for the states. One that a few last deals identify is named for them, as in "after I". Any other has the name
/// that the rules give it.
fn names(model: &Model, explored: &Explored, recurrent: &[usize], target: &str) -> Vec<String> {
    let chain = &explored.chain;
    let after = |from: &[usize], kind: usize| -> Vec<usize> {
        let nexts = from.iter().flat_map(|&state| chain.steps_of(state, kind)).map(|(next, _)| next);
        nexts.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    };
    let mut names: Vec<Option<String>> = vec![None; chain.len()];
    let (mut reached, missed) = (after(recurrent, HIT), after(recurrent, MISS));
    if let [only] = recurrent {
        names[*only] = Some("any time".into());
    } else if let ([hit], [miss]) = (&reached[..], &missed[..]) {
        (names[*hit], names[*miss]) = (Some(format!("after {target}")), Some("after another".into()));
    } else if reached.len() == 1 && !missed.contains(&reached[0]) {
        // While each miss leads to just one new state, that state counts the misses since a hit.
        let mut line = Vec::new();
        while let [state] = reached[..]
            && !line.contains(&state)
        {
            line.push(state);
            reached = after(&[state], MISS);
        }
        let is_whole = line.len() == recurrent.len() && (reached.is_empty() || reached[..] == line[line.len() - 1..]);
        for (misses, &state) in line.iter().enumerate().filter(|_| is_whole) {
            let more = if reached == [state] { " or more" } else { "" };
            names[state] =
                Some(if misses == 0 { format!("after {target}") } else { format!("{misses}{more} since {target}") });
        }
    }
    let mut distinct = indexmap::IndexSet::new();
    for (state, name) in names.into_iter().enumerate() {
        let name = name.or_else(|| model.rules.describe(explored.state(state)).filter(|text| text.len() <= 40));
        if !name.is_some_and(|name| distinct.insert(name)) {
            distinct.insert(format!("state {}", state + 1));
        }
    }
    distinct.into_iter().collect()
}
