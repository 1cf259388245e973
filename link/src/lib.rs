//! Lets programs that link libtorch find it with no environment variable set.

/// The whole build script of every crate that uses the net.
pub fn pass_on_libtorch() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    // torch-sys tells the `flenn` crate, and each crate with a `links` key tells those that depend on it.
    let sources = ["DEP_TCH_LIBTORCH_LIB", "DEP_FLENN_LIBTORCH", "DEP_FLENN_UCI_LIBTORCH"];
    if let Some(folder) = sources.into_iter().find_map(|name| std::env::var(name).ok()) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        if std::env::var_os("CARGO_MANIFEST_LINKS").is_some() {
            println!("cargo::metadata=libtorch={folder}");
        }
    }
}
