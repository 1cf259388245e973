//! `flenn match`

mod engines;
mod progress;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use flenn_command::Common;
use flenn_formats::Spelling;
use flenn_rules::{Catalog, Variant};
use flenn_tournament::client::Timeouts;
use flenn_tournament::{Adjudication, DrawRule, Hypothesis, Limit, Match, Plan, Report, ResignRule, Sprt, TimeControl};
use serde_json::{Value, json};

use engines::Engines;
use progress::Progress;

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
    /// Whose names the PGN gives to king of the hill, racing kings and three-check: lichess or cutechess
    #[arg(long, default_value = "lichess", value_name = "PROGRAM", requires = "pgn")]
    pgn_for: Spelling,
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

impl Args {
    fn plan(&self, common: &Common, catalog: &Catalog) -> anyhow::Result<Plan> {
        let usual = Plan::new(catalog.rules(&self.variant)?, self.engines.entrants(self.limit.limit())?);
        let EndingArgs { draw, resign, max_moves, time_margin, timeout } = self.endings;
        let timeouts =
            timeout.map(Duration::from_secs).map(|wait| Timeouts { ready: wait, search: wait, overrun: wait });
        let is_from_file = |known: &&Variant| !known.is_built_in && known.name.eq_ignore_ascii_case(&self.variant);
        Ok(Plan {
            name_in_file: catalog.variants().iter().find(is_from_file).map(|variant| variant.name.clone()),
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
            force: common.force,
            spelling: self.pgn_for,
            ..usual
        })
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let catalog = common.catalog()?;
    let prepared = Match::prepare(args.plan(common, &catalog)?, &catalog)?;
    let mut progress = Progress::new()?;
    prepared.warnings().iter().for_each(|warning| progress.note(&format!("warning: {warning}")));
    progress.show(prepared.report(), None);
    let report = prepared.play_watched(|report, forfeit| {
        progress.show(report, forfeit);
        ControlFlow::Continue(())
    })?;
    drop(progress);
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
    let [white, draws, black] = report.by_colour;
    let mut json = json!({"games": report.games, "standings": Value::from_iter(standings),
        "forfeits": Value::from_iter(forfeits), "repeated": report.repeated,
        "by_colour": {"white": white, "draws": draws, "black": black}});
    if let Some((sprt, first)) = sprt.zip(report.standings.first()) {
        let ([elo0, elo1], (lower, upper)) = (sprt.elo(), sprt.bounds().into_inner());
        let accepted = report.verdict().map(|verdict| if verdict == Hypothesis::H1 { "H1" } else { "H0" });
        json["sprt"] = json!({"elo0": elo0, "elo1": elo1, "llr": sprt.llr(&first.pairs),
            "lower": lower, "upper": upper, "accepted": accepted});
    }
    json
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
        line.args.plan(&line.common, &Catalog::default())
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
            ("--engine a --protocol usi", "uci or xboard"),
            ("--engine a --resume", "--pgn"),
        ] {
            let error = plan(flags).unwrap_err().to_string();
            assert!(error.contains(cause), "{flags}: {error}");
        }
    }
}
