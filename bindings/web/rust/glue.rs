//! Writes the JavaScript and the types that go with the compiled engine: `glue web|node ENGINE.wasm FOLDER`.
//!
//! This is the library behind the `wasm-bindgen` command. Taken through `Cargo.lock`, it is always of the same version
//! as the crate, which it must be, and it builds without the command's test server and HTTP client.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: glue web|node ENGINE.wasm FOLDER";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [place, engine, folder] = &arguments[..] else { return Err(USAGE.into()) };
    let mut bindgen = Bindgen::new();
    match place.as_str() {
        "web" => bindgen.web(true)?,
        // The page replaces a worker whose engine has crashed. The npm package has none, and resets the engine.
        "node" => bindgen.nodejs(true)?.reset_state_function(true),
        _ => return Err(USAGE.into()),
    };
    bindgen.input_path(engine).out_name("engine").typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
