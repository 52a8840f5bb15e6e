//! The function that deals for ever from an entry. It is written as Python, and compiled with the rest.
//!
//! In it, a name that begins `_drought` is a built-in whatever the user's module defines.

use crate::languages::{EntryPoint, joined};

fn function(body: &str) -> String {
    format!("def entry():\n{body}")
}

/// For a script whose deals are watched.
pub(super) fn for_script() -> String {
    function(
        " _drought_begin_watching()\n _drought_script(False)\n while True:\n  _drought_run_again()\n  _drought_script(True)\n",
    )
}

/// For a game, whose one deal is its result.
pub(super) fn for_game(entry: &EntryPoint, has_coroutines: bool) -> String {
    let (call, selector) = (joined(&entry.links[..entry.deal]), joined(&entry.links[entry.deal..]));
    let call = if has_coroutines { format!("_drought_finished({call})") } else { call };
    function(&format!(" _drought_deal({call}{selector})\n"))
}

/// A first result that is an iterator or a function is the source of the deals.
pub(super) fn for_entry(entry: &EntryPoint, is_watched: bool, has_coroutines: bool) -> String {
    let (made, mut call) = entry.staged("_own");
    let setup = String::from_iter(made.iter().map(|(name, value)| format!(" {name} = ({value})\n")));
    let selector = joined(&entry.links[entry.deal..]);
    if is_watched {
        return function(&format!(
            "{setup} _drought_begin_watching()\n while True:\n  _drought_use_up({call}{selector})\n"
        ));
    }
    if has_coroutines {
        call = format!("_drought_finished({call})");
    }
    // An item leaves the batch as it is dealt, so that only those to come are part of the state.
    let deal = |result: &str| match &entry.each_item {
        None => format!("_drought_deal({result}{selector})"),
        Some(part) => format!(
            "_own_batch = _droughtlist({result}{selector})\n   while _own_batch:\n    _drought_deal(_own_batch.pop(0){part})"
        ),
    };
    let is_stream = if entry.each_item.is_some() { "False" } else { "_drought_is_stream(_own)" };
    let is_factory =
        if selector.starts_with(".__name__") { "False" } else { "_drought_kind(_own) in ('function', 'method')" };
    let (from_result, from_factory) = (deal("_own"), deal("_own()"));
    // A run pauses where a loop goes round, so none does between a call and its deal.
    let from_call = deal(&call).replace('\n', "\n ");
    function(&format!(
        "{setup} _own = {call}
 if {is_stream}:
  for _own in _own:
   {from_result}
  raise _droughtStopIteration
 elif {is_factory}:
  while True:
   {from_factory}
 else:
   {from_result}
   while True:
    {from_call}
"
    ))
}
