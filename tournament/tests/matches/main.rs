//! Whole matches between mock engines, and the statistics that judge them.

mod endings;
#[cfg(target_os = "linux")]
mod killed;
mod openings;
mod pairings;
mod resume;
mod statistics;
mod xboard;

use std::fs;
use std::path::PathBuf;

use flenn_formats::{Entry, ReadOptions, Record};
use flenn_rules::{Catalog, Rules};
use flenn_tournament::{Entrant, Limit, Match, MatchError, Plan, Protocol, Report};
use tempfile::TempDir;

fn mock(style: &str) -> Entrant {
    Entrant::new(format!("'{}' {style}", env!("CARGO_BIN_EXE_mock-engine")), Limit::Nodes(1))
}

/// A plan whose games are kept in a folder of its own.
struct Trial {
    plan: Plan,
    folder: TempDir,
}

impl Trial {
    fn new(spec: &str, styles: &[&str], games: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan::new(Rules::parse(spec).unwrap(), styles.iter().copied().map(mock).collect());
        Self { plan: Plan { games, pgn: Some(folder.path().join("games.pgn")), ..plan }, folder }
    }

    /// The first engine speaks `protocol`.
    fn over(mut self, protocol: Protocol) -> Self {
        self.plan.entrants[0].protocol = protocol;
        self
    }

    fn with_book(mut self, text: &str) -> Self {
        let path = self.folder.path().join("book");
        fs::write(&path, text).unwrap();
        self.plan.book = Some(path);
        self
    }

    fn prepare(&self) -> Result<Match, MatchError> {
        Match::prepare(self.plan.clone(), &Catalog::default())
    }

    fn refusal(&self) -> MatchError {
        self.prepare().err().expect("the plan is refused")
    }

    fn play(&self) -> Report {
        self.prepare().unwrap().play().unwrap()
    }

    fn pgn_path(&self) -> PathBuf {
        self.plan.pgn.clone().unwrap()
    }

    fn pgn(&self) -> String {
        fs::read_to_string(self.pgn_path()).unwrap()
    }

    /// The value of a tag in each game that has it.
    fn tags(&self, name: &str) -> Vec<String> {
        let opening = format!("[{name} \"");
        self.pgn().lines().filter_map(|line| Some(line.strip_prefix(&opening)?.strip_suffix("\"]")?.into())).collect()
    }

    fn records(&self) -> Vec<Record> {
        let entries = flenn_formats::read(&self.pgn_path(), &ReadOptions::default()).unwrap();
        let record = |entry| match entry {
            Entry::Record(record) => record,
            Entry::Skipped(skipped) => panic!("{skipped}"),
        };
        entries.map(Result::unwrap).map(record).collect()
    }
}

fn scores(report: &Report) -> Vec<[u64; 3]> {
    report.standings.iter().map(|standing| [standing.wins, standing.draws, standing.losses]).collect()
}
