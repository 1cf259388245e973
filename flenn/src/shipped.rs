//! The nets inside the program, and which of them suits a game.

#[cfg(target_family = "wasm")]
mod fetched;

use std::sync::{Arc, OnceLock};

use flenn_rules::Rules;

use crate::Net;
use crate::shipped_files::SHIPPED;
#[cfg(target_family = "wasm")]
use fetched::{label, unpacked};

/// The index of the net whose game is nearest to `rules`, and whether it is exactly that game.
fn nearest(rules: &Rules) -> (usize, bool) {
    // A game should not wait for those after its own to compile.
    static GAMES: [OnceLock<Vec<&Rules>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let (mut least, mut nearest) = (u32::MAX, 0);
    for (place, net) in SHIPPED.iter().enumerate() {
        let compile = || net.games.iter().map(|game| Rules::parse(game).expect("the game is built in")).collect();
        for game in GAMES[place].get_or_init(compile) {
            (least, nearest) = (least, nearest).min((rules.distance_to(game), place));
        }
        if least == 0 {
            break;
        }
    }
    (nearest, least == 0)
}

/// Each is unpacked when it is first wanted.
#[cfg(not(target_family = "wasm"))]
fn unpacked(place: usize) -> Arc<Net> {
    static NETS: [OnceLock<Arc<Net>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let read = || Net::from_bytes(SHIPPED[place].file).expect("the embedded file is a net");
    Arc::clone(NETS[place].get_or_init(|| Arc::new(read())))
}

#[cfg(not(target_family = "wasm"))]
fn label(place: usize) -> String {
    format!("{} {}", SHIPPED[place].name, unpacked(place).identity())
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
        label(place) + remark
    }

    /// The name and [`Net::identity`] of every shipped net.
    pub fn builtins() -> Vec<(&'static str, String)> {
        SHIPPED.iter().enumerate().map(|(place, net)| (net.name, unpacked(place).identity())).collect()
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Catalog;
    use flenn_rules::testing::random_game;

    use super::*;
    use crate::Evaluator;

    fn choice(spec: &str) -> (&'static str, bool) {
        let (place, is_own) = nearest(Rules::parse(spec).unwrap());
        (SHIPPED[place].name, is_own)
    }

    #[test]
    fn a_game_gets_its_own_net_however_it_is_spelled() {
        for net in SHIPPED {
            net.games.iter().for_each(|game| assert_eq!(choice(game), (net.name, true)));
        }
        assert_eq!(choice("chess960"), ("chess", true));
        assert_eq!(choice("chess960+atomic"), ("atomic", true));
    }

    #[test]
    fn any_other_game_gets_the_nearest() {
        for (spec, name) in [
            ("giveaway", "antichess"),
            ("chess+suicide-chess+berolina-pawns", "antichess"),
            ("chess+atomic+king-of-the-hill", "atomic"),
            ("crazyhouse+wrap-board", "crazyhouse"),
            ("kinglet", "captureall"),
            ("losers", "antichess"),
            ("5check", "3check"),
            ("cylinder", "bouncing"),
            ("manchu", "xiangqi"),
            ("euroshogi", "shogi"),
            ("sittuyin", "makruk"),
            ("courier", "makruk"),
            ("capablanca", "fairy"),
            ("gardner", "fairy"),
            ("shouse", "fairy"),
            ("capablanca+atomic", "atomic"),
            ("torpedo", "chess"),
            ("chess+berolina-pawns@black", "chess"),
            ("weakdualking+wrap-board", "weakdualking"),
        ] {
            assert_eq!(choice(spec), (name, false), "{spec}");
        }
    }

    #[test]
    fn an_evaluator_follows_the_rules() {
        let (mut following, mut rng) = (Evaluator::default(), fastrand::Rng::with_seed(1));
        for variant in Catalog::default().variants() {
            let rules = Rules::parse(&variant.name).unwrap();
            let position = *random_game(rules, &mut rng, 20).position();
            let score = following.score(&position);
            assert_eq!(score, Evaluator::new(Net::builtin_for(rules)).score(&position), "{}", variant.name);
        }
    }

    #[test]
    fn all_nets_together_stay_under_40_megabytes() {
        assert!(SHIPPED.iter().map(|net| net.file.len()).sum::<usize>() < 40_000_000);
    }
}
