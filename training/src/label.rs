//! `flenn-train label`

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Context;
use serde_json::json;

use crate::common::Common;
use crate::lesson::{Label, Lesson, stored_score};
use crate::progress;
use crate::shard::{self, Shard};
use crate::teacher::{Teacher, TeacherArgs};

#[derive(clap::Args)]
#[command(after_help = "Shards that this engine has labelled at this limit are skipped, so a rerun resumes.\n\n\
    Example: flenn-train label data --engine stockfish --depth 6")]
pub struct Args {
    /// A folder of shards
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    teacher: TeacherArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let paths = shard::list(&args.folder)?;
    let bar = progress::bar(Some(paths.len() as u64), "shards");
    let (shards, positions) = (AtomicUsize::new(0), AtomicUsize::new(0));
    args.teacher.share_out(paths.iter(), |teacher, path| {
        let mut shard = Shard::load(path)?;
        if shard.teacher != Some(teacher.name()) {
            for lesson in &mut shard.lessons {
                let done = positions.fetch_add(label(lesson, teacher).with_context(|| shard::named(path))?, Relaxed);
                bar.set_message(format!("({done} positions)"));
            }
            shard.teacher = Some(teacher.name());
            shard.save(path)?;
            shards.fetch_add(1, Relaxed);
        }
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    let (shards, positions) = (shards.into_inner(), positions.into_inner());
    let already = paths.len() - shards;
    common.print(json!({"shards": shards, "positions": positions, "already_labelled": already}), || {
        format!("labelled {positions} positions in {shards} shards; {already} shards were labelled already")
    })
}

/// Returns the number of positions labelled: all but one that ends the game.
fn label(lesson: &mut Lesson, teacher: &mut Teacher) -> anyhow::Result<usize> {
    let (mut labels, mut labelled) = (lesson.labels.clone(), 0);
    lesson.replay(|ply, position| {
        if !position.legal_moves().is_empty() {
            let (best, eval) = teacher.judge(position)?;
            // A puzzle's solution outranks a quick search.
            let solution = labels[ply].best.filter(|_| lesson.heading.puzzle);
            labels[ply] = Label { score: eval.map(stored_score).or(labels[ply].score), best: solution.or(Some(best)) };
            labelled += 1;
        }
        Ok(())
    })?;
    lesson.labels = labels;
    Ok(labelled)
}
