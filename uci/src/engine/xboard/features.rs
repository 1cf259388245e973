//! The `feature` lines, and the commands that set what they offer.

use std::io;

use super::{refuse, variants};
use crate::engine::core::{Core, NAME, on_one_line};
use crate::engine::options::{Declaration, Kind, Options};
use crate::engine::split_word;

const ABILITIES: &str = "ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 highlight=1 draw=1 nps=1 memory=1 \
    smp=1 debug=1 egt=\"syzygy\" san=0 colors=0 sigint=0";
/// The protocol has commands of its own for these, or no use for them.
const NOT_OFFERED: [&str; 8] =
    ["Hash", "Threads", "Ponder", "SyzygyPath", "UCI_Variant", "UCI_Chess960", "UCI_ShowWDL", "UCI_Opponent"];

/// python-chess cannot read a name with a space in it.
fn short_name(name: &str) -> String {
    name.trim_start_matches("UCI_").replace(' ', "")
}

fn offered(options: &Options) -> impl Iterator<Item = Declaration> {
    options.declarations().into_iter().filter(|option| !NOT_OFFERED.contains(&option.name))
}

fn variant_list(options: &Options) -> String {
    format!("feature variants=\"{}\"", variants::offered(options.catalog()).join(","))
}

pub fn list(options: &Options) -> String {
    let line = |Declaration { name, kind }| {
        let control = match kind {
            Kind::Spin(default, range) => format!("spin {default} {} {}", range.start(), range.end()),
            Kind::Check(default) => format!("check {}", u8::from(default)),
            Kind::Button => "button".to_owned(),
            Kind::Combo(choices) => format!("combo *{}", choices.join(" /// ")),
            Kind::Text => "string ".to_owned(),
            Kind::File => "file ".to_owned(),
            Kind::Folders => "path ".to_owned(),
        };
        format!("feature option=\"{} -{control}\"\n", short_name(name))
    };
    let (variants, options) = (variant_list(options), offered(options).map(line).collect::<String>());
    format!("feature done=0\nfeature myname=\"{NAME}\" {ABILITIES}\n{variants}\n{options}feature done=1")
}

/// Obeys `option`, `memory`, `cores` or `egtpath`.
pub fn set(core: &mut Core, line: &str) -> io::Result<()> {
    let (name, value) = match split_word(line) {
        ("memory", megabytes) => ("Hash", megabytes),
        ("cores", threads) => ("Threads", threads),
        ("egtpath", rest) => match split_word(rest) {
            ("syzygy", folders) => ("SyzygyPath", folders),
            _ => return Ok(()),
        },
        (_, setting) => {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let is_meant = |option: &Declaration| short_name(option.name).eq_ignore_ascii_case(&short_name(name));
            let Some(option) = offered(&core.options).find(is_meant) else {
                return refuse(core, "unknown option", line);
            };
            (option.name, value.trim())
        }
    };
    match core.set_option(name, value) {
        Ok(_) if name == "VariantPath" => core.print(variant_list(&core.options)),
        Ok(remarks) => remarks.iter().try_for_each(|remark| core.print(format!("# {}", on_one_line(remark)))),
        Err(cause) => refuse(core, cause, line),
    }
}
