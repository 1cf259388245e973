use crate::arguments::{or_default, read_role_set, unless_default, write_role_set};
use crate::params::RuleParams;
use crate::piece::KindSet;
use crate::preset::{Argument, Category, Choice, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "extinction-loses",
    category: Category::Objective,
    summary: "A side that has too few left of a target role, or too few pieces in all, loses. Royals stay royal.",
    example: Example {
        spec: "threekings",
        fen: "k3k2k/8/8/8/8/8/1B6/K3K2K w - - 0 1",
        line: "Bxh8#",
        point: "Black is down to two kings.",
    },
    argument: Some(TARGETS),
    effects: &[Effect::ChangesExtinction],
    excludes_effects: &[Effect::ChangesExtinction],
    apply: set_targets,
    ..Preset::BLANK
};

/// The roles, or `total`, and after `=` the number at which a side is extinct.
pub const TARGETS: Argument = Argument {
    help: "a comma list of roles and total (all pieces together), then =N if N is too few already; the default is queen",
    normalise: |text, _| Some(unless_default(Targets::read(text)?.write(), DEFAULT)),
};

const DEFAULT: &str = "queen";

pub fn set_targets(params: &mut RuleParams, choice: &Choice) {
    let Some(targets) = Targets::read(or_default(&choice.argument, DEFAULT)) else { return };
    params.extinction_first = true;
    if !targets.roles.is_empty() {
        (params.vital_roles, params.extinct_at) = ([targets.roles; 2], targets.count);
    }
    if targets.total {
        params.bare_at = Some(targets.count);
    }
}

struct Targets {
    roles: KindSet,
    total: bool,
    count: u8,
}

impl Targets {
    fn read(text: &str) -> Option<Self> {
        let (names, count) = text.split_once('=').unwrap_or((text, "0"));
        let (totals, roles): (Vec<_>, Vec<_>) = names.split(',').partition(|name| name.trim() == "total");
        let roles = if roles.is_empty() { KindSet::NONE } else { read_role_set(&roles.join(","))? };
        Some(Self { roles, total: !totals.is_empty(), count: count.trim().parse().ok()? })
    }

    fn write(&self) -> String {
        let roles = (!self.roles.is_empty()).then(|| write_role_set(self.roles));
        let names = roles.into_iter().chain(self.total.then(|| "total".to_owned())).collect::<Vec<_>>().join(",");
        if self.count == 0 { names } else { format!("{names}={}", self.count) }
    }
}
