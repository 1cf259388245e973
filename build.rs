//! Lets programs that link libtorch find it with no environment variable set. Every crate that uses the net runs this.

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    // torch-sys tells the `flenn` crate, and each crate with a `links` key tells those that depend on it.
    let sources = ["DEP_TCH_LIBTORCH_LIB", "DEP_FLENN_LIBTORCH", "DEP_FLENN_UCI_LIBTORCH"];
    if let Some(folder) = sources.into_iter().find_map(|name| std::env::var(name).ok()) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        if std::env::var_os("CARGO_MANIFEST_LINKS").is_some() {
            println!("cargo::metadata=libtorch={folder}");
        }
    }
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "flenn") {
        // A build may embed another net, by its absolute path.
        println!("cargo::rerun-if-env-changed=FLENN_NET");
        let chosen = std::env::var("FLENN_NET").ok().filter(|path| !path.is_empty());
        println!("cargo::rustc-env=FLENN_BUILTIN_NET={}", chosen.as_deref().unwrap_or("../../nets/chess.safetensors"));
    }
}
