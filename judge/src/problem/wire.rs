//! The bytes that pass between the judge and a driver.
//!
//! Everything is made of 8-byte little-endian words. An int, long, char or bool is one word, and a
//! double is its bits. A string is its length in bytes, then UTF-8. An array is its count, then its
//! elements. A reply is [`MAGIC`], the call's duration in nanoseconds, and the returned value.

use std::time::Duration;

use super::{MAX_VALUES, Scalar, Type, Value};

const MAGIC: &[u8] = b"returned";

/// Values in their wire form: small to keep, cheap to compare, and ready to send.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Packed {
    types: Vec<Type>,
    bytes: Vec<u8>,
}

impl Packed {
    pub fn new(types: Vec<Type>, values: &[Value]) -> Self {
        let mut bytes = Vec::new();
        values.iter().for_each(|value| encode(value, &mut bytes));
        bytes.shrink_to_fit();
        Self { types, bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn values(&self) -> Vec<Value> {
        let mut reader = Reader { rest: &self.bytes, valid_text: true, max_count: usize::MAX };
        let values = self.types.iter().map(|kind| reader.value(kind));
        values.collect::<Result<_, _>>().expect("values are packed with their own types")
    }
}

fn encode(value: &Value, out: &mut Vec<u8>) {
    let word = match value {
        Value::Int(number) => *number as u64,
        Value::Double(number) => number.to_bits(),
        Value::Char(character) => u64::from(*character),
        Value::Bool(truth) => u64::from(*truth),
        Value::String(text) => text.len() as u64,
        Value::Array(elements) => elements.len() as u64,
    };
    out.extend(word.to_le_bytes());
    match value {
        Value::String(text) => out.extend(text.as_bytes()),
        Value::Array(elements) => elements.iter().for_each(|element| encode(element, out)),
        _ => {}
    }
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub value: Value,
    pub method_time: Duration,
    /// False if something that is not text was replaced with U+FFFD.
    pub valid_text: bool,
}

#[derive(Debug, PartialEq)]
pub enum BadReply {
    Garbled,
    TooManyValues,
}

/// Reads a reply, trusting nothing in it: the submission can write there too.
pub fn read_reply(bytes: &[u8], kind: &Type) -> Result<Reply, BadReply> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(BadReply::Garbled)?;
    let mut reader = Reader { rest, valid_text: true, max_count: MAX_VALUES };
    let method_time = Duration::from_nanos(reader.word()?);
    let value = reader.value(kind)?;
    match reader.rest {
        [] => Ok(Reply { value, method_time, valid_text: reader.valid_text }),
        _ => Err(BadReply::Garbled),
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    valid_text: bool,
    max_count: usize,
}

impl Reader<'_> {
    fn word(&mut self) -> Result<u64, BadReply> {
        let (word, rest) = self.rest.split_first_chunk().ok_or(BadReply::Garbled)?;
        self.rest = rest;
        Ok(u64::from_le_bytes(*word))
    }

    fn value(&mut self, kind: &Type) -> Result<Value, BadReply> {
        match kind {
            Type::Scalar(scalar) => self.scalar(*scalar),
            Type::Array(element) => self.array(element),
        }
    }

    fn array(&mut self, element: &Type) -> Result<Value, BadReply> {
        match self.word()? {
            count if count > self.rest.len() as u64 / 8 => Err(BadReply::Garbled),
            count if count as usize > self.max_count => Err(BadReply::TooManyValues),
            count => (0..count).map(|_| self.value(element)).collect::<Result<_, _>>().map(Value::Array),
        }
    }

    fn scalar(&mut self, scalar: Scalar) -> Result<Value, BadReply> {
        let word = self.word()?;
        Ok(match scalar {
            Scalar::Int | Scalar::Long => Value::Int(word as i64),
            Scalar::Double => Value::Double(f64::from_bits(word)),
            Scalar::Bool => Value::Bool(word != 0),
            Scalar::Char => {
                let character = u32::try_from(word).ok().and_then(char::from_u32);
                self.valid_text &= character.is_some();
                Value::Char(character.unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            Scalar::String => {
                let (bytes, rest) = self.rest.split_at_checked(word as usize).ok_or(BadReply::Garbled)?;
                self.rest = rest;
                self.valid_text &= str::from_utf8(bytes).is_ok();
                Value::String(String::from_utf8_lossy(bytes).into_owned())
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::arbitrary;

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn a_reply_round_trips_and_no_part_of_it_passes((kind, value) in arbitrary::typed_value()) {
            let packed = Packed::new(vec![kind.clone()], std::slice::from_ref(&value));
            let bytes = [MAGIC, &7u64.to_le_bytes(), packed.bytes()].concat();
            let reply = read_reply(&bytes, &kind).unwrap();
            prop_assert_eq!(reply.value.to_string(), value.to_string());
            prop_assert_eq!(reply.method_time, Duration::from_nanos(7));
            for length in 0..bytes.len() {
                prop_assert_eq!(read_reply(&bytes[..length], &kind), Err(BadReply::Garbled));
            }
        }

        #[test]
        fn garbage_yields_no_more_than_it_holds(kind in arbitrary::kind(), first in 0..9u64, rest: Vec<u8>) {
            for word in [first, u64::MAX - first] {
                let bytes = [MAGIC, &[0; 8], &word.to_le_bytes(), &rest].concat();
                if let Ok(reply) = read_reply(&bytes, &kind) {
                    prop_assert!(reply.value.elements().len() <= 1 + rest.len() / 8);
                }
            }
        }
    }
}
