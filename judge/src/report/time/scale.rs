//! The times of submissions on inputs of growing size.

use colored::{ColoredString, Colorize};

use super::page::{Page, bar, interval, share_of_limit};
use crate::report::table::Table;
use crate::report::{compile_error, costly, duration, memory, paint, safe};
use judge_engine::events::Scaled;
use judge_engine::search::{Failure, Finding};
use judge_engine::timing::milliseconds;
use judge_engine::timing::scale::{Growth, Recipe};
use judge_problem::Problem;
use judge_schema::Scale;

pub(super) fn growth_in_words(growth: &Growth) -> String {
    let Some(exponent) = growth.exponent() else { return "too little to measure".into() };
    let size = &growth.name;
    let powers = [(0.0, "constant".into()), (1.0, size.clone()), (2.0, format!("{size}²")), (3.0, format!("{size}³"))];
    match powers.into_iter().find(|(power, _)| (exponent - power).abs() <= 0.3) {
        Some((_, name)) => format!("about {name} (measured {size}^{exponent:.2})"),
        None => format!("about {size}^{exponent:.1}"),
    }
}

/// `generate` is the start of a `judge generate` command for this problem.
pub fn render(page: &Page, problem: &Problem, scaled: &[Scaled], generate: &str) {
    for Scaled { growth, finding } in scaled {
        page.heading(&growth.label, problem, "generated inputs");
        if !growth.points.is_empty() {
            page.table(&table(problem, growth));
            page.line(&format!("Growth: {}", growth_in_words(growth)).bold());
        }
        match finding {
            Some(finding) => conclude_search(page, problem, finding, generate),
            None => tell_failure(page, growth, generate),
        }
    }
    page.line(&"A search is not a proof of the worst case, and answers are not checked.".dimmed());
}

fn table(problem: &Problem, Growth { name, points, .. }: &Growth) -> Table {
    let longest = points.iter().map(|point| point.method.median).fold(0.0, f64::max);
    // A whole program has no method, and its interval is that of its CPU time.
    let has_method = !problem.io.is_stdio();
    let size = format!(">{name}");
    let headings = [size.as_str(), "worst shape", if has_method { ">method" } else { ">CPU" }, ">95% interval"];
    let headings = headings.into_iter().chain(has_method.then_some(">CPU")).chain([">memory", ""]);
    let mut table = Table::new(&Vec::from_iter(headings));
    for point in points {
        let input = [point.input.size.to_string().normal(), point.input.shape.name().normal()];
        let time = [duration(point.method.median).bold(), interval(point.method)];
        let cpu = has_method.then(|| duration(point.cpu.median).normal());
        let rest = [memory(point.memory).normal(), bar(point.method.median / longest, 10)];
        table.push(input.into_iter().chain(time).chain(cpu).chain(rest));
    }
    table
}

fn conclude_search(page: &Page, problem: &Problem, finding: &Finding, generate: &str) {
    let tried = format!("{} inputs of {}", finding.tried.climbed, costly::KINDS_TRIED);
    match (&finding.failure, &finding.costliest) {
        (Some(Failure { result, .. }), _) => {
            let cause = result.message.as_deref().unwrap_or_default().replace('\n', "; ");
            let lead = if result.failed() { "A valid input breaks it" } else { "An input may break it" };
            page.line(&paint(result.verdict, &format!("{lead}: {}: {cause}", result.verdict.code())));
            result.doubts.iter().for_each(|doubt| page.line(&doubt.normal()));
        }
        (None, Some(slowest)) => {
            let cpu = milliseconds(slowest.usage.cpu);
            page.line(
                &format!("Slowest of {tried}: {} of CPU time, {}", duration(cpu), share_of_limit(cpu, problem)).bold(),
            );
        }
        (None, None) => page.line(&"The rules allow no search for a slower input.".normal()),
    }
    for (label, line) in costly::rows(finding, generate) {
        page.line(&format!("  {label:9} {line}").normal());
    }
}

fn tell_failure(page: &Page, growth: &Growth, generate: &str) {
    match &growth.failure {
        None => {}
        Some((Some(input), result)) => {
            let stopped =
                format!("Stopped at {} = {} ({}): {}", growth.name, input.size, input.shape.name(), result.summary());
            page.line(&paint(result.verdict, &stopped));
            result.doubts.iter().for_each(|doubt| page.line(&doubt.normal()));
            page.line(&print_it("That input", generate, input));
        }
        Some((None, result)) => {
            page.line(&paint(result.verdict, "CE does not compile"));
            page.terminal
                .say(compile_error::excerpt(result.message.as_deref().unwrap_or_default(), compile_error::AMONG_FEW));
        }
    }
}

fn print_it(subject: &str, generate: &str, input: &Recipe) -> ColoredString {
    let size = match input.scale {
        scale if scale == Scale::FULL => "--largest".into(),
        Scale { lengths, numbers: 1.0 } => format!("--scale lengths={lengths}"),
        Scale { numbers, .. } => format!("--scale numbers={numbers}"),
    };
    safe(&format!("{subject}: {generate} {size} --seed {}", input.shape.seed())).normal()
}
