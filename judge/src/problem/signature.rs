//! A method's signature, spelled as in C++ or as in Java.

use std::fmt;

use super::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Char,
    Bool,
    String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Scalar(Scalar),
    Array(Box<Type>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub class: String,
    pub method: String,
    pub returns: Type,
    pub parameters: Vec<Parameter>,
}

impl Type {
    pub fn parse(text: &str) -> Result<Self, String> {
        let plain = text.replace("std::", "").replace('&', " ");
        let words = plain.split_whitespace().filter(|word| *word != "const");
        let joined: String = words.collect();
        let element = joined.strip_suffix("[]").or_else(|| joined.strip_prefix("vector<")?.strip_suffix('>'));
        let scalar = match element.unwrap_or(&joined) {
            "int" => Scalar::Int,
            "long" | "longlong" | "int64_t" => Scalar::Long,
            "double" => Scalar::Double,
            "char" => Scalar::Char,
            "bool" | "boolean" => Scalar::Bool,
            "string" | "String" => Scalar::String,
            _ => {
                return Err(format!(
                    "unknown type {}; the types are int, long, double, char, bool, string and arrays of them",
                    excerpt(text.trim())
                ));
            }
        };
        Ok(if element.is_some() { Self::Scalar(scalar).array() } else { Self::Scalar(scalar) })
    }

    /// An array of this type.
    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(_))
    }

    /// What its innermost elements are.
    pub fn scalar(&self) -> Scalar {
        match self {
            Self::Scalar(scalar) => *scalar,
            Self::Array(element) => element.scalar(),
        }
    }
}

impl Signature {
    /// Reads `int count(String start, int[] steps)`.
    pub fn parse(class: &str, text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches(';').trim_end();
        let (head, list) = text
            .strip_suffix(')')
            .and_then(|text| text.split_once('('))
            .ok_or("a signature looks like: int count(string start, vector<int> steps)")?;
        let method = declaration(head.strip_prefix("public ").unwrap_or(head))?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for part in list.split(',').filter(|_| !list.trim().is_empty()) {
            let parameter = declaration(part)?;
            if parameters.iter().any(|other| other.name == parameter.name) {
                return Err(format!("two arguments are called {}", parameter.name));
            }
            parameters.push(parameter);
        }
        let class = Self::identifier(class.trim())?;
        Ok(Self { class, method: method.name, returns: method.kind, parameters })
    }

    /// Names are pasted into generated source, so nothing else may pass for one.
    pub fn identifier(text: &str) -> Result<String, String> {
        let starts_well = text.starts_with(|first: char| !first.is_ascii_digit());
        if starts_well && text.len() <= 200 && text.chars().all(is_name_character) {
            Ok(text.to_owned())
        } else {
            Err(format!("{} is not a name: use letters, digits and _", excerpt(text)))
        }
    }

    pub fn parameter_types(&self) -> Vec<Type> {
        self.parameters.iter().map(|parameter| parameter.kind.clone()).collect()
    }

    pub fn position(&self, parameter: &str) -> Option<usize> {
        self.parameters.iter().position(|other| other.name == parameter)
    }

    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }

    /// The parameters, each spelled by `spell`, with commas between.
    pub fn list(&self, spell: impl Fn(&str, &Type) -> String) -> String {
        let spelled = self.parameters.iter().map(|parameter| spell(&parameter.name, &parameter.kind));
        spelled.collect::<Vec<_>>().join(", ")
    }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn declaration(text: &str) -> Result<Parameter, String> {
    let text = text.trim();
    let (kind, name) = text.split_at(text.trim_end_matches(is_name_character).len());
    if kind.is_empty() || name.is_empty() {
        return Err(format!("{} needs a type and then a name", excerpt(text)));
    }
    Ok(Parameter { name: Signature::identifier(name)?, kind: Type::parse(kind)? })
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Int => "int",
            Self::Long => "long long",
            Self::Double => "double",
            Self::Char => "char",
            Self::Bool => "bool",
            Self::String => "string",
        })
    }
}

/// As in C++.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(out),
            Self::Array(element) => write!(out, "vector<{element}>"),
        }
    }
}

/// As in C++.
impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parameters = self.list(|name, kind| format!("{kind} {name}"));
        write!(out, "{} {}({parameters})", self.returns, self.method)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::arbitrary;

    #[test]
    fn both_spellings_agree() {
        let java = Signature::parse("A", "public long f(String[] a, boolean b)").unwrap();
        let cpp = Signature::parse("A", "long long f(const std::vector <string> &a, bool b);");
        assert_eq!(cpp, Ok(java));
    }

    #[test]
    fn refuses_what_could_not_be_called() {
        for text in ["int f(int)", "int f(int a, int a)", "void f()", "int f(int[][] a)", "int 1f()"] {
            assert!(Signature::parse("A", text).is_err(), "{text}");
        }
        assert!(Signature::parse("A; exit(0)", "int f()").is_err());
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn round_trips(signature in arbitrary::signature()) {
            prop_assert_eq!(Signature::parse(&signature.class, &signature.to_string()), Ok(signature));
        }

        #[test]
        fn whatever_is_accepted_prints_as_itself(text in arbitrary::noise(&["int", " f", "(", ")", "[]", ","])) {
            if let Ok(signature) = Signature::parse("A", &text) {
                prop_assert_eq!(Signature::parse("A", &signature.to_string()), Ok(signature));
            }
        }
    }
}
