//! `flenn-train label`

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use flenn_command::Common;
use flenn_rules::{Game, Position};
use serde_json::json;

use crate::lesson::{Label, Lesson, stored_score};
use crate::progress;
use crate::shard::{self, Shard};
use crate::teacher::{Advice, Teacher, TeacherArgs};
use crate::threads::{self, Interval};

/// Consecutive positions of a game go to one engine, so that its hash table helps.
const POSITIONS_A_JOB: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "What this engine has labelled at this limit is skipped, so a rerun resumes.\n\n\
    Example: flenn-train label data --engine stockfish --depth 6")]
pub struct Args {
    /// A folder of shards
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    teacher: TeacherArgs,
    #[command(flatten)]
    interval: Interval,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let paths = shard::list(&args.folder)?;
    flenn_formats::sweep_unfinished_writes(&args.folder);
    let mut teachers = args.teacher.start(u64::MAX)?;
    let bar = progress::percent(100 * paths.len() as u64);
    let (mut shards, mut positions) = (0, 0);
    for (number, path) in paths.iter().enumerate() {
        let shard = Shard::load(path)?;
        if shard.teacher != Some(teachers[0].name()) {
            let rows = shard.positions();
            let watch = |passed: usize| bar.set_position((100 * number + 100 * passed / rows.max(1)) as u64);
            positions += label(shard, path, &mut teachers, args.interval, watch)?;
            shards += 1;
        }
    }
    bar.finish_and_clear();
    let already = paths.len() - shards;
    common.print(json!({"shards": shards, "positions": positions, "already_labelled": already}), || {
        format!("labelled {positions} positions in {shards} shards; {already} shards were labelled already")
    })
}

/// A position to label, and where its label goes.
struct Question {
    /// Its number in the whole shard.
    row: usize,
    /// The lesson and the ply of each time that it occurs.
    places: Vec<(usize, usize)>,
    position: Position,
}

impl Question {
    /// The side lines go to its first place alone.
    fn record(&self, advice: &Advice, lessons: &mut [Lesson]) {
        for (count, &(lesson, ply)) in self.places.iter().enumerate() {
            let Lesson { heading, labels, side_lines, .. } = &mut lessons[lesson];
            // A puzzle's solution outranks a quick search.
            let solution = labels[ply].best.filter(|_| heading.puzzle);
            let score = advice.score.map(stored_score).or(labels[ply].score);
            labels[ply] = Label { score, best: solution.or(Some(advice.best)) };
            if !advice.lines.is_empty() {
                let before = |end: usize| side_lines.partition_point(|line| usize::from(line.ply) < end);
                let new = advice.side_lines(ply, &self.position).filter(|_| count == 0);
                side_lines.splice(before(ply)..before(ply + 1), new);
            }
        }
    }
}

/// Every position from row `first` on, but one that ends its game.
fn questions(lessons: &[Lesson], first: usize) -> anyhow::Result<Vec<Question>> {
    let (mut questions, mut numbers, mut row) = (Vec::new(), HashMap::new(), 0);
    for (number, lesson) in lessons.iter().enumerate() {
        lesson.replay(|ply, &position| {
            if row >= first && (ply < lesson.moves.len() || !position.legal_moves().is_empty()) {
                let key = (&lesson.heading.spec, position.hash(), position.quiet_half_moves());
                let at = *numbers.entry(key).or_insert_with(|| {
                    questions.push(Question { row, places: Vec::new(), position });
                    questions.len() - 1
                });
                questions[at].places.push((number, ply));
            }
            row += 1;
            Ok(())
        })?;
    }
    Ok(questions)
}

/// Labels one lesson with one teacher.
pub fn label_lesson(lesson: &mut Lesson, teacher: &mut Teacher) -> anyhow::Result<()> {
    let lessons = std::slice::from_mut(lesson);
    for question in questions(lessons, 0)? {
        question.record(&teacher.judge(&Game::new(question.position))?, lessons);
    }
    Ok(())
}

/// Returns the number of positions labelled. `watch` is told how many rows are done.
fn label(
    mut shard: Shard,
    path: &Path,
    teachers: &mut [Teacher],
    interval: Interval,
    watch: impl Fn(usize),
) -> anyhow::Result<usize> {
    let name = teachers[0].name();
    let first = shard.notes.labelling.take().filter(|(teacher, _)| *teacher == name).map_or(0, |(_, passed)| passed);
    let questions = questions(&shard.lessons, first).with_context(|| shard::named(path))?;
    let ask = |teacher: &mut Teacher, run: &[Question]| {
        let answers = run.iter().map(|question| teacher.judge(&Game::new(question.position)));
        answers.collect::<anyhow::Result<Vec<_>>>().with_context(|| shard::named(path))
    };
    // Until labelling finishes the shard has mixed labels, so it names no teacher.
    shard.teacher = None;
    let (mut unanswered, mut save_timer, mut is_saved) = (questions.iter(), interval.start(), true);
    let outcome = threads::in_order(teachers, questions.chunks(POSITIONS_A_JOB), ask, |answers| {
        for (advice, question) in answers.into_iter().zip(&mut unanswered) {
            question.record(&advice, &mut shard.lessons);
            (shard.notes.labelling, is_saved) = (Some((name.clone(), question.row + 1)), false);
            watch(question.row + 1);
        }
        if !is_saved && save_timer.is_due() {
            is_saved = true;
            shard.save(path)?;
        }
        Ok(ControlFlow::Continue(()))
    });
    if outcome.is_ok() {
        (shard.teacher, shard.notes.labelling, is_saved) = (Some(name), None, false);
    }
    let saved = if is_saved { Ok(()) } else { shard.save(path) };
    outcome.and(saved).map(|()| questions.iter().map(|question| question.places.len()).sum())
}
