//! A catalogue as text, and as Markdown pages with diagrams.

use std::fmt;

use super::{CANDIDATES, Catalogue, Entry, FIRES, LEAST_RATE};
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

    fn verdict(&self) -> String {
        let Some(results) = self.results else { return "too few games".to_owned() };
        let remark = if results.confirms(self.mean_cp.unwrap_or(0.0)) { "" } else { ", not confirmed" };
        format!("{:+.1} +/- {:.1}{remark}", results.points, results.error)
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
        let method = format!("Measured on {} positions, by:\n\n```sh\n{command}\n```\n", self.positions);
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
            "# Gates\n\nThe gates of layer 3, as the side to move has them, the largest first.\n\n{method}\n\
             A gate *fires* when its truth is at least {FIRES}, and *cp* is its term's mean there. *Share* is its mean \
             size among all terms. The *nearest motif* is the exact detector that it correlates with best, for the side \
             to move (*own*) or the other (*enemy*). The facts are those that lead it in its example.\n\n\
             | gate | topics | facts | fires | share | cp | nearest motif | example |\n|---|---|---|---|---|---|---|---|\n"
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
        let mut page = format!(
            "# Discoveries\n\nPairs of facts that the net takes to be worth more, or less, together than apart.\n\n{method}\n\
             *Together* is what the pair adds in centipawns beyond its two facts, for the side named first. *Results* \
             checks that without the net: it is the points in a hundred even games that the pair adds, with its 95% \
             interval, once the material, the ratings and each fact are allowed for. Of the pairs in at least {:.0}% of \
             positions, the {CANDIDATES} that show most clearly in the scores of the net are checked, and those that the results confirm come first.\n\n\
             | | pair | positions | together | results |\n|---|---|---|---|---|\n",
            LEAST_RATE * 100.0
        );
        for (rank, entry @ Entry { detail, fires, .. }) in (1..).zip(&self.discoveries) {
            page +=
                &format!("| {rank} | {detail} | {:.1}% | {} | {} |\n", fires * 100.0, entry.effect(), entry.verdict());
        }
        for (rank, Entry { node, detail, example, position, facts, mean_cp, .. }) in (1..).zip(&self.discoveries) {
            let (spec, cp) = (position.rules().spec(), mean_cp.unwrap_or(0.0));
            let variant = if spec == "chess" { String::new() } else { format!(" --variant \"{spec}\"") };
            page += &format!(
                "\n## {rank}. When {detail}\n\nThat side stands {:.0} cp {} than the two facts would suggest apart. \
                 Here {}.\n\n![An example](discoveries/{node}.svg)\n\n```sh\nflenn eval{variant} --fen \"{example}\"\n```\n",
                cp.abs(),
                if cp > 0.0 { "better" } else { "worse" },
                facts.join(", and ")
            );
        }
        page
    }
}

/// Two tables for a terminal.
impl fmt::Display for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GATES_SHOWN: usize = 20;
        writeln!(
            f,
            "{:19}{:>7}{:>7}{:>8}{:>9}  facts, where it is strongest",
            "largest gates", "fires", "share", "cp", "error"
        )?;
        for entry @ Entry { node, detail, fires, mean_share, .. } in self.patterns.iter().take(GATES_SHOWN) {
            let (cp, rise) = (entry.effect(), self.rise(entry));
            writeln!(f, "{node:19}{:6.1}%{:6.2}%{cp:>8}{rise:>9}  {detail}", fires * 100.0, mean_share * 100.0)?;
        }
        writeln!(f, "\n{:>9}{:>13}  {:30}discovery", "positions", "cp together", "points in 100 games")?;
        for entry @ Entry { detail, fires, .. } in &self.discoveries {
            writeln!(f, "{:8.1}%{:>13}  {:30}{detail}", fires * 100.0, entry.effect(), entry.verdict())?;
        }
        write!(f, "\nMeasured on {} positions.", self.positions)
    }
}
