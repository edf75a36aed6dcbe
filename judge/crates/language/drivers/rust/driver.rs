//! Reads a Rust submission's arguments, and writes its result.
//!
//! The method's own parameter types pick the `Argument` impl, so owned and borrowed ones both work.

extern crate judge_channel;

use std::time::{Duration, Instant};

use self::judge_channel::finish;
pub use self::judge_channel::{connect, Input, Output};

pub fn call<Declared, Returned: Answer<Declared>>(mut output: Output, method: impl FnOnce() -> Returned) {
    let (result, elapsed) = timed(&mut output, |_| method());
    result.write(&mut output);
    finish(output, elapsed);
}

/// `calls` makes a sequence of them, and writes what each returns.
pub fn sequence<Object>(mut output: Output, calls: impl FnOnce(&mut Output) -> Object) {
    let (_never_dropped, elapsed) = timed(&mut output, calls);
    finish(output, elapsed);
}

fn timed<T>(output: &mut Output, work: impl FnOnce(&mut Output) -> T) -> (T, Duration) {
    let work = std::hint::black_box(work);
    output.bytes(b"returned");
    let _first_use_pays_for_page_faults = Instant::now().elapsed();
    let started = Instant::now();
    let result = std::hint::black_box(work(output));
    (result, started.elapsed())
}

#[diagnostic::on_unimplemented(message = "the method takes `{Self}` where the problem passes `{Declared}`")]
pub trait Argument<Declared> {
    fn read(input: &mut Input) -> Self;
}

#[diagnostic::on_unimplemented(message = "the method returns `{Self}` where the problem wants `{Declared}`")]
pub trait Answer<Declared> {
    fn write(&self, output: &mut Output);
}

macro_rules! one_word {
    ($($scalar:ty: $from_word:expr, $to_word:expr;)*) => {$(
        impl Argument<$scalar> for $scalar {
            fn read(input: &mut Input) -> Self {
                $from_word(input.word())
            }
        }

        impl Answer<$scalar> for $scalar {
            fn write(&self, output: &mut Output) {
                output.word($to_word(*self));
            }
        }
    )*};
}

one_word! {
    i32: |word| word as i32, |number| number as u64;
    i64: |word| word as i64, |number| number as u64;
    f64: f64::from_bits, f64::to_bits;
    char: |word| word as u8 as char, u64::from;
    bool: |word| word != 0, u64::from;
}

// Python's signatures do not tell the two apart, so a problem may declare the other one.
impl Argument<i32> for i64 {
    fn read(input: &mut Input) -> Self {
        input.word() as i64
    }
}

impl Answer<i32> for i64 {
    fn write(&self, output: &mut Output) {
        output.word(*self as u64);
    }
}

// LeetCode once passed bits this way.
impl Argument<i32> for u32 {
    fn read(input: &mut Input) -> Self {
        input.word() as u32
    }
}

impl Answer<i32> for u32 {
    fn write(&self, output: &mut Output) {
        output.word(u64::from(*self));
    }
}

impl Argument<String> for String {
    fn read(input: &mut Input) -> Self {
        input.text()
    }
}

impl Argument<String> for &str {
    fn read(input: &mut Input) -> Self {
        input.text().leak()
    }
}

impl<Declared, T: Argument<Declared>> Argument<Vec<Declared>> for Vec<T> {
    fn read(input: &mut Input) -> Self {
        (0..input.word()).map(|_| T::read(input)).collect()
    }
}

impl<Declared, T: Argument<Declared>> Argument<Vec<Declared>> for &[T] {
    fn read(input: &mut Input) -> Self {
        <&mut [T]>::read(input)
    }
}

impl<Declared, T: Argument<Declared>> Argument<Vec<Declared>> for &mut [T] {
    fn read(input: &mut Input) -> Self {
        Vec::read(input).leak()
    }
}

impl<Declared, T: Argument<Declared>> Argument<Declared> for &T {
    fn read(input: &mut Input) -> Self {
        Box::leak(Box::new(T::read(input)))
    }
}

impl<Declared, T: Argument<Declared>> Argument<Declared> for &mut T {
    fn read(input: &mut Input) -> Self {
        Box::leak(Box::new(T::read(input)))
    }
}

impl Answer<String> for str {
    fn write(&self, output: &mut Output) {
        output.word(self.len() as u64);
        output.bytes(self.as_bytes());
    }
}

impl Answer<String> for String {
    fn write(&self, output: &mut Output) {
        self.as_str().write(output);
    }
}

impl<Declared, T: Answer<Declared>> Answer<Vec<Declared>> for [T] {
    fn write(&self, output: &mut Output) {
        output.word(self.len() as u64);
        self.iter().for_each(|element| element.write(output));
    }
}

impl<Declared, T: Answer<Declared>> Answer<Vec<Declared>> for Vec<T> {
    fn write(&self, output: &mut Output) {
        self.as_slice().write(output);
    }
}

impl<Declared, T: Answer<Declared> + ?Sized> Answer<Declared> for &T {
    fn write(&self, output: &mut Output) {
        (**self).write(output);
    }
}
