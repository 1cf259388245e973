//! The build script of both programs. It lets them find libtorch with no environment variable set.

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    // torch-sys sets this for the crates that depend on it directly.
    if let Ok(folder) = std::env::var("DEP_TCH_LIBTORCH_LIB") {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
