//! One direction of a dialogue.
//!
//! The judge keeps the reading end open, so that no speaker dies of SIGPIPE.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};

/// As in Kattis's problemtools. Programs that write much before they read depend on it.
const CAPACITY: usize = 1 << 20;
const CHUNK: usize = 16 << 10;

pub struct Line {
    /// `None` once the speaker has closed it.
    source: Option<OwnedFd>,
    /// While this is open, the listener sees no end of input.
    sink: Option<OwnedFd>,
    /// Whether the text goes through the judge. If not, both of those are ends of one pipe.
    is_relayed: bool,
    pending: Vec<u8>,
    holds_back_end: bool,
    has_listener: bool,
}

pub struct Ends {
    pub speaker: File,
    pub listener: File,
}

impl Line {
    pub fn open(is_relayed: bool) -> io::Result<(Self, Ends)> {
        let (source, speaker) = pipe_with(PipeFlags::CLOEXEC)?;
        let _ = fcntl_setpipe_size(&speaker, CAPACITY);
        let (listener, sink) = match is_relayed {
            true => pipe_with(PipeFlags::CLOEXEC)?,
            false => (source.try_clone()?, speaker.try_clone()?),
        };
        if is_relayed {
            rustix::fs::fcntl_setfl(&sink, OFlags::NONBLOCK)?;
        }
        let line = Self {
            source: Some(source),
            sink: Some(sink),
            is_relayed,
            pending: Vec::new(),
            holds_back_end: true,
            has_listener: true,
        };
        Ok((line, Ends { speaker: speaker.into(), listener: listener.into() }))
    }

    /// From now on the listener sees the end of its input when the speaker closes its output.
    pub fn let_end_through(&mut self) {
        self.holds_back_end = false;
        self.pass_end_on();
    }

    /// From now on the judge reads in the listener's place, so that the speaker never blocks.
    pub fn lose_listener(&mut self) {
        self.has_listener = false;
        self.pending.clear();
    }

    /// Ready when [`Self::advance`] has work.
    pub fn readiness(&self) -> Option<PollFd<'_>> {
        if !self.pending.is_empty() {
            return Some(PollFd::new(self.sink.as_ref()?, PollFlags::OUT));
        }
        let source = self.source.as_ref().filter(|_| self.is_relayed || !self.has_listener)?;
        Some(PollFd::new(source, PollFlags::IN))
    }

    pub fn is_ready(&self) -> bool {
        self.readiness().is_some_and(|event| poll(&mut [event], Some(&Timespec::default())) == Ok(1))
    }

    /// Moves some text on, and returns what it newly read. It must be ready.
    pub fn advance(&mut self) -> io::Result<Vec<u8>> {
        let mut said = Vec::new();
        if let Some(source) = self.source.as_ref().filter(|_| self.pending.is_empty()) {
            said.reserve(CHUNK);
            if rustix::io::retry_on_intr(|| rustix::io::read(source, rustix::buffer::spare_capacity(&mut said)))? == 0 {
                self.source = None;
            }
            self.pending.extend(said.iter().filter(|_| self.has_listener));
        }
        if let Some(sink) = self.sink.as_ref().filter(|_| !self.pending.is_empty()) {
            match rustix::io::write(sink, &self.pending) {
                Ok(written) => drop(self.pending.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(Errno::PIPE) => self.lose_listener(),
                Err(error) => return Err(error.into()),
            }
        }
        self.pass_end_on();
        Ok(said)
    }

    pub fn is_empty(&self) -> bool {
        let is_drained = |source| rustix::io::ioctl_fionread(source) == Ok(0);
        self.pending.is_empty() && self.source.as_ref().is_none_or(is_drained)
    }

    fn pass_end_on(&mut self) {
        if !self.holds_back_end && (!self.is_relayed || self.source.is_none()) {
            self.sink = None;
        }
    }
}
