use judge_schema::{Generator, Schema};
use judge_statement::{Defeat, Parts, Understanding, describe, notation};

pub const ONE: &str = "$N$";
pub const TWO: &str = "$A$ $B$";
pub const ARRAY: &str = r"$N$ | $A_1$ $\ldots$ $A_N$";
pub const WORD: &str = "$S$";
pub const ROWS: &str = r"$N$ | $X_1$ $Y_1$ | $\vdots$ | $X_N$ $Y_N$";
pub const GRAPH: &str = r"$N$ $M$ | $U_1$ $V_1$ | $\vdots$ | $U_M$ $V_M$";
pub const GRID: &str = r"$N$ | $S_{1,1}\ldots S_{1,N}$ | $\vdots$ | $S_{N,1}\ldots S_{N,N}$";
pub const MATRIX: &str = r"$N$ | $A_{1,1}$ $\ldots$ $A_{1,N}$ | $\vdots$ | $A_{N,1}$ $\ldots$ $A_{N,N}$";
pub const TESTS: &str = r"$T$ | $case_1$ | $\vdots$ | $case_T$ | Each case has this format: | $N$ $M$ | $S$";
pub const QUERIES: &str =
    r"$Q$ | $query_1$ | $\vdots$ | $query_Q$ | A query has one of these formats: | $1$ $x$ | $2$ $x$";

/// Paragraphs have ` | ` between them, and a sample's lines `/`.
pub fn read(story: &str, constraints: &str, input: &str, samples: &[&str]) -> Result<Understanding<Schema>, Defeat> {
    let paragraphs = |text: &str| text.split(" | ").map(notation::plain).filter(|text| !text.is_empty()).collect();
    let parts = Parts {
        legend: paragraphs(story),
        constraints: paragraphs(constraints),
        input: paragraphs(input),
        elsewhere: Vec::new(),
    };
    let samples = Vec::from_iter(samples.iter().map(|sample| lines(sample)));
    describe(&parts, &Vec::from_iter(samples.iter().map(String::as_str)))
}

pub fn lines(sample: &str) -> String {
    sample.replace('/', "\n")
}

/// The layout on one line, then its rules, then what is not understood.
pub fn shown(understanding: &Understanding<Schema>) -> String {
    let schema = &understanding.described;
    let layout = Vec::from_iter(schema.layout.as_ref().unwrap().lines().map(str::trim)).join("; ");
    let unchecked = understanding.unchecked.iter().map(|sentence| format!("? {sentence}"));
    Vec::from_iter([layout].into_iter().chain(schema.written_rules.clone()).chain(unchecked)).join(" | ")
}

/// Why the schema does not tell the valid input from the invalid one, or cannot make inputs.
pub fn fault(understanding: &Understanding<Schema>, invalid: &str) -> Option<&'static str> {
    let schema = &understanding.described;
    match () {
        () if !understanding.unchecked.is_empty() => Some("is not understood"),
        () if schema.read_text(&lines(invalid)).is_ok() => Some("admits the invalid input"),
        () if Generator::new(schema).is_err() => Some("makes no input"),
        () => None,
    }
}
