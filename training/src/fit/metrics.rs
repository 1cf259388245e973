//! The marks of a run so far, as a file and as a plot beside the net.

use std::path::{Path, PathBuf};

use anyhow::Context;
use plotters::prelude::*;
use serde::{Deserialize, Serialize};

use super::marks::Marks;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Row {
    step: u64,
    #[serde(flatten)]
    marks: Marks,
}

#[derive(Serialize, Deserialize)]
struct File {
    format_version: u32,
    /// Of the rows as the progress lines print them.
    crc32: u32,
    rows: Vec<Row>,
}

fn checksum(rows: &[Row]) -> u32 {
    let text: String = rows.iter().map(|Row { step, marks }| format!("{step} {marks}\n")).collect();
    crc32fast::hash(text.as_bytes())
}

pub struct Metrics {
    table: PathBuf,
    plot: PathBuf,
    rows: Vec<Row>,
}

impl Metrics {
    /// A resumed run keeps the rows before its first step, if their file is sound.
    pub fn beside(net: &Path, first_step: u64) -> Self {
        let (table, plot) = (net.with_added_extension("metrics.json"), net.with_added_extension("loss.svg"));
        let read = || {
            let File { format_version, crc32, rows } = serde_json::from_slice(&std::fs::read(&table).ok()?).ok()?;
            let is_sound = format_version == FORMAT_VERSION && crc32 == checksum(&rows);
            is_sound.then_some(rows)
        };
        let rows = read().unwrap_or_default().into_iter().filter(|row| row.step < first_step).collect();
        Self { table, plot, rows }
    }

    pub fn record(&mut self, step: u64, marks: Marks) -> anyhow::Result<()> {
        self.rows.push(Row { step, marks });
        let file = File { format_version: FORMAT_VERSION, crc32: checksum(&self.rows), rows: self.rows.clone() };
        for (path, text) in [(&self.table, serde_json::to_string(&file)?), (&self.plot, self.draw()?)] {
            flenn_formats::write_atomically(path, text.as_bytes())
                .with_context(|| format!("writing {}", path.display()))?;
        }
        Ok(())
    }

    fn draw(&self) -> anyhow::Result<String> {
        let mut svg = String::new();
        let page = SVGBackend::with_string(&mut svg, (900, 360)).into_drawing_area();
        page.fill(&WHITE)?;
        let titles = ["held-out score error", "held-out move error"];
        for (number, (area, title)) in page.split_evenly((1, 2)).iter().zip(titles).enumerate() {
            let point = |Row { step, marks }: &Row| Some((*step, [marks.score_error, marks.move_error][number]?));
            let points: Vec<(u64, f64)> = self.rows.iter().filter_map(point).filter(|(_, y)| y.is_finite()).collect();
            let Some(&(last_step, _)) = points.last() else { continue };
            let (low, high) = points.iter().fold((f64::MAX, 0f64), |(low, high), &(_, y)| (low.min(y), high.max(y)));
            let mut chart = ChartBuilder::on(area)
                .caption(title, ("sans-serif", 18))
                .margin(16)
                .x_label_area_size(36)
                .y_label_area_size(56)
                .build_cartesian_2d(0..last_step.max(10), low * 0.98..high * 1.02 + 1e-9)?;
            chart.configure_mesh().x_desc("step").x_labels(6).y_labels(6).light_line_style(TRANSPARENT).draw()?;
            chart.draw_series(LineSeries::new(points, BLUE.stroke_width(2)).point_size(2))?;
        }
        page.present()?;
        drop(page);
        Ok(svg)
    }
}
