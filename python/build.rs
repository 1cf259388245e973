//! Lets plain cargo link the module on macOS, where undefined symbols are an error by default.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
