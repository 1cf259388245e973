//! The flags that name the engines, most of which apply to the engine before them.

use anyhow::Context;
use clap::{ArgMatches, FromArgMatches, value_parser};
use flenn_tournament::{Entrant, Limit, Protocol, TimeControl};

#[derive(clap::Args)]
struct EngineFlags {
    /// An engine's command line; give two or more
    #[arg(long, required = true, value_name = "CMD")]
    engine: Vec<String>,
    /// The name of the engine before it, in place of its own
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Vec<String>,
    /// The protocol of the engine before it: uci or xboard [default: uci]
    #[arg(long)]
    protocol: Vec<Protocol>,
    /// An option of the engine before it
    #[arg(long, value_name = "K=V", value_parser = name_and_value)]
    option: Vec<(String, String)>,
    /// A clock for the engine before it alone
    #[arg(long, value_name = "TC")]
    engine_tc: Vec<TimeControl>,
    /// Nodes a move for the engine before it alone
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    engine_nodes: Vec<u64>,
    /// Depth a move for the engine before it alone
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    engine_depth: Vec<u32>,
    /// An option of every engine; its own --option overrides it
    #[arg(long, value_name = "K=V", value_parser = name_and_value)]
    each: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE, such as Hash=16")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The engine flags with their places on the command line, which clap's derived parser forgets.
pub struct Engines {
    flags: EngineFlags,
    places: ArgMatches,
}

impl clap::Args for Engines {
    fn augment_args(command: clap::Command) -> clap::Command {
        EngineFlags::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        EngineFlags::augment_args_for_update(command)
    }
}

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { flags: EngineFlags::from_arg_matches(matches)?, places: matches.clone() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl Engines {
    pub fn entrants(&self, limit: Limit) -> anyhow::Result<Vec<Entrant>> {
        let flags = &self.flags;
        let entrant = |command| Entrant { options: flags.each.clone(), ..Entrant::new(command, limit) };
        let mut all: Vec<Entrant> = flags.engine.iter().map(entrant).collect();
        self.apply("name", &flags.name, &mut all, |entrant, name| entrant.name = Some(name))?;
        self.apply("protocol", &flags.protocol, &mut all, |entrant, protocol| entrant.protocol = protocol)?;
        self.apply("option", &flags.option, &mut all, |entrant, option| entrant.options.push(option))?;
        self.apply("engine_tc", &flags.engine_tc, &mut all, |entrant, tc| entrant.limit = Limit::Clock(tc))?;
        self.apply("engine_nodes", &flags.engine_nodes, &mut all, |entrant, n| entrant.limit = Limit::Nodes(n))?;
        self.apply("engine_depth", &flags.engine_depth, &mut all, |entrant, n| entrant.limit = Limit::Depth(n))?;
        Ok(all)
    }

    /// Gives each value of a flag to the engine before it.
    fn apply<T: Clone>(
        &self,
        flag: &str,
        values: &[T],
        entrants: &mut [Entrant],
        set: impl Fn(&mut Entrant, T),
    ) -> anyhow::Result<()> {
        let places = |flag| self.places.indices_of(flag).into_iter().flatten();
        for (place, value) in places(flag).zip(values) {
            let owner = places("engine").take_while(|&engine| engine < place).count().checked_sub(1);
            let owner = owner.with_context(|| format!("--{} must follow its --engine", flag.replace('_', "-")))?;
            set(&mut entrants[owner], value.clone());
        }
        Ok(())
    }
}
