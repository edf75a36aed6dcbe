//! Messages between the judge and a launcher: a length, JSON, and open files.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Job, Outcome};

const CONTROL_SIZE: usize = rustix::cmsg_space!(ScmRights(8));

#[derive(Serialize, Deserialize)]
pub enum Request {
    Run {
        job: Box<Job>,
        /// For each file sent along, the descriptor that it becomes.
        descriptors: Vec<i32>,
    },
    /// It may cross with the job's own end.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// Only of a job that converses.
    Started(Started),
    Ended(Outcome),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Started {
    pub process: i32,
    pub may_fork: bool,
}

pub type Response = Result<Report, String>;

pub fn send(mut socket: &UnixStream, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let frame = [&body.len().to_le_bytes(), body.as_slice()].concat();
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(files));
    }
    let sent = rustix::net::sendmsg(socket, &[IoSlice::new(&frame)], &mut control, SendFlags::NOSIGNAL)?;
    socket.write_all(&frame[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    let received = rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, flags)?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut files = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            files.extend(rights);
        }
    }
    let mut body = vec![0; usize::from_le_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, files))
}
