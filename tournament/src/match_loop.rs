//! A whole match: checking the plan, sharing the games among threads, and keeping the score.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use flenn_formats::output::OutputRule;
use flenn_rules::{Catalog, excerpt};

use crate::journal::{History, Journal};
use crate::openings::Openings;
use crate::schedule::Schedule;
use crate::worker::GameWorker;
use crate::{Forfeit, Limit, MatchError, Plan, Report, checksum, game_pgn, player};

/// A match that is ready to be played.
pub struct Match {
    plan: Plan,
    schedule: Schedule,
    openings: Openings,
    /// The openings before this one were played by earlier runs of the same match into the same file.
    first_opening: u64,
    journal: Option<Journal>,
    /// The numbers of the games that were played before a resume.
    already_played: HashSet<u64>,
    report: Report,
    warnings: Vec<String>,
}

impl Match {
    /// Tries each engine with its options and the rules, reads the book, and opens the PGN file.
    /// `catalog` gives meaning to the variant names in a book.
    pub fn prepare(mut plan: Plan, catalog: &Catalog) -> Result<Self, MatchError> {
        match plan.entrants.len() {
            0 | 1 => return Err(MatchError::TooFewEngines),
            many @ 3.. if plan.sprt.is_some() => return Err(MatchError::SprtOfMany(many)),
            _ if plan.resume && plan.pgn.is_none() => return Err(MatchError::NothingToResume),
            _ => {}
        }
        let TriedEngines { names, checksums, all_read_fens } = try_engines(&plan)?;
        if let Some(path) = &plan.pgn {
            OutputRule::new(plan.force, &plan.book).check_pgn_append(path, &names.concat())?;
        }
        // Twins would play the same game with either colour. On a clock no engines are twins, since timing varies.
        let are_twins = |first: usize, second: usize| {
            let [one, other] = [first, second].map(|index| &plan.entrants[index]);
            let is_repeatable = matches!(one.limit, Limit::Nodes(_) | Limit::Depth(_)) && one.in_process.is_none();
            is_repeatable && one.limit == other.limit && checksums[first] == checksums[second]
        };
        let schedule = Schedule::new(plan.entrants.len(), plan.gauntlet, plan.games, are_twins);
        let own_openings = schedule.openings_of(schedule.games());
        let most_openings = own_openings + plan.pgn.as_deref().map_or(0, |path| History::of(path).games());
        let openings = Openings::new(&plan, catalog, most_openings as usize, all_read_fens)?;
        let settings = checksum::of_settings(&plan, openings.book().map(|book| book.checksum));
        let mut warnings: Vec<String> = openings.book().and_then(|book| book.warning.clone()).into_iter().collect();
        if let Some(book) = openings.book().filter(|book| !std::ptr::eq(book.rules, plan.rules)) {
            warnings.push(format!("the book is Chess960, so the match is played as {}", book.rules.spec()));
            plan.rules = book.rules;
            try_engines(&plan)?;
        }

        let opened = plan.pgn.as_deref().map(|path| Journal::open(path, &plan, settings, &checksums)).transpose()?;
        let (journal, past) = opened.unzip();
        let (own_games, earlier_matches) = past.map(|past| (past.own_games, past.earlier_matches)).unwrap_or_default();
        let first_opening = earlier_matches.iter().map(|&games| schedule.openings_of(games)).sum();
        if first_opening > 0 && own_games.is_empty() {
            warnings.push("the PGN file holds this match already, so this run takes the next openings".to_owned());
        }
        if let Some(book) = openings.book().filter(|book| book.size() < first_opening + own_openings) {
            let games = book.size().saturating_sub(first_opening) * schedule.games_an_opening();
            warnings.push(format!("the openings of the book repeat after {games} games of a pairing"));
        }
        let (mut report, mut already_played) = (Report::new(&names, schedule.games(), plan.sprt), HashSet::new());
        for game in own_games {
            if let Some(pairing) = schedule.pairing(game.number).filter(|_| already_played.insert(game.number)) {
                report.add(pairing, game);
            }
        }
        Ok(Self { plan, schedule, openings, first_opening, journal, already_played, report, warnings })
    }

    /// What the user should know before trusting the result.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The standings before play: empty, unless the match is resumed.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Plays the match to its end.
    pub fn play(self) -> Result<Report, MatchError> {
        self.play_watched(|_, _| ControlFlow::Continue(()))
    }

    /// Plays the match until `watch` breaks. It is shown the standings after each game, with the forfeit if it was one.
    pub fn play_watched(
        self,
        mut watch: impl FnMut(&Report, Option<&Forfeit>) -> ControlFlow<()>,
    ) -> Result<Report, MatchError> {
        let Self { plan, schedule, openings, first_opening, mut journal, already_played, mut report, .. } = self;
        let (next_number, stop) = (AtomicU64::new(1), AtomicBool::new(report.verdict().is_some()));
        let run_worker = |results: mpsc::Sender<_>| {
            let mut worker = GameWorker::new(&plan);
            while !stop.load(Ordering::Relaxed)
                && let Some(pairing) = schedule.pairing(next_number.fetch_add(1, Ordering::Relaxed))
            {
                if !already_played.contains(&pairing.number)
                    && let Some(result) =
                        worker.play(pairing, openings.get(first_opening + pairing.opening), &stop).transpose()
                {
                    let _ = results.send(result);
                }
            }
        };
        thread::scope(|scope| {
            let _stop_workers_on_exit = RaiseOnDrop(&stop);
            let (sender, results) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, plan.concurrency.get()) {
                thread::Builder::new().spawn_scoped(scope, || run_worker(sender)).map_err(MatchError::Thread)?;
            }
            // Games that end after a verdict are dropped: they could take the ratio back within its bounds.
            while report.verdict().is_none()
                && let Ok(result) = results.recv()
            {
                let played = result?;
                if let Some(journal) = &mut journal {
                    journal.append(&game_pgn::write(&played, &plan, &report.standings, journal))?;
                }
                report.add(played.pairing, played.summary());
                let forfeit = report.forfeits.iter().rfind(|forfeit| forfeit.game == played.pairing.number);
                if watch(&report, forfeit).is_break() {
                    break;
                }
            }
            Ok(report)
        })
    }
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct TriedEngines {
    /// All different.
    names: Vec<String>,
    checksums: Vec<u32>,
    all_read_fens: bool,
}

/// Starts each engine once, so that a wrong command or option is an error and not a match of forfeits.
fn try_engines(plan: &Plan) -> Result<TriedEngines, MatchError> {
    let (mut names, mut checksums, mut all_read_fens) = (Vec::new(), Vec::new(), true);
    for entrant in &plan.entrants {
        let player = player::start(entrant, plan)
            .map_err(|cause| MatchError::Engine { command: excerpt(&entrant.command), cause })?;
        let wanted = excerpt(entrant.name.as_deref().unwrap_or(player.name()));
        let numbered = (2..).map(|copy| format!("{wanted} #{copy}"));
        let name = [wanted.clone()].into_iter().chain(numbered).find(|name| !names.contains(name));
        names.extend(name);
        checksums.push(checksum::of_engine(entrant, player.name()));
        all_read_fens &= player.reads_fens();
    }
    Ok(TriedEngines { names, checksums, all_read_fens })
}
