//! One input from the user: as values on the command line, through a pipe, or at a prompt.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow, bail};

use super::prompt::Prompt;
use crate::problem::literal::{Cursor, Notation, clean_paste, parse_whole};
use crate::problem::{Data, Io, Signature, Value, counted};
use crate::store;

pub struct Given {
    pub input: Data,
    /// Both come only with a pasted example.
    pub expected: Option<Data>,
    pub note: Option<String>,
}

impl Given {
    /// For standard input, `values` make one line.
    pub fn read(io: &Io, values: &[String], prompt: &mut Prompt) -> Result<Self> {
        let alone = |input| Self { input, expected: None, note: None };
        let Io::Call(method) = io else {
            return Ok(alone(Data::Text(match values {
                [] if io::stdin().is_terminal() => prompt.text()?,
                [] => store::read_stdin()?,
                _ => values.join(" ") + "\n",
            })));
        };
        let signature = &method.signature;
        if values.len() == signature.parameters.len() {
            let typed = signature.parameters.iter().zip(values);
            let parsed =
                typed.map(|(own, text)| parse_whole(&own.kind, text).map_err(|cause| anyhow!("{}: {cause}", own.name)));
            return Ok(alone(Data::arguments(signature, &parsed.collect::<Result<Vec<_>>>()?)));
        }
        if !values.is_empty() {
            let wanted = counted(signature.parameters.len(), "value");
            bail!("{signature} takes {wanted}, not {}; put quotes around a value that has spaces or *", values.len());
        }
        if io::stdin().is_terminal() {
            return Ok(alone(Data::arguments(signature, &prompt.arguments(method)?)));
        }
        let (arguments, returns, note) =
            pasted_example(&clean_paste(&store::read_stdin()?), signature).context("standard input")?;
        let expected = returns.map(|value| Data::result(signature, &value));
        Ok(Self { input: Data::arguments(signature, &arguments), expected, note })
    }
}

/// The arguments, the value after `Returns:`, and the explanation after that.
fn pasted_example(text: &str, signature: &Signature) -> Result<(Vec<Value>, Option<Value>, Option<String>)> {
    let mut cursor = Cursor::new(text, Notation::Typed);
    cursor.example_number();
    let (arguments, returns) = (cursor.arguments(signature)?, cursor.returns(&signature.returns)?);
    if returns.is_none() {
        cursor.end()?;
    }
    if cursor.rest().contains("Returns:") {
        bail!("there are several examples; judge import reads those");
    }
    Ok((arguments, returns, Some(cursor.rest().trim().to_owned()).filter(|note| !note.is_empty())))
}
