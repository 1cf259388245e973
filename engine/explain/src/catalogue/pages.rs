//! A catalogue as text, and as Markdown pages with diagrams.

use std::fmt;

use super::{Catalogue, Entry, FIRES, LEAST_RATE, MATCHES};
use crate::diagram::Diagram;
use crate::words::side;

const HIGHLIGHT: &str = "#f59e0b";

impl Entry {
    fn nearest_motif(&self) -> String {
        let words = self
            .motif
            .as_ref()
            .map(|like| format!("{} {} ({:+.2})", like.side, like.name.replace('_', " "), like.correlation));
        words.unwrap_or_else(|| "-".to_owned())
    }

    fn effect(&self) -> String {
        self.mean_cp.map_or_else(|| "-".to_owned(), |cp| format!("{cp:+.1}"))
    }

    fn diagram(&self) -> String {
        let mut diagram = Diagram::of(&self.position);
        self.squares.iter().for_each(|&square| diagram.tint(square, HIGHLIGHT, 0.6, &square.to_string()));
        diagram.caption(None, &format!("{} to move.", side(self.position.turn())));
        diagram.finish()
    }
}

impl Catalogue {
    /// The path and text of each file: `patterns.md`, `discoveries.md`, and a folder of diagrams for each. The pages
    /// quote `command` as the source of their figures.
    pub fn files(&self, command: &str) -> Vec<(String, String)> {
        let method = format!(
            "Measured on {} positions, by:\n\n```sh\n{command}\n```\n\n\
             A node *fires* when its truth is at least {FIRES} from its truth at rest, and *cp* is its term's mean \
             there, for the side to move. The *nearest motif* is the exact detector that it correlates with best, for \
             the side to move (*own*) or the other (*enemy*). Colours are as in the node's example, a position in which \
             it is at its strongest.\n",
            self.positions
        );
        let mut files = Vec::new();
        for (folder, entries) in [("patterns", &self.patterns), ("discoveries", &self.discoveries)] {
            files.extend(entries.iter().map(|entry| (format!("{folder}/{}.svg", entry.node), entry.diagram())));
        }
        files.push(("patterns.md".to_owned(), self.patterns_page(&method)));
        files.push(("discoveries.md".to_owned(), self.discoveries_page(&method)));
        files
    }

    fn rise(&self, entry: &Entry) -> String {
        let rise = entry.error_rise.zip(self.error).filter(|&(_, error)| error > 0.0);
        rise.map_or_else(|| "-".to_owned(), |(rise, error)| format!("{:+.2}%", 100.0 * rise / error))
    }

    fn patterns_page(&self, method: &str) -> String {
        let mut page = format!(
            "# Patterns\n\nThe patterns of layer 3, as the side to move has them. They are model-labelled. *Share* is a \
             term's mean size among all terms.\n\n{method}\n\
             | node | label | detail | fires | share | cp | nearest motif | example |\n|---|---|---|---|---|---|---|---|\n"
        );
        for entry @ Entry { node, label, detail, example, .. } in &self.patterns {
            let (fires, share) = (entry.fires * 100.0, entry.mean_share * 100.0);
            page += &format!(
                "| `{node}` | {label} | {detail} | {fires:.1}% | {share:.2}% | {} | {} | \
                 <img src=\"patterns/{node}.svg\" width=\"200\" alt=\"{example}\"> |\n",
                entry.effect(),
                entry.nearest_motif()
            );
        }
        page
    }

    fn discoveries_page(&self, method: &str) -> String {
        let order = match self.error {
            Some(error) => format!(
                "They are ranked by *error*: how much the mean squared error of the expected points, {error:.5}, rises \
                 when the gate's term is replaced by its mean."
            ),
            None => "The positions had no scores, so they are ranked by how much their terms vary.".to_owned(),
        };
        let mut page = format!(
            "# Discoveries\n\nThe gates that matter most to the net's score yet match no named motif: each fires in at \
             least {:.0}% of positions, and correlates with no exact detector by {MATCHES} or more. They are \
             model-labelled: each input is named for the fact that it follows most closely, and responds to others \
             too. {order}\n\n{method}\n\
             | | gate | formula | fires | cp | error | nearest motif |\n|---|---|---|---|---|---|---|\n",
            LEAST_RATE * 100.0
        );
        for (rank, entry @ Entry { node, detail, .. }) in (1..).zip(&self.discoveries) {
            let (fires, cp, rise, motif) =
                (entry.fires * 100.0, entry.effect(), self.rise(entry), entry.nearest_motif());
            page += &format!("| {rank} | `{node}` | {detail} | {fires:.1}% | {cp} | {rise} | {motif} |\n");
        }
        page += "\nEach diagram marks the squares of the gate's two inputs. The command under it gives the score with \
                 the gate at rest.\n";
        for (rank, Entry { node, detail, example, position, .. }) in (1..).zip(&self.discoveries) {
            let (spec, rest) = (position.rules().spec(), u8::from(node.starts_with("implies.")));
            let variant = if spec == "chess" { String::new() } else { format!(" --variant \"{spec}\"") };
            page += &format!(
                "\n## {rank}. {detail}\n\n![The example of {node}](discoveries/{node}.svg)\n\n\
                 ```sh\nflenn eval{variant} --fen \"{example}\" --set {node}={rest}\n```\n"
            );
        }
        page
    }
}

/// Two tables for a terminal.
impl fmt::Display for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, entries) in [("pattern", &self.patterns), ("discovery", &self.discoveries)] {
            writeln!(
                f,
                "{title:19}{:>7}{:>7}{:>8}{:>9}  {:34}label: detail",
                "fires", "share", "cp", "error", "nearest motif"
            )?;
            for entry @ Entry { node, label, detail, .. } in entries {
                let (fires, share, motif) = (entry.fires * 100.0, entry.mean_share * 100.0, entry.nearest_motif());
                let (cp, rise) = (entry.effect(), self.rise(entry));
                writeln!(f, "{node:19}{fires:6.1}%{share:6.2}%{cp:>8}{rise:>9}  {motif:34}{label}: {detail}")?;
            }
            writeln!(f)?;
        }
        write!(f, "Measured on {} positions.", self.positions)
    }
}
