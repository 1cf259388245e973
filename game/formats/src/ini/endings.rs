//! The keys that say which pieces are royal, and how a game ends.

use flenn_rules::{Bitboard, Color, Rank, Role, role_name};

use super::Fault;
use super::keys::Value;
use super::pieces::names;
use super::translate::Translation;

const TYPES: &str = "extinctionPieceTypes";
const PSEUDO_ROYAL: &str = "extinctionPseudoRoyal";

impl Translation<'_> {
    pub fn royals_and_extinction(&mut self) -> Result<(), Fault> {
        let (keys, royal) = (self.keys, self.pieces.royal);
        let has_two = |role| Color::ALL.into_iter().any(|color| self.start.count(color, role) > 1);
        keys.require(!royal.is_some_and(has_two), "startFen", "a side has two kings, which must be commoners")?;
        self.add_if(royal == Some(Role::Knight), "knightmate-rules");
        let (mut roles, total) = self.pieces.listed(keys, TYPES, keys.text(TYPES).unwrap_or_default())?;
        let (value, count) = (keys.value("extinctionValue")?, keys.count("extinctionPieceCount")?);
        if keys.flag(PSEUDO_ROYAL, false)? {
            keys.require(!total && value == Some(Value::Loss), PSEUDO_ROYAL, "it needs named pieces and a loss")?;
            return self.pseudo_royals(&roles, count.into());
        }
        keys.require(!keys.flag("dupleCheck", false)?, "dupleCheck", "it needs extinctionPseudoRoyal")?;
        self.add_if(royal.is_none(), "no-royals");
        // The king is never captured, so it never dies out.
        roles.retain(|&role| Some(role) != royal || count > 0);
        let preset = match value.filter(|_| total || !roles.is_empty()) {
            Some(Value::Win) => "extinction-wins",
            Some(Value::Loss) => "extinction-loses",
            Some(Value::Draw) => return Err(keys.refuse("extinctionValue", "flenn has only win and loss")),
            None => {
                let lacks = |role| Color::ALL.into_iter().any(|color| self.start.count(color, role) == 0);
                let is_settled = !royal.is_some_and(lacks) || keys.value("stalemateValue")? == Some(Value::Loss);
                let why =
                    "a side without a king needs extinctionPieceTypes and extinctionValue, or stalemateValue = loss";
                return keys.require(is_settled, "startFen", why);
            }
        };
        let is_scarce =
            |&role: &Role| Color::ALL.into_iter().any(|color| self.start.count(color, role) <= count.into());
        keys.require(!roles.iter().any(is_scarce), TYPES, "a side is extinct at the start")?;
        let targets: Vec<&str> = roles.into_iter().map(role_name).chain(total.then_some("total")).collect();
        self.add(format!("{preset}:{}={count}", targets.join(",")));
        Ok(())
    }

    /// Pieces are pseudo-royal while a side has at most one more of them than `count`.
    fn pseudo_royals(&mut self, roles: &[Role], count: usize) -> Result<(), Fault> {
        let keys = self.keys;
        let stays_royal = |role: Role| {
            Color::ALL.into_iter().all(|color| {
                let promotes = self.promotions[color as usize].contains(&role);
                let promoted = if promotes { self.start.count(color, Role::Pawn) } else { 0 };
                let may_gain = promotes && keys.text("capturesToHand") == Some("true");
                let most = if may_gain { 64 } else { self.start.count(color, role) + promoted };
                (1..=count + 1).contains(&most) && self.start.count(color, role) > 0
            })
        };
        let is_duple = count == 0 && keys.flag("dupleCheck", false)? && keys.text("pieceDrops") != Some("true");
        match (self.pieces.royal, roles) {
            (None, [Role::King]) if stays_royal(Role::King) => {}
            (None, [Role::King]) if is_duple => self.add("weak-dual-king"),
            (Some(Role::King), [Role::Queen]) if stays_royal(Role::Queen) => self.add("coregal"),
            _ => {
                let why = "flenn has this only for commoners or queens that are all royal, or with dupleCheck";
                return Err(keys.refuse(PSEUDO_ROYAL, why));
            }
        }
        keys.require(count == 0 || !keys.flag("blastOnCapture", false)?, "extinctionPieceCount", "a blast needs 0")
    }

    pub fn goals_and_checks(&mut self) -> Result<(), Fault> {
        let (keys, royal) = (self.keys, self.pieces.royal);
        let (counts_checks, forbids_checks) = (keys.flag("checkCounting", false)?, !keys.flag("checking", true)?);
        let has_only_a_king = royal.is_some() && !keys.flag(PSEUDO_ROYAL, false)?;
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
            let (roles, any) = self.pieces.listed(keys, &key, keys.text(&key).unwrap_or("*"))?;
            keys.require(any || roles.len() == 1, &key, "expected the letter of one piece, or *")?;
            Ok(if any { "all".to_owned() } else { names(&roles) })
        };
        let (white, black) = (runners("White")?, runners("Black")?);
        let royals_run = has_only_a_king && royal.is_some_and(|role| white == role_name(role) && black == white);
        if keys.flag("flagMove", false)? {
            let is_race = goals == [Rank::Eighth.into(); 2] && royals_run && forbids_checks;
            keys.require(is_race, "flagMove", "flenn has this only in the race of racing kings")?;
            self.add("racing-kings");
            return Ok(());
        }
        self.add_if(forbids_checks, "no-checks");
        if goals == [Bitboard::CENTER; 2] && royals_run {
            self.add("king-of-the-hill");
        } else if goals != [Bitboard::EMPTY; 2] {
            self.add_squares("goal-squares", goals, [Bitboard::EMPTY; 2]);
            self.add_if(!royals_run, &format!("goal-pieces:{white}/{black}"));
        }
        Ok(())
    }

    /// The ini gives each result for the side to move, and a preset for the side that has moved.
    pub fn results(&mut self) -> Result<(), Fault> {
        let keys = self.keys;
        let has_check = self.pieces.royal.is_some() || keys.flag(PSEUDO_ROYAL, false)?;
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
        let repetition = keys.value("nFoldValue")?;
        self.add_if(repetition == Some(Value::Loss), "repetition-wins");
        self.add_if(repetition == Some(Value::Win), "repetition-loses");
        Ok(())
    }
}
