//! Lets programs that link libtorch find it with no environment variable set. Every crate that uses the net runs this.

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    // torch-sys tells the `flenn` crate, which tells the others.
    if let Ok(folder) = std::env::var("DEP_TCH_LIBTORCH_LIB").or_else(|_| std::env::var("DEP_FLENN_LIBTORCH")) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        if std::env::var_os("CARGO_MANIFEST_LINKS").is_some() {
            println!("cargo::metadata=libtorch={folder}");
        }
    }
}
