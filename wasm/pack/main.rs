//! `flenn-wasm-pack MODULE NETS OUT` writes the module's bindings and the compressed nets into a folder.
//!
//! It calls wasm-bindgen as a library, so that Cargo.lock keeps it at the version that the module was built with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use wasm_bindgen_cli_support::Bindgen;

const ZSTD_LEVEL: i32 = 12;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, nets, out] = &arguments[..] else { bail!("usage: flenn-wasm-pack MODULE NETS OUT") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("flenn").web(true)?.typescript(true).remove_name_section(true);
    // With `debug`, an argument of the wrong type is an error that says so.
    bindgen.debug(true).generate(out)?;
    copy_nets(nets, &out.join("nets")).with_context(|| format!("cannot copy the nets of {}", nets.display()))
}

fn copy_nets(from: &Path, to: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".safetensors.zst") {
            fs::copy(&path, to.join(&*name))?;
        } else if name.ends_with(".safetensors") {
            fs::write(to.join(format!("{name}.zst")), zstd::bulk::compress(&fs::read(&path)?, ZSTD_LEVEL)?)?;
        }
    }
    Ok(())
}
