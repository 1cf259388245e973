//! An explanation as text for the terminal.

use std::cmp::Reverse;

use flenn_answers::eval::{fact_table, group_table};
use flenn_explain::{Branch, Explanation};
use flenn_rules::Color;

const RULES_SHOWN: usize = 12;
const ROWS: usize = 5;
/// How many branches are shown at each depth of the forest.
const BREADTH: [usize; 4] = [4, 2, 1, 1];

pub fn of(found: &Explanation, mover: Color, with_details: bool) -> String {
    let Some(san) = &found.san else { return found.summary.clone() };
    let mut text = format!("{san}  {} for {mover}, at depth {}\n\n{}\n\n", found.score, found.depth, found.summary);
    text += &format!("line: {}\n", found.pv_san.join(" "));
    if !found.themes.is_empty() {
        text += &format!("themes: {}\n", found.themes.iter().map(|theme| theme.name()).collect::<Vec<_>>().join(", "));
    }
    for (place, line) in (1..).zip(&found.lines).skip(1) {
        text +=
            &format!("\n{place}. {}  {}\n{}\nline: {}\n", line.san, line.score, line.summary, line.pv_san.join(" "));
    }
    if let Some(why) = &found.why {
        text += &format!("\nWhy not {0}? {1}\nline: {0} {2}\n", why.san, why.summary, why.refutation_san.join(" "));
    }
    if !found.key_pieces.is_empty() {
        text += "\nKey pieces, before the move:\n";
        text.extend(found.key_pieces.iter().map(|piece| format!("  {}\n", piece.text)));
    }
    text += &format!("\nBefore any search the net scores {:+} cp for {mover}", found.static_cp);
    text +=
        &if found.groups.is_empty() { ".\n".to_owned() } else { format!(":\n{}", group_table(&found.groups, mover)) };
    if with_details { text + &details(found, san) } else { text.trim_end().to_owned() }
}

fn details(found: &Explanation, san: &str) -> String {
    let mut text = String::new();
    if !found.groups.is_empty() {
        text += &format!("\n{}", fact_table(&found.facts[..ROWS.min(found.facts.len())]));
        text += "\n    cp  largest gates\n";
        let gates = found.terms.iter().filter(|term| term.node.starts_with("and.") || term.node.starts_with("xor."));
        text.extend(gates.take(ROWS).map(|gate| format!("{:+6.0}  {}\n", gate.cp, gate.detail)));
    }
    text += "\nThe forest is the net's guess, made without a search.\n";
    text += &format!("{:22}possible  desirable  risk  effective  feasible  gates\n", "forest");
    let is_asked = |branch: &Branch| found.why.as_ref().is_some_and(|why| why.uci == branch.uci);
    for (rank, branch) in found.forest.iter().enumerate() {
        if rank < BREADTH[0] || branch.san == san || is_asked(branch) {
            draw(branch, "", "", 1, &mut text);
        }
    }
    let mut fired: Vec<_> = found.rules.iter().filter(|rule| rule.fired > 0).collect();
    fired.sort_by_key(|rule| Reverse(rule.fired));
    let fired: Vec<String> =
        fired.iter().take(RULES_SHOWN).map(|rule| format!("{} {}", rule.name, rule.fired)).collect();
    if !fired.is_empty() {
        text += &format!("\nrules fired most: {}", fired.join(", "));
    }
    let cut_short = found
        .why
        .as_ref()
        .and_then(|why| Some((why, found.rules.iter().find(|rule| Some(rule.name) == why.pruned_by)?)));
    if let Some((why, rule)) = cut_short {
        let (name, condition, san, sure) = (rule.name, &rule.condition, &why.san, how_sure(why.pruned_certainty));
        text += &format!(
            "\nThe rule {name} ({condition}) cut {san} short{sure}, so it was searched again without the rules."
        );
    }
    text
}

fn how_sure(certainty: Option<f32>) -> String {
    // Rounding up would claim a proof.
    certainty
        .map(|certainty| format!(", {:.1}% sure", (1000.0 * certainty).floor().min(999.0) / 10.0))
        .unwrap_or_default()
}

/// Adds a row for `branch` that begins with `prefix`, and rows for its replies that begin with `indent`.
fn draw(branch: &Branch, prefix: &str, indent: &str, depth: usize, text: &mut String) {
    let Branch { possibility, desirability, risk, effectiveness, feasibility, .. } = branch;
    let cut = branch.pruned_by.map(|rule| format!("cut by {rule}{}", how_sure(branch.pruned_certainty)));
    let notes: Vec<String> = cut.into_iter().chain(branch.gates.iter().take(2).cloned()).collect();
    let (name, notes) = (format!("{prefix}{}", branch.san), notes.join("; "));
    let row = format!(
        "{name:22}{possibility:8.2}{desirability:11.2}{risk:6.2}{effectiveness:11.2}{feasibility:10.2}  {notes}"
    );
    text.extend([row.trim_end(), "\n"]);
    let shown = branch.replies.len().min(BREADTH.get(depth).copied().unwrap_or(0));
    for (rank, reply) in (1..).zip(&branch.replies[..shown]) {
        let (prefix, continuation) = if rank == shown { ("└ ", "  ") } else { ("├ ", "│ ") };
        draw(reply, &format!("{indent}{prefix}"), &format!("{indent}{continuation}"), depth + 1, text);
    }
}
