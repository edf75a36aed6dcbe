//! Keeps the two ends of a stream, however long it gets.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;

use serde::{Deserialize, Serialize};

use super::files;

const KEPT_AT_EACH_END: usize = 32 << 10;

/// What a program printed. The middle of a long text is replaced by a line that says so.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Printed {
    pub text: String,
    pub total_bytes: u64,
}

impl Printed {
    pub fn of_file(file: &File) -> io::Result<Self> {
        let total_bytes = file.metadata()?.len();
        let head = files::read_start(file, KEPT_AT_EACH_END as u64)?;
        let mut tail = vec![0; KEPT_AT_EACH_END.min(total_bytes as usize - head.len())];
        let tail_start = total_bytes - tail.len() as u64;
        file.read_exact_at(&mut tail, tail_start)?;
        Ok(Self::from_ends(head, tail, total_bytes))
    }

    /// Copies up to `limit` bytes as they come, and keeps their ends.
    pub fn relayed(from: OwnedFd, mut to: impl Write, limit: u64) -> Self {
        let mut capture = Capture::new(Some(from));
        let mut pass_on = |bytes: &[u8]| {
            // A reader that has seen enough must not stop the program.
            let _ = to.write_all(bytes).and_then(|()| to.flush());
        };
        while capture.total_bytes <= limit {
            if !capture.read_with(&mut pass_on) {
                break;
            }
        }
        capture.finish()
    }

    fn from_ends(mut head: Vec<u8>, tail: Vec<u8>, total_bytes: u64) -> Self {
        let cut = total_bytes - (head.len() + tail.len()) as u64;
        if cut > 0 {
            head.extend(format!("\n… {cut} bytes cut …\n").bytes());
        }
        head.extend(tail);
        Self { text: String::from_utf8_lossy(&head).into_owned(), total_bytes }
    }
}

pub struct Capture {
    /// `None` for a stream that goes elsewhere.
    pub pipe: Option<OwnedFd>,
    pub total_bytes: u64,
    head: Vec<u8>,
    tail: VecDeque<u8>,
}

impl Capture {
    /// `pipe` must not block.
    pub fn new(pipe: Option<OwnedFd>) -> Self {
        Self { pipe, total_bytes: 0, head: Vec::new(), tail: VecDeque::new() }
    }

    /// Reads once, and says whether that gave anything.
    pub fn read(&mut self) -> bool {
        self.read_with(|_| {})
    }

    fn read_with(&mut self, also: impl FnOnce(&[u8])) -> bool {
        let Some(pipe) = &self.pipe else { return false };
        let mut buffer = [std::mem::MaybeUninit::uninit(); KEPT_AT_EACH_END];
        match rustix::io::read(pipe, &mut buffer) {
            Ok((bytes @ [_, ..], _)) => {
                also(bytes);
                self.total_bytes += bytes.len() as u64;
                let (head, tail) = bytes.split_at(bytes.len().min(KEPT_AT_EACH_END - self.head.len()));
                self.head.extend(head);
                self.tail.drain(..(self.tail.len() + tail.len()).saturating_sub(KEPT_AT_EACH_END));
                self.tail.extend(tail);
                true
            }
            _ => false,
        }
    }

    pub fn drain(&mut self) {
        while self.read() {}
    }

    pub fn finish(self) -> Printed {
        Printed::from_ends(self.head, self.tail.into(), self.total_bytes)
    }
}
