//! Lets a build embed another chess net, named by its absolute path.

fn main() {
    println!("cargo::rerun-if-env-changed=FLENN_NET");
    let chosen = std::env::var("FLENN_NET").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=FLENN_CHESS_NET={}", chosen.as_deref().unwrap_or("../../nets/chess.safetensors"));
}
