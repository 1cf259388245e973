//! See `flenn_link`.

fn main() {
    flenn_link::pass_on_libtorch();
}
