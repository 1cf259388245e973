//! A board as SVG, with tinted squares and arrows.

use std::collections::BTreeMap;

use crate::PIECES;
use flenn_rules::{Color, Position, Role, Size, Square};

use crate::words::{counted, listed, side};

/// The side of a square: the size that the pieces are drawn at.
const CELL: i32 = 45;
const MARGIN: i32 = 18;
const LINE_HEIGHT: i32 = 15;
/// The characters that fit on a line under the board.
const LINE_LENGTH: usize = 58;

/// White is at the bottom.
pub struct Diagram<'a> {
    position: &'a Position,
    under_pieces: String,
    over_pieces: String,
    /// Each line under the board, with the colour of its key.
    captions: Vec<(Option<&'static str>, String)>,
}

fn corner(size: Size, square: Square) -> (i32, i32) {
    (square.file() as i32 * CELL, size.relative(Color::Black, square.rank()) as i32 * CELL)
}

/// A disc with a letter, for a piece that chess lacks.
fn token(symbol: &str, color: Color, x: i32, y: i32) -> String {
    let ((fill, ink), x, y) = (color.fold_wb(("#fff", "#000"), ("#000", "#fff")), x + CELL / 2, y + CELL / 2);
    format!(
        r##"<circle cx="{x}" cy="{y}" r="17" fill="{fill}" stroke="#000" stroke-width="1.5"/><text x="{x}" y="{y}" dy=".35em" text-anchor="middle" font-family="sans-serif" font-size="18" font-weight="bold" fill="{ink}">{symbol}</text>"##
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl<'a> Diagram<'a> {
    pub fn of(position: &'a Position) -> Self {
        let mut diagram =
            Self { position, under_pieces: String::new(), over_pieces: String::new(), captions: Vec::new() };
        for color in [Color::White, Color::Black] {
            let words = |kind| counted(position.held(color, kind).into(), position.name_of(kind));
            let held: Vec<String> = position.held_kinds(color).map(words).collect();
            if !held.is_empty() {
                diagram.caption(None, &format!("{} holds {}.", side(color), listed(held)));
            }
        }
        position.walls().into_iter().for_each(|wall| diagram.tint(wall, "#333", 0.8, "no piece may enter or pass"));
        diagram
    }

    fn size(&self) -> Size {
        self.position.rules().size()
    }

    /// The width and the height of the board.
    fn extent(&self) -> [i32; 2] {
        [self.size().files().len(), self.size().ranks().len()].map(|squares| squares as i32 * CELL)
    }

    /// `tip` shows while the square is pointed at.
    pub fn tint(&mut self, square: Square, colour: &str, opacity: f64, tip: &str) {
        let ((x, y), tip) = (corner(self.size(), square), escaped(tip));
        self.under_pieces += &format!(
            r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}" fill-opacity="{opacity:.2}"><title>{tip}</title></rect>"#
        );
    }

    /// An arrow from a square to itself, as a drop's, is a ring.
    pub fn arrow(&mut self, from: Square, to: Square, colour: &str, width: f64) {
        let [(x, y), (end_x, end_y)] = [from, to]
            .map(|square| corner(self.size(), square))
            .map(|(x, y)| (f64::from(x) + 22.5, f64::from(y) + 22.5));
        if from == to {
            self.over_pieces +=
                &format!(r#"<circle cx="{x}" cy="{y}" r="20" fill="none" stroke="{colour}" stroke-width="3"/>"#);
            return;
        }
        let (tip, angle) = ((end_x - x).hypot(end_y - y) - 6.0, (end_y - y).atan2(end_x - x).to_degrees());
        let (neck, half, barb) = (tip - 6.0 - width, width / 2.0, width + 2.5);
        self.over_pieces += &format!(
            r#"<path d="M11 -{half}H{neck:.1}V-{barb}L{tip:.1} 0L{neck:.1} {barb}V{half}H11z" fill="{colour}" fill-opacity=".85" transform="translate({x} {y}) rotate({angle:.1})"/>"#
        );
    }

    pub fn caption(&mut self, mut key: Option<&'static str>, text: &str) {
        let mut line = String::new();
        for word in text.split_whitespace() {
            if line.len() + word.len() > LINE_LENGTH {
                self.captions.push((key.take(), std::mem::take(&mut line)));
            }
            line.extend([word, " "]);
        }
        self.captions.push((key, line));
    }

    /// The drawings that are needed, and their uses.
    fn pieces(&self) -> (String, String) {
        let (mut drawings, mut uses) = (BTreeMap::new(), String::new());
        for (square, piece) in Square::ALL.into_iter().filter_map(|at| Some((at, self.position.piece_at(at)?))) {
            let (kind, (x, y)) = (self.position.kind_on(square), corner(self.size(), square));
            if !kind.is_of_chess() {
                uses += &token(&self.position.rules().symbol(kind, Color::White), piece.color, x, y);
                continue;
            }
            let is_man = piece.role == Role::King && self.position.rules().letter(kind) == 'M';
            let (file, drawing) = PIECES[piece.color.fold_wb(0, 7) + piece.role as usize - 1 + usize::from(is_man)];
            let name = file.trim_end_matches(".svg");
            drawings.insert(name, drawing);
            let is_hurt = self.position.hurt().contains(square);
            let faded = if is_hurt { r#" opacity=".5""# } else { "" };
            uses += &format!(r##"<use xlink:href="#{name}" x="{x}" y="{y}"{faded}/>"##);
            if piece.role != Role::King && self.position.royals(piece.color).contains(square) {
                uses += &format!(
                    r##"<path d="M{} {}l-1-8 4 3 2-5 2 5 4-3-1 8z" fill="#f0b400" stroke="#000"/>"##,
                    x + 3,
                    y + 12
                );
            }
        }
        let define = |(name, svg): (&str, &str)| {
            let inside = svg.split_once('>').map_or("", |(_, rest)| rest).trim_end().trim_end_matches("</svg>");
            format!(r#"<g id="{name}">{inside}</g>"#)
        };
        (drawings.into_iter().map(define).collect(), uses)
    }

    fn lettering(&self) -> String {
        let text = |x: i32, y: i32, words: &str| format!(r#"<text x="{x}" y="{y}">{}</text>"#, escaped(words));
        let (size, [_, height]) = (self.size(), self.extent());
        let files = size.files().iter().map(|&file| text(file as i32 * CELL + 19, height + 12, &file.to_string()));
        let ranks = size.ranks().iter().map(|&rank| text(-12, height - rank as i32 * CELL - 18, &rank.to_string()));
        let mut svg: String = files.chain(ranks).collect();
        for (row, (key, line)) in (1..).zip(&self.captions) {
            let y = height + MARGIN + row * LINE_HEIGHT;
            svg.extend(key.map(|key| format!(r#"<rect x="-13" y="{}" width="9" height="9" fill="{key}"/>"#, y - 8)));
            svg += &text(0, y, line.trim_end());
        }
        svg
    }

    pub fn finish(self) -> String {
        let (size, [board_width, board_height]) = (self.size(), self.extent());
        // The captions need the width of the board of chess.
        let width = board_width.max(8 * CELL) + 2 * MARGIN;
        let height = board_height + 2 * MARGIN + self.captions.len() as i32 * LINE_HEIGHT + 6;
        let dark = size.squares().dark().into_iter().map(|square| corner(size, square));
        let dark: String = dark.map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect();
        let ((drawings, pieces), lettering, fen) =
            (self.pieces(), self.lettering(), escaped(&self.position.to_string()));
        let Self { under_pieces, over_pieces, .. } = self;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{fen}</title>
<defs>{drawings}</defs>
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">
<rect width="{board_width}" height="{board_height}" fill="#efede8"/><path d="{dark}" fill="#c9c5bc"/>
{under_pieces}
{pieces}
{over_pieces}
<g font-family="sans-serif" font-size="11" fill="#333">{lettering}</g>
</g>
</svg>
"##
        )
    }
}
