//! `flenn match`

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{ArgMatches, FromArgMatches, value_parser};
use flenn_tournament::{
    Adjudication, DrawRule, Entrant, Forfeit, Hypothesis, Limit, Match, Plan, Protocol, Report, ResignRule, Sprt,
    TimeControl,
};
use flenn_uci::client::Timeouts;
use serde_json::{Value, json};

use crate::common::Common;

/// The games of an SPRT that is given no length: more than any test of sensible bounds needs.
const SPRT_GAMES: u32 = 200_000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn match --engine ./new --engine ./old --each Hash=16 --tc 5+0.05 --sprt 0,10")]
pub struct Args {
    /// The game: a named variant or a layout, with any presets
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: String,
    /// Games between each two engines that meet [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first engine meets each of the others, and they do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Stop once it is clear whether the first engine is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// A PGN or EPD file of openings [default: random ones]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Half-moves of a random opening [default: 8], or the most to take from a book's line
    #[arg(long, value_name = "N", value_parser = value_parser!(u8))]
    opening_plies: Option<u8>,
    /// Chooses the openings and their order
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Append each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Count the games of this match that --pgn already holds, and play the rest
    #[arg(long, requires = "pgn")]
    resume: bool,
    #[command(flatten, next_help_heading = "Engines")]
    engines: Box<Engines>,
    #[command(flatten, next_help_heading = "Thinking")]
    limit: Box<LimitArgs>,
    #[command(flatten, next_help_heading = "Ending games")]
    endings: EndingArgs,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct LimitArgs {
    /// The clock, in seconds
    #[arg(long, default_value = "10+0.1", value_name = "[MOVES/]BASE[+INCREMENT]")]
    tc: TimeControl,
    /// Nodes a move, in place of a clock
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth a move, in place of a clock
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Time a move, in place of a clock
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
}

impl LimitArgs {
    fn limit(&self) -> Limit {
        let movetime = self.movetime.map(Duration::from_millis).map(Limit::MoveTime);
        self.nodes.map(Limit::Nodes).or(self.depth.map(Limit::Depth)).or(movetime).unwrap_or(Limit::Clock(self.tc))
    }
}

#[derive(clap::Args)]
struct EndingArgs {
    /// From that move on, a draw once both engines score within CP of zero for MOVES in a row
    #[arg(long, value_name = "FROM_MOVE,MOVES,CP")]
    draw: Option<DrawRule>,
    /// A win once both engines put one side CP ahead for MOVES in a row
    #[arg(long, value_name = "MOVES,CP")]
    resign: Option<ResignRule>,
    /// A draw after this many moves by each engine
    #[arg(long, value_name = "N", default_value_t = Adjudication::default().max_moves)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_moves: u32,
    /// How far an engine may overrun its clock without losing
    #[arg(long, default_value_t = 0, value_name = "MS")]
    time_margin: u64,
    /// Any wait after which an engine counts as hung [default: 30 to be ready, 300 to search, 5 past its time]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..))]
    timeout: Option<u64>,
}

#[derive(clap::Args)]
struct EngineFlags {
    /// An engine's command line; give two or more
    #[arg(long, required = true, value_name = "CMD")]
    engine: Vec<String>,
    /// The name of the engine before it, in place of its own
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Vec<String>,
    /// The protocol of the engine before it [default: uci]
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
    /// An option of every engine; its own --option overrides it
    #[arg(long, value_name = "K=V", value_parser = name_and_value)]
    each: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE, such as Hash=16")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The engine flags with their places on the command line, which clap's derived parser forgets.
struct Engines {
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
    fn entrants(&self, limit: Limit) -> anyhow::Result<Vec<Entrant>> {
        let flags = &self.flags;
        let entrant = |command| Entrant { options: flags.each.clone(), ..Entrant::new(command, limit) };
        let mut all: Vec<Entrant> = flags.engine.iter().map(entrant).collect();
        self.apply("name", &flags.name, &mut all, |entrant, name| entrant.name = Some(name))?;
        self.apply("protocol", &flags.protocol, &mut all, |entrant, protocol| entrant.protocol = protocol)?;
        self.apply("option", &flags.option, &mut all, |entrant, option| entrant.options.push(option))?;
        self.apply("engine_tc", &flags.engine_tc, &mut all, |entrant, tc| entrant.limit = Limit::Clock(tc))?;
        self.apply("engine_nodes", &flags.engine_nodes, &mut all, |entrant, n| entrant.limit = Limit::Nodes(n))?;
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

impl Args {
    fn plan(&self, common: &Common) -> anyhow::Result<Plan> {
        let usual = Plan::new(common.rules(&self.variant)?, self.engines.entrants(self.limit.limit())?);
        let EndingArgs { draw, resign, max_moves, time_margin, timeout } = self.endings;
        let timeouts =
            timeout.map(Duration::from_secs).map(|wait| Timeouts { ready: wait, search: wait, overrun: wait });
        Ok(Plan {
            games: self.games.or(self.sprt.map(|_| SPRT_GAMES)).unwrap_or(usual.games),
            gauntlet: self.gauntlet,
            book: self.book.clone(),
            opening_plies: self.opening_plies.map(usize::from),
            seed: self.seed,
            adjudication: Adjudication { draw, resign, max_moves },
            sprt: self.sprt,
            concurrency: NonZeroUsize::try_from(usize::from(self.concurrency))?,
            margin: Duration::from_millis(time_margin),
            timeouts: timeouts.unwrap_or(usual.timeouts),
            pgn: self.pgn.clone(),
            resume: self.resume,
            ..usual
        })
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let prepared = Match::prepare(args.plan(common)?, &common.catalog()?)?;
    let mut progress = Progress::default();
    prepared.warnings().iter().for_each(|warning| progress.note(&format!("warning: {warning}")));
    progress.show(prepared.report(), None);
    let report = prepared.play(|report, forfeit| progress.show(report, forfeit));
    progress.erase_table();
    let report = report?;
    common.print(report_json(&report, args.sprt), || {
        report.forfeits.iter().map(|forfeit| format!("{forfeit}\n")).collect::<String>() + &report.to_string()
    })
}

fn report_json(report: &Report, sprt: Option<Sprt>) -> Value {
    let standings = report.standings.iter().map(|each| {
        json!({"name": each.name, "wins": each.wins, "draws": each.draws, "losses": each.losses,
            "elo": each.elo(), "error": each.pairs.error(), "pairs": each.pairs.0})
    });
    let forfeits =
        report.forfeits.iter().map(|each| json!({"game": each.game, "engine": each.engine, "reason": each.reason}));
    let mut json = json!({"games": report.games, "standings": Value::from_iter(standings), "forfeits": Value::from_iter(forfeits)});
    if let Some((sprt, first)) = sprt.zip(report.standings.first()) {
        let ([elo0, elo1], (lower, upper)) = (sprt.elo(), sprt.bounds().into_inner());
        let accepted = report.verdict().map(|verdict| if verdict == Hypothesis::H1 { "H1" } else { "H0" });
        json["sprt"] = json!({"elo0": elo0, "elo1": elo1, "llr": sprt.llr(&first.pairs),
            "lower": lower, "upper": upper, "accepted": accepted});
    }
    json
}

/// Standard error: a table redrawn in place on a terminal, and a line now and then in a log.
#[derive(Default)]
struct Progress {
    last_shown: Option<Instant>,
    table_lines: usize,
}

impl Progress {
    fn show(&mut self, report: &Report, forfeit: Option<&Forfeit>) {
        if let Some(forfeit) = forfeit {
            self.note(&forfeit.to_string());
        }
        if std::io::stderr().is_terminal() {
            self.draw_table(&report.to_string());
        } else if self.last_shown.is_none_or(|then| then.elapsed() >= Duration::from_secs(10)) {
            self.last_shown = Some(Instant::now());
            self.note(&report.headline());
        }
    }

    fn note(&mut self, line: &str) {
        self.erase_table();
        to_stderr(&format!("{line}\n"));
    }

    fn draw_table(&mut self, table: &str) {
        self.erase_table();
        // Wrapping is off meanwhile, so that each line takes one row.
        to_stderr(&format!("\x1b[?7l{table}\x1b[?7h\n"));
        self.table_lines = table.lines().count();
    }

    fn erase_table(&mut self) {
        if let lines @ 1.. = std::mem::take(&mut self.table_lines) {
            to_stderr(&format!("\x1b[{lines}A\x1b[J"));
        }
    }
}

/// A match goes on though nobody reads its progress.
fn to_stderr(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        args: Args,
    }

    fn plan(flags: &str) -> anyhow::Result<Plan> {
        let line = Line::try_parse_from(["match"].into_iter().chain(flags.split(' ')))?;
        line.args.plan(&line.common)
    }

    #[test]
    fn flags_go_to_the_engine_before_them() {
        let flags = "--engine a --engine-tc 2 --option K=x=y --engine b --name B --nodes 9 --each Hash=1 --sprt -5,0";
        let Plan { entrants, games, .. } = plan(flags).unwrap();
        let [a, b] = &entrants[..] else { panic!("{entrants:?}") };
        assert_eq!((a.name.as_deref(), a.limit), (None, Limit::Clock("2".parse().unwrap())));
        assert_eq!((b.name.as_deref(), b.limit), (Some("B"), Limit::Nodes(9)));
        assert_eq!(a.options, [("Hash".into(), "1".into()), ("K".into(), "x=y".into())]);
        assert_eq!((&b.options[..], games), (&a.options[..1], SPRT_GAMES));
    }

    #[test]
    fn flags_that_make_no_sense_are_refused() {
        for (flags, cause) in [
            ("--engine-tc 1 --engine a", "--engine-tc must follow its --engine"),
            ("--engine a --tc 1 --nodes 1", "cannot be used with"),
            ("--engine a --tc 1 --engine b --tc 2", "multiple times"),
            ("--engine a --option Hash", "NAME=VALUE"),
            ("--engine a --resume", "--pgn"),
        ] {
            let error = plan(flags).unwrap_err().to_string();
            assert!(error.contains(cause), "{flags}: {error}");
        }
    }
}
