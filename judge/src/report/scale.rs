//! The report of `judge time --scale`, as text or as Markdown.

use colored::Colorize;

use super::table::Table;
use super::timing::{Page, bar, interval, share_of_limit};
use super::{duration, memory, paint, run};
use crate::problem::Problem;
use crate::timing::scale::Growth;

pub(super) fn growth_in_words(growth: &Growth) -> String {
    let Some(exponent) = growth.exponent() else { return "too little to measure".into() };
    let name = [(0.0, "constant"), (1.0, "n"), (2.0, "n²"), (3.0, "n³")]
        .into_iter()
        .find(|(power, _)| (exponent - power).abs() <= 0.3);
    match name {
        Some((_, name)) => format!("about {name} (measured n^{exponent:.2})"),
        None => format!("about n^{exponent:.1}"),
    }
}

pub fn render(page: &Page, problem: &Problem, growths: &[Growth]) {
    for growth in growths {
        page.heading(&growth.label, problem, "generated inputs");
        if let Some(largest) = growth.points.last() {
            let longest = growth.points.iter().map(|point| point.method.median).fold(0.0, f64::max);
            let mut table = Table::new(&[">n", "worst shape", ">method", ">95% interval", ">CPU", ">memory", ""]);
            for point in &growth.points {
                table.push([
                    point.size.to_string().normal(),
                    point.shape.name().normal(),
                    duration(point.method.median).bold(),
                    interval(point.method),
                    duration(point.cpu.median).normal(),
                    memory(point.memory).normal(),
                    bar(point.method.median / longest, 10),
                ]);
            }
            page.table(&table);
            page.line(&format!("Growth: {}, where n is {}", growth_in_words(growth), growth.unit).bold());
            if growth.failure.is_none() {
                let (cpu, share) = (duration(largest.cpu.median), share_of_limit(largest.cpu.median, problem));
                page.line(&format!("Largest input: {cpu} of CPU time, {share}").bold());
            }
        }
        match &growth.failure {
            Some((Some((size, shape)), result)) => {
                page.line(&paint(
                    result.verdict,
                    &format!("Stopped at n = {size} ({}): {}", shape.name(), result.summary()),
                ));
            }
            Some((None, result)) => {
                page.line(&paint(result.verdict, "CE does not compile"));
                page.terminal.say(run::compile_error(result.message.as_deref().unwrap_or_default(), 20));
            }
            None => {}
        }
    }
    page.line(&"Random inputs are not a proof of the worst case, and answers are not checked.".dimmed());
}
