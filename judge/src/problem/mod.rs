//! What a problem and its cases are. Pure: nothing here touches a file or a process.

#[cfg(test)]
pub mod arbitrary;
pub mod constraints;
mod limits;
pub mod literal;
mod signature;
pub mod tokens;
mod value;
pub mod wire;

use std::path::PathBuf;

pub use constraints::Constraints;
pub use limits::{Limits, MB, format_memory, format_time, parse_memory, parse_time};
pub use signature::{Scalar, Signature, Type};
pub use value::{Value, excerpt, is_invisible};
pub use wire::Packed;

/// The most values that one case or one result may hold.
pub const MAX_VALUES: usize = 4_000_000;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The name of its folder.
    pub name: String,
    pub folder: PathBuf,
    /// `None` for a problem that reads standard input.
    pub signature: Option<Signature>,
    pub limits: Limits,
    pub tolerance: Option<f64>,
    pub checker: Option<Checker>,
    pub reference: Option<PathBuf>,
    pub constraints: Constraints,
}

impl Problem {
    /// Whether `name` is this problem's folder or class, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        let class = self.signature.as_ref().map(|signature| &signature.class);
        let mut names = class.into_iter().chain([&self.name]);
        names.any(|own| own.to_lowercase() == name.to_lowercase())
    }

    /// TopCoder's rule for doubles, unless the problem has its own.
    pub fn double_tolerance(&self) -> f64 {
        self.tolerance.unwrap_or(1e-9)
    }
}

#[derive(Clone, Debug)]
pub struct Checker {
    pub source: PathBuf,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    Testlib,
    Kattis,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the problem's folder, without the extension.
    pub name: String,
    pub note: Option<String>,
    pub input: Data,
    pub expected: Data,
    /// The submission that computed `expected`, if one did.
    pub expected_from: Option<String>,
}

impl Case {
    pub fn new(name: String, input: Data, expected: Data) -> Self {
        Self { name, note: None, input, expected, expected_from: None }
    }
}

/// A case's input or answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    /// A method's arguments, or its one result.
    Values(Packed),
    Text(String),
    /// Text that stays on disk, because it may be of any size.
    File(PathBuf),
}

impl Data {
    pub fn arguments(signature: &Signature, values: &[Value]) -> Self {
        Self::Values(Packed::new(signature.parameter_types(), values))
    }

    pub fn result(signature: &Signature, value: &Value) -> Self {
        let values = std::slice::from_ref(value);
        Self::Values(Packed::new(vec![signature.returns.clone()], values))
    }

    /// The typed values; none for text.
    pub fn values(&self) -> Vec<Value> {
        match self {
            Self::Values(packed) => packed.values(),
            Self::Text(_) | Self::File(_) => Vec::new(),
        }
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.trim().parse().ok();
    tolerance
        .filter(|value: &f64| value.is_finite() && *value >= 0.0)
        .ok_or_else(|| format!("{} is not a tolerance such as 1e-6", excerpt(text)))
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
