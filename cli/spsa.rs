//! `flenn spsa`, in a build with the `tune` feature.

use flenn_command::Common;
use flenn_search::{TUNABLES, Tunable};
use serde_json::{Value, json};

/// OpenBench's usual final learning rate.
const RATE: f64 = 0.002;

/// A twentieth of the range, but less where the range is wide only so that a step can be switched off.
fn final_step(tunable: &Tunable) -> f64 {
    let width = f64::from(tunable.range.end() - tunable.range.start());
    (width / 20.0).min(f64::from(tunable.default) / 4.0).max(0.5)
}

pub fn run(common: &Common) -> anyhow::Result<()> {
    let (mut rows, mut text) = (Vec::new(), String::new());
    for tunable in &TUNABLES {
        let (name, value, step) = (tunable.name, tunable.default, final_step(tunable));
        let (min, max) = (tunable.range.start(), tunable.range.end());
        rows.push(json!({"name": name, "value": value, "min": min, "max": max, "c_end": step, "r_end": RATE}));
        text += &format!("{name}, int, {value}, {min}, {max}, {step}, {RATE}\n");
    }
    common.print(Value::Array(rows), || text)
}
