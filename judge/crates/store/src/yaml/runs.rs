//! Finds runs of simple items in a list, as in `[1, 2, 3]`.
//!
//! serde_yaml holds over 100 bytes for each scalar of a file, so a run goes through it as one.

pub const RUN_TAG: &str = "run";

/// It also keeps several copies of the scalar that it is reading.
const MOST_ITEMS: usize = 1000;

pub struct Run {
    /// In bytes, without the comma that follows.
    pub length: usize,
    pub items: usize,
}

/// The items at the start of `rest` that each end at a comma, on one line.
pub fn leading(rest: &str) -> Option<Run> {
    let bytes = rest.as_bytes();
    let mut run = Run { length: 0, items: 0 };
    let mut start = 0;
    while run.items < MOST_ITEMS {
        let end = start + bytes[start..].iter().take_while(|&&byte| is_simple(byte)).count();
        if end == start || bytes.get(end) != Some(&b',') {
            break;
        }
        run = Run { length: end, items: run.items + 1 };
        start = end + 1 + bytes[end + 1..].iter().take_while(|&&byte| byte == b' ').count();
    }
    Some(run).filter(|run| run.items > 1)
}

fn is_simple(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'_')
}
