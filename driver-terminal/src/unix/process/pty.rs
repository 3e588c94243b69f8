//! The two ends of a pseudo-terminal. No call blocks, but for `wait`.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;
use rustix::termios::{self, InputModes, OptionalActions, Winsize};

use super::Family;
use crate::unix::display::CELL;

pub(in crate::unix) struct Pty {
    master: OwnedFd,
    /// The program's end, which tells whether it has read its input. It is never read or written here.
    slave: OwnedFd,
}

impl Pty {
    pub fn start(command: CommandBuilder, size: (u16, u16)) -> io::Result<(Self, Family)> {
        let pair = native_pty_system().openpty(PtySize::default()).map_err(io::Error::other)?;
        let (master, name) = pair.master.as_raw_fd().zip(pair.master.tty_name()).ok_or(io::ErrorKind::Unsupported)?;
        // SAFETY: `pair` owns the descriptor, and outlives this borrow.
        let master = unsafe { BorrowedFd::borrow_raw(master) }.try_clone_to_owned()?;
        rustix::io::ioctl_fionbio(&master, true)?;
        let slave = rustix::fs::open(name, OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        // So that Backspace erases a whole character.
        let mut modes = termios::tcgetattr(&slave)?;
        modes.input_modes |= InputModes::IUTF8;
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;

        let pty = Self { master, slave };
        pty.resize(size)?;
        let child = pair.slave.spawn_command(command).map_err(io::Error::other)?;
        Ok((pty, Family::adopt(child)?))
    }

    /// How many bytes were read, if there were any.
    pub fn read(&self, buffer: &mut [u8]) -> Option<usize> {
        rustix::io::retry_on_intr(|| rustix::io::read(&self.master, &mut *buffer)).ok().filter(|&length| length > 0)
    }

    /// Takes as much from the front of `input` as there is room for, and tells whether there was any.
    pub fn write(&self, input: &mut Vec<u8>) -> bool {
        let written = if input.is_empty() { 0 } else { rustix::io::write(&self.master, input).unwrap_or(0) };
        input.drain(..written);
        written > 0
    }

    /// Waits for output, or for room to write.
    pub fn wait(&self, writing: bool, patience: Duration) {
        let events = if writing { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
        // Some systems hang a terminal up when its first process ends, and then `poll` never blocks.
        if ready(self.master.as_fd(), events, patience).intersects(PollFlags::HUP | PollFlags::NVAL) {
            std::thread::sleep(patience);
        }
    }

    pub fn has_unread_input(&self) -> bool {
        ready(self.slave.as_fd(), PollFlags::IN, Duration::ZERO) == PollFlags::IN
    }

    /// The process group that gets the input.
    pub fn foreground(&self) -> Option<Pid> {
        termios::tcgetpgrp(&self.master).ok()
    }

    pub fn resize(&self, (columns, rows): (u16, u16)) -> io::Result<()> {
        let size = Winsize { ws_col: columns, ws_row: rows, ws_xpixel: columns * CELL.0, ws_ypixel: rows * CELL.1 };
        Ok(termios::tcsetwinsize(&self.master, size)?)
    }
}

fn ready(fd: BorrowedFd, events: PollFlags, patience: Duration) -> PollFlags {
    let mut fds = [PollFd::from_borrowed_fd(fd, events)];
    // An interrupted wait reports no events, like one that timed out.
    let _ = poll(&mut fds, Some(&Timespec::try_from(patience).unwrap_or_default()));
    fds[0].revents()
}
