//! A Rust submission's link to the judge. It is a crate of its own, so that it is compiled only once.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::time::Duration;

pub struct Input(BufReader<File>);
pub struct Output(BufWriter<File>);

impl Input {
    pub fn word(&mut self) -> u64 {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes).expect("the judge sends every argument");
        u64::from_le_bytes(bytes)
    }

    pub fn text(&mut self) -> String {
        let mut bytes = vec![0; self.word() as usize];
        self.0.read_exact(&mut bytes).expect("the judge sends every argument");
        String::from_utf8(bytes).expect("the judge sends UTF-8")
    }
}

impl Output {
    /// A failure shows as a broken reply, which the judge explains.
    pub fn bytes(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }

    pub fn word(&mut self, word: u64) {
        self.bytes(&word.to_le_bytes());
    }
}

/// Opens the judge's descriptors by name, since a submission may forbid unsafe code.
pub fn connect() -> (Input, Output) {
    let input = File::open("/proc/self/fd/3").expect("the judge passes the arguments");
    let output = File::options().append(true).open("/proc/self/fd/4").expect("the judge takes a reply");
    (Input(BufReader::new(input)), Output(BufWriter::new(output)))
}

pub fn finish(mut output: Output, elapsed: Duration) -> ! {
    output.word(elapsed.as_nanos() as u64);
    output.bytes(b"returned");
    let _ = output.0.flush();
    std::process::exit(0);
}
