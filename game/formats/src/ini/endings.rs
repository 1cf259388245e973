//! The keys that say which pieces are royal, and how a game ends.

use flenn_rules::{Bitboard, Color};

use super::Fault;
use super::keys::Value;
use super::translate::{SIDES, Translation};

const TYPES: &str = "extinctionPieceTypes";
const PSEUDO_ROYAL: &str = "extinctionPseudoRoyal";

impl Translation<'_> {
    pub fn royals_and_extinction(&mut self) -> Result<(), Fault> {
        let (keys, king) = (self.keys, self.king);
        let has_two = |letter| Color::ALL.into_iter().any(|color| self.start.count(color, letter) > 1);
        keys.require(!king.is_some_and(has_two), "startFen", "a side has two kings, which must be commoners")?;
        self.add_if(self.is_knightmate, "knightmate-rules");
        let (mut vital, total) = (self.pieces.listed(TYPES), self.pieces.lists_every(TYPES));
        let (value, count) = (keys.value("extinctionValue")?, usize::from(keys.count("extinctionPieceCount", 0)?));
        let claim = (keys.flag("extinctionClaim", false)?, keys.count("extinctionOpponentPieceCount", 0)?);
        let is_bare_king = claim == (true, 2) && total && vital.is_empty() && count == 1 && value == Some(Value::Loss);
        let key = if claim.0 { "extinctionClaim" } else { "extinctionOpponentPieceCount" };
        let needs_survivor = claim == (false, 1) && total && vital.is_empty() && count == 0;
        self.add_if(needs_survivor && keys.flag("blastOnCapture", false)?, "extinction-needs-survivor");
        keys.require(
            claim == (false, 0) || needs_survivor || is_bare_king || value.is_none(),
            key,
            "flenn has this only as in shatranj",
        )?;
        if keys.flag(PSEUDO_ROYAL, false)? {
            keys.require(!total && value == Some(Value::Loss), PSEUDO_ROYAL, "it needs named pieces and a loss")?;
            return self.pseudo_royals(&vital, count);
        }
        keys.require(!keys.flag("dupleCheck", false)?, "dupleCheck", "it needs extinctionPseudoRoyal")?;
        match king {
            None => self.add("no-royals"),
            Some(letter) => self.add_if(letter != 'k', &format!("royals:{letter}")),
        }
        // The king is never captured, so it never dies out.
        vital.retain(|letter| Some(letter) != king || count > 0);
        let preset = match value.filter(|_| total || !vital.is_empty()) {
            _ if is_bare_king => {
                self.add("bare-king");
                return Ok(());
            }
            Some(Value::Win) => "extinction-wins",
            Some(Value::Loss) => "extinction-loses",
            Some(Value::Draw) => return Err(keys.refuse("extinctionValue", "flenn has only win and loss")),
            None => {
                let lacks = |letter| Color::ALL.into_iter().any(|color| self.start.count(color, letter) == 0);
                let is_settled = !king.is_some_and(lacks) || keys.value("stalemateValue")? == Some(Value::Loss);
                let why =
                    "a side without a king needs extinctionPieceTypes and extinctionValue, or stalemateValue = loss";
                return keys.require(is_settled, "startFen", why);
            }
        };
        let is_scarce = |letter| Color::ALL.into_iter().any(|color| self.start.count(color, letter) <= count);
        keys.require(!vital.chars().any(is_scarce), TYPES, "a side is extinct at the start")?;
        let targets: Vec<String> = (!vital.is_empty())
            .then(|| self.names(&vital))
            .into_iter()
            .chain(total.then(|| "total".to_owned()))
            .collect();
        self.add(format!("{preset}:{}={count}", targets.join(",")));
        Ok(())
    }

    /// Pieces are pseudo-royal while a side has at most one more of them than `count`.
    fn pseudo_royals(&mut self, letters: &str, count: usize) -> Result<(), Fault> {
        let (keys, refills) = (self.keys, self.keys.flag("capturesToHand", false)?);
        let stays_royal = |letter: char| {
            Color::ALL.into_iter().zip(SIDES.into_iter().rev()).all(|(color, side)| {
                let pawns = Some(self.pawn_letters(side)).filter(|_| self.promotions[color as usize].contains(letter));
                let flipped = self.pieces.promoted().filter(|&(_, to)| to == letter).map(|(from, _)| from);
                let sources: Vec<char> = pawns.unwrap_or_default().chars().chain(flipped).collect();
                let gained: usize = sources.iter().map(|&source| self.start.count(color, source)).sum();
                let most = if refills && !sources.is_empty() { 64 } else { self.start.count(color, letter) + gained };
                most <= count + 1
            })
        };
        let is_duple = keys.flag("dupleCheck", false)?;
        let royals: String = self.king.into_iter().chain(letters.chars()).collect();
        if !letters.chars().all(stays_royal) {
            let why = "flenn has this only for pieces that are all royal, or for one type that is not dropped";
            let kinds = |color| royals.chars().filter(|&letter| self.start.count(color, letter) > 0).count();
            let is_gained = |letter| {
                self.promotions.concat().contains(letter) || self.pieces.promoted().any(|(_, to)| to == letter)
            };
            let has_one_kind = royals.len() == 1
                || Color::ALL.into_iter().all(|color| kinds(color) <= 1) && !royals.chars().any(is_gained);
            keys.require(has_one_kind && count == 0 && !refills, PSEUDO_ROYAL, why)?;
            self.add(if is_duple { "weak-dual-king" } else { "last-king" });
        }
        match &*royals {
            "" => self.add("no-royals"),
            "k" => (),
            "kq" if !self.has("pieces") && !self.is_knightmate => self.add("coregal"),
            _ => self.add(format!("royals:{}", self.names(&royals))),
        }
        let is_plain = count == 0 && royals.len() == 1 && !self.has("last-king");
        keys.require(is_plain || !keys.flag("blastOnCapture", false)?, PSEUDO_ROYAL, "a blast needs one royal a side")
    }

    pub fn goals_and_checks(&mut self) -> Result<(), Fault> {
        let keys = self.keys;
        let (counts_checks, forbids_checks) = (keys.flag("checkCounting", false)?, !keys.flag("checking", true)?);
        let has_only_a_king = self.king.is_some() && !keys.flag(PSEUDO_ROYAL, false)?;
        let why = "it needs a king, and no other royal piece";
        keys.require(!counts_checks || has_only_a_king, "checkCounting", why)?;
        keys.require(!forbids_checks || has_only_a_king, "checking", why)?;
        if counts_checks {
            match self.start.checks_to_win(keys)? {
                3 => self.add("three-check"),
                count => self.add(format!("checks-to-win:{count}")),
            }
        }

        let goals = keys.regions("flagRegion", [Bitboard::EMPTY; 2])?;
        let runners = |side: &str| {
            let key = format!("flagPiece{side}");
            let (letters, any) = (self.pieces.listed(&key), self.pieces.lists_every(&key));
            keys.require(any || letters.len() == 1, &key, "expected the letter of one piece, or *")?;
            Ok(if any { "all".to_owned() } else { self.names(&letters) })
        };
        let [white, black] =
            if goals == [Bitboard::EMPTY; 2] { Default::default() } else { [runners("White")?, runners("Black")?] };
        let is_king = |runner: &String| self.king.is_some_and(|king| *runner == self.names(&king.to_string()));
        let (royals_run, king_runs) =
            (has_only_a_king && is_king(&white) && is_king(&black), is_king(&white) || is_king(&black));
        if keys.flag("flagMove", false)? && king_runs && !keys.flag("flagPieceSafe", false)? {
            let [first, last] = [Color::Black, Color::White].map(|color| self.size.last_rank(color));
            let is_race = (goals == [last; 2] || goals == [first, last]) && royals_run && forbids_checks;
            keys.require(is_race, "flagMove", "flenn has this for kings only in the race of racing kings")?;
            self.add(if goals[0] == last { "racing-kings" } else { "racing-kings:across" });
            return Ok(());
        }
        self.add_if(forbids_checks, "no-checks");
        if goals == [Bitboard::EMPTY; 2] {
            return Ok(());
        }
        let count = keys.count("flagPieceCount", 1)?;
        self.add_if(count != 1, &format!("goal-count:{count}"));
        self.add_words(
            "goal-rules",
            &[
                ("flagPieceSafe", false, "safe"),
                ("flagMove", false, "reply"),
                ("flagPieceBlockedWin", false, "blocked"),
            ],
        )?;
        if goals == [self.size.centre(); 2] && royals_run && count == 1 && !self.has("goal-rules") {
            self.add("king-of-the-hill");
        } else {
            self.add_squares("goal-squares", goals, [Bitboard::EMPTY; 2]);
            self.add_if(!royals_run, &format!("goal-pieces:{white}/{black}"));
        }
        Ok(())
    }

    /// The ini gives each result for the side to move, and a preset for the side that has moved.
    pub fn results(&mut self) -> Result<(), Fault> {
        let keys = self.keys;
        let has_check = self.king.is_some() || keys.flag(PSEUDO_ROYAL, false)?;
        let checkmate = keys.value("checkmateValue")?.filter(|_| has_check);
        self.add_if(checkmate == Some(Value::Win), "checkmate-loses");
        self.add_if(checkmate == Some(Value::Draw), "checkmate-draws");
        match (keys.value("stalemateValue")?, keys.flag("stalematePieceCount", false)?) {
            (Some(Value::Loss), true) => {
                return Err(keys.refuse("stalematePieceCount", "flenn has this only for a win"));
            }
            (Some(Value::Loss), false) => self.add("stalemate-wins"),
            (Some(Value::Win), true) => self.add("stalemate-loses:count"),
            (Some(Value::Win), false) => self.add("stalemate-loses"),
            _ => {}
        }
        match (keys.value("nFoldValue")?, keys.flag("nFoldValueAbsolute", false)?) {
            (Some(Value::Loss), false) => self.add("repetition-wins"),
            (Some(Value::Win), false) => self.add("repetition-loses"),
            (Some(Value::Loss), true) => self.add("repetition-favours@black"),
            (Some(Value::Win), true) => self.add("repetition-favours"),
            _ => {}
        }
        // A position is first repeated when it stands for the second time.
        let (repetitions, moves) = (keys.count("nFoldRule", 3)?, keys.count("nMoveRule", 50)?);
        self.add_if(repetitions != 3, &format!("repetitions:{}", if repetitions == 1 { 2 } else { repetitions }));
        self.add_if(moves != 50, &format!("move-limit:{moves}"));
        let chase = keys.choice("chasingRule", &[("axf", "perpetual-check-loses:chase")])?;
        let checks = keys.flag("perpetualCheckIllegal", false)?;
        keys.require(checks || chase.is_none(), "chasingRule", "it needs perpetualCheckIllegal")?;
        self.add_if(checks && self.king.is_some(), chase.unwrap_or("perpetual-check-loses"));
        let counting = keys.choice("countingRule", &[("makruk", "counting"), ("asean", "counting:asean")])?;
        let odds =
            keys.choice("materialCounting", &[("whitedrawodds", "draw-odds"), ("blackdrawodds", "draw-odds@black")])?;
        counting.into_iter().chain(odds).for_each(|preset| self.add(preset));
        Ok(())
    }
}
