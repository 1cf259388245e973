//! The nets inside the program, and which of them suits a game.

use std::sync::{Arc, OnceLock};

use flenn_nets::SHIPPED;
use flenn_rules::Rules;

use crate::Net;

/// The place of the net whose game is the least unlike `rules`, and whether it is that very game.
fn nearest(rules: &Rules) -> (usize, bool) {
    static GAMES: OnceLock<Vec<(usize, &Rules)>> = OnceLock::new();
    // Chess should not wait for the other games to compile.
    if rules.seams() == Rules::chess().seams() {
        return (0, true);
    }
    let games = GAMES.get_or_init(|| {
        let games = SHIPPED.iter().enumerate().flat_map(|(place, net)| net.games.iter().map(move |game| (place, game)));
        games.map(|(place, game)| (place, Rules::parse(game).expect("the game is built in"))).collect()
    });
    let distances = games.iter().map(|&(place, game)| (rules.distance_to(game), place));
    distances.min().map_or((0, false), |(distance, place)| (place, distance == 0))
}

/// Each is unpacked when it is first wanted.
fn unpacked(place: usize) -> Arc<Net> {
    static NETS: [OnceLock<Arc<Net>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let read = || Net::from_bytes(SHIPPED[place].file).expect("the embedded file is a net");
    Arc::clone(NETS[place].get_or_init(|| Arc::new(read())))
}

impl Net {
    /// The chess net that ships inside the program.
    pub fn builtin() -> Arc<Self> {
        unpacked(0)
    }

    /// The shipped net for a game: its own, or else that of the nearest game that has one.
    pub fn builtin_for(rules: &Rules) -> Arc<Self> {
        unpacked(nearest(rules).0)
    }

    /// Says which net [`Net::builtin_for`] gives, as in `atomic 1f3a9c02, the nearest to this game`.
    pub fn describe_builtin_for(rules: &Rules) -> String {
        let (place, is_own) = nearest(rules);
        let remark = if is_own { "" } else { ", the nearest to this game" };
        format!("{} {}{remark}", SHIPPED[place].name, unpacked(place).identity())
    }

    /// The name and [`Net::identity`] of every shipped net.
    pub fn builtins() -> Vec<(&'static str, String)> {
        SHIPPED.iter().enumerate().map(|(place, net)| (net.name, unpacked(place).identity())).collect()
    }
}
