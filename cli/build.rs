//! The build script of both programs. It lets them find libtorch with no environment variable set, and gives them as
//! much stack on Windows as they have elsewhere.

use std::env::var;

const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    if var("CARGO_CFG_WINDOWS").is_ok() {
        // The commands search on the main thread, which would get only 1 MiB.
        let flag =
            if var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg={flag}{STACK_BYTES}");
    } else if let Ok(folder) = var("DEP_TCH_LIBTORCH_LIB") {
        // torch-sys sets that variable for the crates that depend on it directly.
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
