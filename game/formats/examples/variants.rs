//! Shows how a variants file is read: `variants FILE`.

use std::process::ExitCode;

use flenn_formats::read_variants;

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: variants FILE")?;
    let catalog = read_variants(file.as_ref())?;
    for variant in catalog.variants().iter().filter(|variant| !variant.is_built_in) {
        println!("{} = {} from {}", variant.name, variant.spec, catalog.rules(&variant.name)?.start());
    }
    catalog.refusals().iter().for_each(|refusal| println!("{} is refused", refusal.name));
    Ok(())
}
