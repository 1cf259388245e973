//! Move generation, evaluation and search, timed by criterion.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use flenn::{Evaluator, Net};
use flenn_rules::{Game, Move, Orthodox, Position, Rules};
use flenn_search::{Engine, Limits, bench_positions};

const GAMES: [&str; 6] = ["chess", "crazyhouse", "atomic", "antichess", "doublemove", "cylinder"];

fn start_of(spec: &str) -> Position {
    Rules::parse(spec).expect("a built-in variant").start()
}

fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft 4");
    for spec in GAMES {
        let start = start_of(spec);
        group.throughput(Throughput::Elements(start.perft(4)));
        group.bench_function(spec, |bencher| bencher.iter(|| black_box(&start).perft(4)));
    }
}

fn evaluation(criterion: &mut Criterion) {
    let children = |parent: Position| parent.legal_moves().iter().map(|&mv| parent.play(mv).cast()).collect::<Vec<_>>();
    let families: Vec<(Position<Orthodox>, Vec<_>)> =
        bench_positions().map(|parent| (parent.cast(), children(parent))).collect();
    let mut evaluator = Evaluator::new(Net::builtin());
    let mut group = criterion.benchmark_group("evaluation");

    group.throughput(Throughput::Elements(families.iter().map(|(_, children)| children.len() as u64 + 1).sum()));
    group.bench_function("after one move", |bencher| {
        bencher.iter(|| {
            for (parent, children) in &families {
                black_box(evaluator.score_at::<Orthodox>(parent, 0));
                children.iter().for_each(|child| _ = black_box(evaluator.score_at::<Orthodox>(child, 1)));
            }
        });
    });

    group.throughput(Throughput::Elements(families.len() as u64));
    group.bench_function("unrelated positions", |bencher| {
        bencher.iter(|| families.iter().map(|(position, _)| evaluator.score_at::<Orthodox>(position, 0)).sum::<i32>());
    });
    let unrated = |(position, _): &(Position<Orthodox>, _)| {
        position.cast::<flenn_rules::General>().legal_moves().iter().map(|&mv| (mv, 0)).collect()
    };
    let mut moves: Vec<Vec<(Move, i32)>> = families.iter().map(unrated).collect();
    group.bench_function("possibilities of all moves", |bencher| {
        bencher.iter(|| {
            for ((position, _), moves) in families.iter().zip(&mut moves) {
                evaluator.rate_at::<Orthodox>(position, 0, black_box(moves));
            }
        });
    });
}

fn search(criterion: &mut Criterion) {
    const NODES: u64 = 50_000;
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).throughput(Throughput::Elements(NODES));
    for spec in GAMES {
        let (game, limits) = (Game::new(start_of(spec)), Limits::nodes(NODES));
        group.bench_function(spec, |bencher| {
            bencher.iter_batched_ref(Engine::default, |engine| engine.search(&game, &limits), BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, move_generation, evaluation, search);
criterion_main!(benches);
