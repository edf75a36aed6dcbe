//! Compares the space between the tokens of two texts, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use super::Compare;

/// The most of one gap that is kept to show.
const SHOWN: usize = 40;

/// The first gap that differs: its line in the output, from 1, and the start of each.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub line: u64,
    pub expected: String,
    pub actual: String,
}

/// For texts whose tokens match. Under `Lines`, space at the end of a line or of the text does not count.
pub fn first_difference(
    expected: &mut dyn Read,
    actual: &mut dyn Read,
    compare: Compare,
) -> io::Result<Option<Difference>> {
    let mut expected = Gaps { reader: BufReader::new(expected), compare, line: 1 };
    let mut actual = Gaps { reader: BufReader::new(actual), compare, line: 1 };
    loop {
        let line = actual.line;
        let wanted = expected.next()?;
        let got = actual.next()?;
        if !wanted.is_same_as(&got) {
            return Ok(Some(Difference { line, expected: wanted.shown(), actual: got.shown() }));
        }
        if wanted.is_last {
            return Ok(None);
        }
    }
}

#[derive(Default)]
struct Gap {
    /// The line breaks that come before `start`, where the space before those does not count.
    breaks: usize,
    start: Vec<u8>,
    /// Of what follows `start`. Few gaps are that long, and a hasher is costly.
    overflow: Option<Box<blake3::Hasher>>,
    is_last: bool,
}

impl Gap {
    fn push(&mut self, byte: u8) {
        if self.start.len() < SHOWN {
            self.start.push(byte);
        } else {
            self.overflow.get_or_insert_default().update(&[byte]);
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let overflow = |gap: &Self| gap.overflow.as_ref().map(|hasher| hasher.finalize());
        self.breaks == other.breaks && self.start == other.start && overflow(self) == overflow(other)
    }

    fn shown(&self) -> String {
        "\n".repeat(self.breaks.min(SHOWN)) + &String::from_utf8_lossy(&self.start)
    }
}

struct Gaps<R> {
    reader: R,
    compare: Compare,
    line: u64,
}

impl<R: BufRead> Gaps<R> {
    /// Also passes the token after it.
    fn next(&mut self) -> io::Result<Gap> {
        let mut gap = Gap::default();
        while let Some(byte) = self.take_if(|byte| byte.is_ascii_whitespace())? {
            self.line += u64::from(byte == b'\n');
            if byte == b'\n' && self.compare == Compare::Lines {
                gap = Gap { breaks: gap.breaks + 1, ..Gap::default() };
                continue;
            }
            gap.push(byte);
        }
        gap.is_last = self.reader.fill_buf()?.is_empty();
        while self.take_if(|byte| !byte.is_ascii_whitespace())?.is_some() {}
        Ok(if gap.is_last && self.compare == Compare::Lines { Gap { is_last: true, ..Gap::default() } } else { gap })
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        let next = self.reader.fill_buf()?.first().copied().filter(|&byte| wanted(byte));
        self.reader.consume(usize::from(next.is_some()));
        Ok(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_compared_beyond_what_is_shown() {
        let text = |end: &str| format!("1{}{end}2", " ".repeat(SHOWN));
        let differ = |a, b| {
            first_difference(&mut text(a).as_bytes(), &mut text(b).as_bytes(), Compare::Exact).unwrap().is_some()
        };
        assert!(!differ("  ", "  "));
        assert!(differ("", " "));
        assert!(differ("  ", " \t"));
    }
}
