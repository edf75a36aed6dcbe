//! Timings as SVG. Time is on a logarithmic axis, so that microseconds and the limit share a picture.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::scale::growth_in_words;
use crate::report::text::xml_safe;
use crate::report::{Report, Terminal};
use judge_engine::Event;
use judge_engine::events::TimeEvent;
use judge_engine::timing::scale::{Growth, Recipe};
use judge_engine::timing::{Timing, milliseconds};
use judge_problem::{Problem, format_time};
use judge_store as store;

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#000000"];
const LIMIT_COLOUR: &str = "#d55e00";
const GRID_COLOUR: &str = "#dddddd";
const WIDTH: f64 = 820.0;
const RIGHT: f64 = WIDTH - 40.0;
const PLOTTED_CASES: usize = 40;

pub struct Plot {
    pub path: PathBuf,
}

impl Report for Plot {
    fn on_event(&mut self, event: &Event, terminal: &Terminal) -> Result<()> {
        let picture = match *event {
            Event::Time(TimeEvent::Timed(problem, timing)) => cases(problem, timing),
            Event::Time(TimeEvent::Scaled { problem, scaled, .. }) => {
                scale(problem, &Vec::from_iter(scaled.iter().map(|it| &it.growth)))
            }
            _ => return Ok(()),
        };
        let shown = store::shown(&self.path);
        std::fs::write(&self.path, picture).with_context(|| format!("cannot write {shown}"))?;
        terminal.note(&format!("drew {shown}"));
        Ok(())
    }
}

/// Maps whole powers of ten onto pixels.
struct Axis {
    powers: (i32, i32),
    pixels: (f64, f64),
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone, pixels: (f64, f64)) -> Self {
        let powers = values.map(|value| value.max(1e-4).log10());
        let low = powers.clone().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let high = powers.fold(f64::MIN, f64::max).ceil() as i32;
        Self { powers: (low, high.max(low + 1)), pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let share = (value.max(1e-4).log10() - f64::from(self.powers.0)) / f64::from(self.powers.1 - self.powers.0);
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, i32)> {
        (self.powers.0..=self.powers.1).map(|power| (self.at(10f64.powi(power)), power))
    }
}

fn time_label(power: i32) -> String {
    let (unit, shift) = match power {
        3.. => ("s", -3),
        0.. => ("ms", 0),
        _ => ("µs", 3),
    };
    format!("{} {unit}", 10f64.powi(power + shift))
}

struct Canvas(String);

impl Canvas {
    /// Draws the title and the legend, and returns where the chart may start.
    fn new(title: &str, legend: &[String]) -> (Self, f64) {
        let mut canvas = Self(String::new());
        canvas.text((20.0, 26.0), r#"font-size="16" font-weight="bold""#, title);
        for (index, label) in legend.iter().enumerate() {
            let y = 48.0 + 18.0 * index as f64;
            canvas.dot((26.0, y - 4.0), index);
            canvas.text((38.0, y), "", label);
        }
        (canvas, 68.0 + 18.0 * legend.len() as f64)
    }

    fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: &str) {
        let text = quick_xml::escape::escape(xml_safe(text));
        let _ = writeln!(self.0, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#);
    }

    fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: &str) {
        let style = match colour {
            LIMIT_COLOUR => r#"stroke-width="2" stroke-dasharray="6 4""#,
            GRID_COLOUR => "",
            _ => r#"stroke-width="2""#,
        };
        let _ = writeln!(
            self.0,
            r#"<path d="M{:.1} {:.1}L{:.1} {:.1}" stroke="{colour}" {style}/>"#,
            from.0, from.1, to.0, to.1
        );
    }

    fn dot(&mut self, (x, y): (f64, f64), series: usize) {
        let _ = writeln!(self.0, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{}"/>"#, colour(series));
    }

    fn limit(&mut self, from: (f64, f64), to: (f64, f64), problem: &Problem) {
        self.line(from, to, LIMIT_COLOUR);
        let attributes = format!(r#"text-anchor="end" fill="{LIMIT_COLOUR}""#);
        self.text((to.0, to.1 - 6.0), &attributes, &format!("limit {}", format_time(problem.limits.time)));
    }

    fn horizontal_axis(&mut self, axis: &Axis, (top, bottom): (f64, f64), label: fn(i32) -> String, title: &str) {
        for (x, power) in axis.ticks() {
            self.line((x, top), (x, bottom), GRID_COLOUR);
            self.text((x, bottom + 18.0), r#"text-anchor="middle""#, &label(power));
        }
        self.text((axis.pixels.0.midpoint(axis.pixels.1), bottom + 42.0), r#"text-anchor="middle""#, title);
    }

    fn finish(mut self, vertical_title: &str, (top, bottom): (f64, f64)) -> String {
        self.text((-top.midpoint(bottom), 24.0), r#"text-anchor="middle" transform="rotate(-90)""#, vertical_title);
        let height = bottom + 60.0;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

fn cases(problem: &Problem, timing: &Timing) -> String {
    const LEFT: f64 = 220.0;
    let legend = timing.submissions.iter().map(|timed| match &timed.failure {
        Some((_, result)) => format!("{}: {}, not timed", timed.label, result.verdict.code()),
        None => timed.label.clone(),
    });
    let (mut canvas, top) = Canvas::new(&format!("Time on each case of {}", problem.name), &legend.collect::<Vec<_>>());
    let slowest = |case: usize| timing.passing().map(|timed| timed.cases[case].method.median).fold(0.0, f64::max);
    let first = timing.passing().next().map_or(&[][..], |timed| &timed.cases);
    let mut order: Vec<usize> = (0..first.len()).collect();
    order.sort_by(|&a, &b| slowest(b).total_cmp(&slowest(a)));
    order.truncate(PLOTTED_CASES);
    let limit = milliseconds(problem.limits.time);
    let times: Vec<f64> =
        timing.passing().flat_map(|timed| &timed.cases).flat_map(|case| [case.method.low, case.method.high]).collect();
    let axis = Axis::covering(times.into_iter().chain([limit]), (LEFT, RIGHT));
    let row_height = 12.0 + 5.0 * timing.submissions.len() as f64;
    let span = (top, top + row_height * order.len() as f64);
    let measured = if problem.io.signature().is_some() { "method" } else { "CPU" };
    canvas.horizontal_axis(&axis, span, time_label, &format!("{measured} time: median and 95% interval (log scale)"));
    canvas.limit((axis.at(limit), span.1), (axis.at(limit), top), problem);
    for (row, &case) in order.iter().enumerate() {
        let y = top + row_height * row as f64;
        canvas.line((LEFT, y + row_height), (RIGHT, y + row_height), GRID_COLOUR);
        canvas.text(
            (LEFT - 8.0, y + row_height / 2.0 + 4.0),
            r#"text-anchor="end""#,
            &format!("{:.26}", first[case].case.name),
        );
        for (series, timed) in timing.submissions.iter().enumerate() {
            let Some(method) = timed.cases.get(case).map(|timing| timing.method) else { continue };
            let y = y + 8.5 + 5.0 * series as f64;
            canvas.line((axis.at(method.low), y), (axis.at(method.high), y), colour(series));
            canvas.dot((axis.at(method.median), y), series);
        }
    }
    let title = if order.len() < first.len() { format!("the {} slowest cases", order.len()) } else { "case".into() };
    canvas.finish(&title, span)
}

fn scale(problem: &Problem, growths: &[&Growth]) -> String {
    const LEFT: f64 = 90.0;
    let legend = growths.iter().map(|growth| match &growth.failure {
        Some((Some(Recipe { size, .. }), result)) => {
            format!(
                "{}: {}; {} at {} = {size}",
                growth.label,
                growth_in_words(growth),
                result.verdict.code(),
                growth.name
            )
        }
        Some((None, _)) => format!("{}: CE, not timed", growth.label),
        None => format!("{}: {}", growth.label, growth_in_words(growth)),
    });
    let (mut canvas, top) =
        Canvas::new(&format!("Time against input size on {}", problem.name), &legend.collect::<Vec<_>>());
    let span = (top, top + 360.0);
    let limit = milliseconds(problem.limits.time);
    let points = || growths.iter().flat_map(|growth| &growth.points);
    let sizes = Axis::covering(points().map(|point| point.input.size.max(1) as f64), (LEFT, RIGHT));
    let times = Axis::covering(points().map(|point| point.method.low).chain([limit]), (span.1, top));
    let unit = growths.iter().map(|growth| growth.name.as_str()).find(|name| !name.is_empty()).unwrap_or("the size");
    let size_label = |power| if power < 6 { 10u32.pow(power as u32).to_string() } else { format!("1e{power}") };
    canvas.horizontal_axis(&sizes, span, size_label, &format!("{unit} (log scale)"));
    for (y, power) in times.ticks() {
        canvas.line((LEFT, y), (RIGHT, y), GRID_COLOUR);
        canvas.text((LEFT - 8.0, y + 4.0), r#"text-anchor="end""#, &time_label(power));
    }
    canvas.limit((LEFT, times.at(limit)), (RIGHT, times.at(limit)), problem);
    for (series, growth) in growths.iter().enumerate() {
        let mut previous = None;
        for point in &growth.points {
            let here = (sizes.at(point.input.size.max(1) as f64), times.at(point.method.median));
            canvas.line(previous.unwrap_or(here), here, colour(series));
            previous = Some(here);
            canvas.line((here.0, times.at(point.method.low)), (here.0, times.at(point.method.high)), colour(series));
            canvas.dot(here, series);
        }
    }
    canvas.finish("method time (log scale)", span)
}
