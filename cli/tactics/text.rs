//! Motifs and themes for a person: one a line.

use flenn_rules::{Bitboard, Move, Position, Square};
use flenn_tactics::{Alignment, Finding, Fork, Hanging, Placed, Report};

struct Page<'a> {
    position: &'a Position,
    text: String,
}

impl Page<'_> {
    /// Adds a line about the piece on `square`.
    fn add(&mut self, motif: &str, square: Square, details: &str) {
        let color = self.position.piece_at(square).map_or(self.position.turn(), |piece| piece.color);
        self.text += &format!("{motif:20}{color} {}{details}\n", named(self.position, square));
    }
}

fn named(position: &Position, squares: impl Into<Bitboard>) -> String {
    let name = |square| position.name_at(square).map_or(format!("{square}"), |name| format!("{name} {square}"));
    squares.into().into_iter().map(name).collect::<Vec<_>>().join(", ")
}

fn fork_details(position: &Position, fork: &Fork) -> String {
    let verdict = if fork.wins_material { "wins material" } else { "wins nothing by force" };
    format!(" attacks {}; {verdict}", named(position, fork.targets))
}

fn hanging_details(position: &Position, piece: &Hanging) -> String {
    let escape = match (piece.can_retreat, piece.has_safe_square) {
        (_, true) => "; it has a safe square",
        (true, false) => "; it has no safe square",
        (false, false) if position.turn() == piece.color => "; it cannot move",
        (false, false) => "",
    };
    format!(", attacked by {}{escape}", named(position, piece.attacker_squares))
}

pub fn motifs(position: &Position, report: &Report) -> String {
    let mut page = Page { position, text: String::new() };
    for fork in &report.forks {
        let kind = match (fork.is_royal_fork, fork.is_check_fork) {
            (true, _) => "royal fork",
            (false, true) => "check fork",
            (false, false) => "fork",
        };
        page.add(kind, fork.square, &fork_details(position, fork));
    }
    report.double_attacks.iter().for_each(|it| page.add("double attack", it.square, &fork_details(position, it)));
    report.hanging.iter().for_each(|it| page.add("hanging", it.square, &hanging_details(position, it)));
    report.trapped.iter().for_each(|it| page.add("trapped", it.square, ""));
    let mut add_line = |motif: &str, line: &Alignment| {
        let details = format!(", through {} to {}", named(position, line.front), named(position, line.behind));
        page.add(motif, line.square, &details);
    };
    report.pins.iter().for_each(|it| add_line(if it.is_absolute { "absolute pin" } else { "relative pin" }, &it.line));
    report.skewers.iter().for_each(|it| add_line("skewer", it));
    report.x_rays.iter().for_each(|it| add_line("x-ray", it));
    report.discovered_attacks.iter().for_each(|it| add_line("discovered attack", it));
    report.discovered_checks.iter().for_each(|it| add_line("discovered check", it));
    for it in &report.double_checks {
        let when = if it.is_given { "is" } else { "can be" };
        page.add("double check", it.square, &format!(" {when} checked by {}", named(position, it.attacker_squares)));
    }
    for it in &report.overloaded_defenders {
        page.add("overloaded", it.square, &format!(" alone defends {}", named(position, it.defends)));
    }
    for it in &report.back_rank_weaknesses {
        page.add("weak back rank", it.square, &format!(", open to {}", named(position, it.entry_squares)));
    }
    report.exposed_kings.iter().for_each(|it| page.add("exposed king", it.square, ""));
    for it in &report.passed_pawns {
        page.add("passed pawn", it.square, &format!(" promotes in {}", it.moves_to_promote));
    }
    for it in &report.pawn_races {
        page.add("pawn race", it.square, &format!(" promotes before {}", named(position, it.rival)));
    }
    report.mate_threats.iter().for_each(|it| page.text += &format!("{:20}{} {}\n", "mate threat", it.color, it.san));
    format!("{position}\n{}", if page.text.is_empty() { "no motifs\n" } else { &page.text })
}

pub fn themes(position: &Position, line: &[Move], findings: &[Finding]) -> String {
    let moves: Vec<String> = position.along(line.iter().copied()).map(|(position, mv)| position.san(mv)).collect();
    let name = |at: &Placed| format!("{} {}", at.name, at.square);
    let row = |finding: &Finding| {
        let partner = finding.partner.map_or(String::new(), |partner| format!(" with {}", name(&partner)));
        let targets: Vec<String> = finding.targets.iter().map(name).collect();
        let against = if targets.is_empty() { String::new() } else { format!(" against {}", targets.join(", ")) };
        format!("{:20}{}: {}{partner}{against}\n", finding.theme, moves[finding.ply], name(&finding.actor))
    };
    let rows: String = findings.iter().map(row).collect();
    format!("\n{}\n{}", moves.join(" "), if rows.is_empty() { "no themes" } else { &rows })
}
