//! A whole match: checking the plan, dealing games to the boards, and keeping the score.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use flenn_rules::{Catalog, excerpt};

use crate::board::Board;
use crate::journal::Journal;
use crate::openings::Openings;
use crate::schedule::Schedule;
use crate::{Forfeit, MatchError, Plan, Protocol, Report, player, scoresheet};

/// A match that is ready to be played.
pub struct Match {
    plan: Plan,
    schedule: Schedule,
    openings: Openings,
    journal: Option<Journal>,
    /// The numbers of the games that were played before a resume.
    already_played: HashSet<u64>,
    report: Report,
}

impl Match {
    /// Tries each engine with its options and the rules, reads the book, and opens the PGN file.
    /// `catalog` gives meaning to the variant names in a book.
    pub fn prepare(plan: Plan, catalog: &Catalog) -> Result<Self, MatchError> {
        match plan.entrants.len() {
            0 | 1 => return Err(MatchError::TooFewEngines),
            many @ 3.. if plan.sprt.is_some() => return Err(MatchError::SprtOfMany(many)),
            _ if plan.resume && plan.pgn.is_none() => return Err(MatchError::NothingToResume),
            _ => {}
        }
        let schedule = Schedule::new(plan.entrants.len(), plan.gauntlet, plan.games);
        let Cast { names, all_read_fens } = audition(&plan)?;
        let openings = Openings::new(&plan, catalog, schedule.openings(), all_read_fens)?;
        let mut report = Report::new(&names, schedule.games(), plan.sprt);
        let settings = settings_checksum(&plan, &openings);
        let (journal, tallies) = match &plan.pgn {
            Some(path) if plan.resume => Journal::resume(path, settings).map(|(journal, old)| (Some(journal), old))?,
            Some(path) => (Some(Journal::begin(path, settings)?), Vec::new()),
            None => (None, Vec::new()),
        };
        let mut already_played = HashSet::new();
        for tally in tallies {
            if let Some(fixture) = schedule.fixture(tally.number).filter(|_| already_played.insert(tally.number)) {
                report.add(fixture, tally);
            }
        }
        Ok(Self { plan, schedule, openings, journal, already_played, report })
    }

    /// What the user should know before trusting the result.
    pub fn warnings(&self) -> &[String] {
        self.openings.book().map_or(&[], |book| &book.warnings)
    }

    /// The standings before play: empty, unless the match is resumed.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Plays the match, and shows `progress` the standings after each game, with the forfeit if it was one.
    pub fn play(self, mut progress: impl FnMut(&Report, Option<&Forfeit>)) -> Result<Report, MatchError> {
        let Self { plan, schedule, openings, mut journal, already_played, mut report } = self;
        let (next_number, called_off) = (AtomicU64::new(1), AtomicBool::new(report.verdict().is_some()));
        let run_board = |results: mpsc::Sender<_>| {
            let mut board = Board::new(&plan);
            while !called_off.load(Ordering::Relaxed)
                && let Some(fixture) = schedule.fixture(next_number.fetch_add(1, Ordering::Relaxed))
            {
                if !already_played.contains(&fixture.number)
                    && let Some(result) = board.play(fixture, openings.get(fixture.opening), &called_off).transpose()
                {
                    let _ = results.send(result);
                }
            }
        };
        thread::scope(|scope| {
            let _boards_stop_when_we_do = RaiseOnDrop(&called_off);
            let (sender, results) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, plan.concurrency.get()) {
                thread::Builder::new().spawn_scoped(scope, || run_board(sender)).map_err(MatchError::Thread)?;
            }
            // Games that end after a verdict are dropped: they could take the ratio back within its bounds.
            while report.verdict().is_none()
                && let Ok(result) = results.recv()
            {
                let played = result?;
                if let Some(journal) = &mut journal {
                    journal.append(&scoresheet::write(&played, &plan, &report.standings, &journal.match_id))?;
                }
                report.add(played.fixture, played.tally());
                progress(&report, report.forfeits.iter().rfind(|forfeit| forfeit.game == played.fixture.number));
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

struct Cast {
    /// All different.
    names: Vec<String>,
    all_read_fens: bool,
}

/// Starts each engine once, so that a wrong command or option is an error and not a match of forfeits.
fn audition(plan: &Plan) -> Result<Cast, MatchError> {
    let (mut names, mut all_read_fens) = (Vec::new(), true);
    for entrant in &plan.entrants {
        let player = player::start(entrant, plan)
            .map_err(|cause| MatchError::Engine { command: excerpt(&entrant.command), cause })?;
        let wanted = excerpt(entrant.name.as_deref().unwrap_or(player.name()));
        let numbered = (2..).map(|copy| format!("{wanted} #{copy}"));
        let name = [wanted.clone()].into_iter().chain(numbered).find(|name| !names.contains(name));
        names.extend(name);
        all_read_fens &= player.reads_fens();
    }
    Ok(Cast { names, all_read_fens })
}

/// Covers all that decides how a given game is played. The length of the match does not, so a resume may extend it.
fn settings_checksum(plan: &Plan, openings: &Openings) -> u32 {
    let entrants: Vec<_> = plan.entrants.iter().map(|each| (&each.command, &each.options, each.limit)).collect();
    let openings = (plan.seed, plan.opening_plies, openings.book().map(|book| book.checksum));
    let settings =
        (plan.rules.spec(), plan.rules.start().to_string(), entrants, plan.gauntlet, plan.adjudication, openings);
    // UCI adds nothing, as version 1 of the tag requires.
    let others = plan.entrants.iter().enumerate().filter(|(_, each)| each.protocol != Protocol::Uci);
    let protocols: String = others.map(|(index, each)| format!("{index}{:?}", each.protocol)).collect();
    crc32fast::hash(format!("{settings:?}{protocols}").as_bytes())
}
