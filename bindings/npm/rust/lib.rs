//! The engine for Node: the whole command, and a call that gives its report.

#![cfg(target_arch = "wasm32")]

mod call;
mod node;
mod spelling;

use drought_odds::cli::{self, Host, Saving};
use drought_odds::remedy::spell;
use drought_odds::report::Output;
use drought_odds::request;
use wasm_bindgen::prelude::*;

use node::Node;
use spelling::as_property;

/// A panic reaches JavaScript as a bare trap, like a failed allocation. The hook tells the two apart.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|cause| node::panicked(&cause.to_string())));
}

/// Runs the `drought` command on the words that follow its name, and gives its exit status.
#[wasm_bindgen]
pub fn command(words: Vec<String>) -> u8 {
    cli::run_on(&Node::default(), ["drought".into()].into_iter().chain(words).map(Into::into))
}

/// What a call came to.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// The report in the form that the call asked for.
    pub printed: String,
    /// If a check was rejected or a requirement failed, the report as a person reads it.
    pub failure: Option<String>,
}

/// Runs a command. `asked` is the JSON of its name, its operands, its settings, and some texts that are read as files.
///
/// # Errors
/// The command's own message.
#[wasm_bindgen]
pub fn answer(asked: &str) -> Result<Reply, String> {
    reply(asked).map_err(|message| spell(&message, as_property))
}

fn reply(asked: &str) -> Result<Reply, String> {
    let (command, operands, properties, held) = serde_json::from_str(asked).map_err(message)?;
    let node = Node { held };
    let call = node.adapt(call::call(command, operands, properties)?)?;
    let mut invocation = call.invocation().map_err(message)?;
    let saving = Saving::begin(&call, &invocation, &node)?;
    invocation.request.spelling = as_property;
    let report = request::run(&invocation.request, &saving.watching(&node), &invocation.limits).map_err(message)?;
    saving.finish(&report)?;
    Ok(Reply {
        printed: report.render(invocation.request.output).map_err(message)?,
        failure: (!report.is_met()).then(|| report.render(Output::Text)).transpose().map_err(message)?,
    })
}

fn message(error: impl ToString) -> String {
    error.to_string()
}
