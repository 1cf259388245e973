//! The held-out metrics of a run so far, as a file and as a plot beside the net.

use std::io::BufReader;
use std::path::Path;

use flenn_formats::output::{FileKind, Output, OutputRule, beginning};
use plotters::prelude::*;
use serde::{Deserialize, Serialize};

use super::held_out::HeldOutMetrics;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Row {
    pub step: u64,
    #[serde(flatten)]
    pub held_out: HeldOutMetrics,
}

#[derive(Serialize, Deserialize)]
struct File {
    format_version: u32,
    /// Of the rows as the progress lines print them.
    crc32: u32,
    rows: Vec<Row>,
}

fn checksum(rows: &[Row]) -> u32 {
    let text: String = rows.iter().map(|Row { step, held_out }| format!("{step} {held_out}\n")).collect();
    crc32fast::hash(text.as_bytes())
}

const TITLES: [&str; 2] = ["held-out score error", "held-out move error"];
const TABLE: FileKind = FileKind { name: "the metrics of a fit", matches: |path| File::read(path).is_some() };
const PLOT: FileKind = FileKind { name: "the plot of a fit", matches: is_plot };

/// A plot with nothing to show has no title, and only its size and background to tell it by.
fn is_plot(path: &Path) -> bool {
    let svg = beginning(path);
    let is_blank = svg.lines().count() <= 3 && svg.contains("<rect ");
    svg.starts_with("<svg width=\"900\" height=\"360\"") && (is_blank || TITLES.iter().any(|title| svg.contains(title)))
}

impl File {
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_reader(BufReader::new(std::fs::File::open(path).ok()?)).ok()
    }
}

pub struct MetricsFiles {
    table: Output,
    plot: Output,
}

impl MetricsFiles {
    pub fn claim(rule: &OutputRule, net: &Path) -> anyhow::Result<Self> {
        let table = rule.claim(&net.with_added_extension("metrics.json"), TABLE)?;
        Ok(Self { table, plot: rule.claim(&net.with_added_extension("loss.svg"), PLOT)? })
    }

    /// A resumed run keeps the rows before its first step, if their file is sound.
    pub fn rows_before(&self, first_step: u64) -> Vec<Row> {
        let is_sound = |file: &File| file.format_version == FORMAT_VERSION && file.crc32 == checksum(&file.rows);
        let rows = File::read(self.table.path()).filter(is_sound).map_or(Vec::new(), |file| file.rows);
        rows.into_iter().filter(|row| row.step < first_step).collect()
    }

    pub fn write(&self, rows: &[Row]) -> anyhow::Result<()> {
        let file = File { format_version: FORMAT_VERSION, crc32: checksum(rows), rows: rows.to_vec() };
        self.table.write(&serde_json::to_vec(&file)?)?;
        Ok(self.plot.write(Self::draw(rows)?.as_bytes())?)
    }

    fn draw(rows: &[Row]) -> anyhow::Result<String> {
        let mut svg = String::new();
        let page = SVGBackend::with_string(&mut svg, (900, 360)).into_drawing_area();
        page.fill(&WHITE)?;
        for (number, (area, title)) in page.split_evenly((1, 2)).iter().zip(TITLES).enumerate() {
            let point =
                |Row { step, held_out }: &Row| Some((*step, [held_out.score_error, held_out.move_error][number]?));
            let points: Vec<(u64, f64)> = rows.iter().filter_map(point).filter(|(_, y)| y.is_finite()).collect();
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
