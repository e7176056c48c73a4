//! Writes the JavaScript that loads a WebAssembly module: `glue MODULE FOLDER NAME`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = &words[..] else {
        return Err("usage: glue MODULE FOLDER NAME".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?)
}
