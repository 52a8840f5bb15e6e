//! Writes the JavaScript and the types that go with the compiled engine: `glue ENGINE.wasm FOLDER`.
//!
//! This is the library behind the `wasm-bindgen` command. Taken through `Cargo.lock`, it is always of the same version
//! as the crate, which it must be, and it builds without the command's test server and HTTP client.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, folder] = &arguments[..] else { return Err("usage: glue ENGINE.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
