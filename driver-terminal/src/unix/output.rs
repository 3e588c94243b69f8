//! A running program: reads its output into the emulator, and publishes what the screen shows.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use alacritty_terminal::term::TermMode;
use flow_engine::screen::Exit;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::display::{Emulator, View};
use super::process::{Family, Launch, Occupation, Pty};
use super::prompt::{Prompt, START_LINE};

/// So many frames are published without delay after a pause or a key; a flood then gets one each [`FRAME_GAP`].
const FRAME_BURST: u32 = 8;
const FRAME_GAP: Duration = Duration::from_millis(8);
/// How often a silent program is looked at.
const TICK: Duration = Duration::from_millis(40);
/// After so long without input or output, the processes are asked what they are doing.
const SILENCE: Duration = Duration::from_millis(80);
/// For so long after an action, a silent program that computes is taken to be working on it.
const WORKING_TIME: Duration = Duration::from_secs(3);
/// The most that is read at a time, so that a flood lets others have the lock. It is more than a kernel holds back.
const GULP: usize = 256 * 1024;
/// Answers to a program that never reads them are dropped past this many bytes.
const UNREAD_ANSWERS: usize = 64 * 1024;

/// A program in a pseudo-terminal. Dropping it ends all of its processes.
pub(super) struct Running(Arc<Shared>);

struct Shared {
    pty: Pty,
    family: Family,
    view: watch::Sender<View>,
    state: Mutex<State>,
}

struct State {
    emulator: Emulator,
    /// Present where a shell outlives the command.
    prompt: Option<Prompt>,
    /// Whether that shell has been given input of its own.
    shell_used: bool,
    /// Input that the kernel has no room for yet.
    unsent: Vec<u8>,
    buffer: Box<[u8]>,
    /// How the first process ended. Output after that is thrown away.
    exit: Option<Exit>,
    closed: bool,
    unpublished: bool,
    frames_left: u32,
    published_at: Instant,
    acted_at: Instant,
    output_at: Instant,
}

/// Whether a program can take input.
pub(super) enum Readiness {
    /// It has read all earlier input and drawn its answer, and this is what it does now.
    CaughtUp(Occupation),
    /// Input is waiting for it, and this is what it does now.
    Behind(Occupation),
    Ended(Exit),
}

impl Running {
    pub fn start(launch: Launch, size: (u16, u16), view: watch::Sender<View>) -> io::Result<Self> {
        let emulator = Emulator::new(size);
        let (pty, family) = Pty::start(launch.command, size)?;
        view.send_modify(|view| view.restart(emulator.frame()));
        let now = Instant::now();
        let state = Mutex::new(State {
            emulator,
            prompt: launch.keep_shell.then(Prompt::default),
            shell_used: false,
            unsent: if launch.keep_shell { START_LINE.to_vec() } else { Vec::new() },
            buffer: vec![0; 64 * 1024].into(),
            exit: None,
            closed: false,
            unpublished: false,
            frames_left: FRAME_BURST,
            published_at: now,
            acted_at: now,
            output_at: now,
        });
        let running = Self(Arc::new(Shared { pty, family, view, state }));
        let (reader, waiter) = (Arc::clone(&running.0), Arc::clone(&running.0));
        std::thread::Builder::new().name("terminal output".into()).spawn(move || reader.read_until_closed())?;
        std::thread::Builder::new().name("terminal exit".into()).spawn(move || waiter.wait_for_exit())?;
        Ok(running)
    }

    /// See [`Family::occupation`] for `glance`.
    pub fn readiness(&self, glance: bool) -> Readiness {
        let shared = &*self.0;
        // In this order: input that is no longer waiting has woken its reader, and a sleeper has written its output.
        let unread = shared.pty.has_unread_input();
        let occupation = shared.family.occupation(shared.pty.foreground(), glance);
        let state = &mut *shared.state.lock();
        let answered = shared.read(state);
        if let Some(exit) = &state.exit {
            return Readiness::Ended(exit.clone());
        }
        if answered || state.prompt.as_ref().is_some_and(|prompt| !prompt.has_started()) {
            return Readiness::Behind(Occupation::Computing);
        }
        if unread || !state.unsent.is_empty() {
            return Readiness::Behind(occupation);
        }
        // Input that was meant for a program that crashed must not be run by the shell.
        match state.prompt_status().filter(|exit| exit.is_crash() && !state.shell_used) {
            Some(exit) if occupation == Occupation::Listening => Readiness::Ended(exit),
            _ => Readiness::CaughtUp(occupation),
        }
    }

    pub fn mode(&self) -> TermMode {
        self.0.state.lock().emulator.mode()
    }

    /// Queues input, which goes as fast as the program takes it.
    pub fn write(&self, input: &[u8]) {
        let state = &mut *self.0.state.lock();
        state.shell_used |= state.prompt_status().is_some();
        self.0.begin_action(state);
        state.unsent.extend(input);
        self.0.pty.write(&mut state.unsent);
    }

    pub fn resize(&self, size: (u16, u16)) -> io::Result<()> {
        let state = &mut *self.0.state.lock();
        state.emulator.resize(size);
        state.unpublished = true;
        self.0.begin_action(state);
        self.0.pty.resize(size)
    }

    pub fn has_written_since(&self, then: Instant) -> bool {
        let state = self.0.state.lock();
        state.output_at > then || state.exit.is_some()
    }

    /// Whether it has lately written without being asked, as a clock or a spinner does.
    pub fn is_animated(&self) -> bool {
        let state = self.0.state.lock();
        state.output_at > state.acted_at + SILENCE && state.output_at.elapsed() < Duration::from_secs(1)
    }

    pub fn clipboard(&self) -> String {
        self.0.state.lock().emulator.clipboard.clone()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The reader goes on meanwhile, since a program that says goodbye would block on a full terminal.
        self.0.family.end();
        self.0.state.lock().closed = true;
    }
}

impl Shared {
    fn read_until_closed(&self) {
        loop {
            let (writing, patience) = {
                let state = &mut *self.state.lock();
                if state.closed {
                    return;
                }
                self.read(state);
                self.pace_frames(state);
                self.look_into_silence(state);
                let next_frame = FRAME_GAP.saturating_sub(state.published_at.elapsed());
                (!state.unsent.is_empty(), if state.unpublished { next_frame } else { TICK })
            };
            self.pty.wait(writing, patience);
        }
    }

    fn wait_for_exit(&self) {
        let exit = self.family.wait_for_leader();
        let state = &mut *self.state.lock();
        self.read(state);
        state.emulator.finish();
        state.exit = Some(exit);
        self.publish(state);
    }

    /// Takes in the output that is there, and tells whether the program was sent anything in return.
    fn read(&self, state: &mut State) -> bool {
        let mut total = 0;
        while total < GULP
            && let Some(length) = self.pty.read(&mut state.buffer)
        {
            total += length;
            if state.exit.is_none() {
                let output = &state.buffer[..length];
                state.emulator.feed(state.prompt.as_mut().map_or(output, |prompt| prompt.filter(output)));
            }
        }
        if state.exit.is_some() {
            state.unsent.clear();
            return false;
        }
        if state.emulator.expire_update() || total > 0 {
            state.unpublished = true;
            state.output_at = Instant::now();
        }
        let answers = state.emulator.take_answers();
        if state.unsent.len() < UNREAD_ANSWERS {
            state.unsent.extend(answers);
        }
        self.pty.write(&mut state.unsent)
    }

    fn pace_frames(&self, state: &mut State) {
        if state.unpublished {
            let earned = state.published_at.elapsed().div_duration_f32(FRAME_GAP) as u32;
            if let Some(left) = state.frames_left.saturating_add(earned).min(FRAME_BURST).checked_sub(1) {
                state.frames_left = left;
                self.publish(state);
            }
        }
    }

    fn publish(&self, state: &mut State) {
        state.unpublished = false;
        state.published_at = Instant::now();
        // The view may by now be that of the next program.
        if !state.closed {
            let (scrolled, frame) = (state.emulator.take_scrolled(), state.emulator.frame());
            self.view.send_if_modified(|view| view.show(frame, scrolled, state.exit.clone()));
            state.emulator.keep_scrolled(self.view.borrow().flashes.is_some());
        }
    }

    fn begin_action(&self, state: &mut State) {
        if state.unpublished {
            self.publish(state);
        }
        state.acted_at = Instant::now();
        state.frames_left = FRAME_BURST;
        state.emulator.keep_scrolled(true);
        self.view.send_modify(|view| view.begin_action(state.exit.clone()));
    }

    /// Silence may be work that has shown nothing yet, or a shell with nothing left to do.
    fn look_into_silence(&self, state: &mut State) {
        if state.exit.is_some() || state.acted_at.max(state.output_at).elapsed() < SILENCE {
            return;
        }
        let status = state.prompt_status();
        let recent = state.acted_at.elapsed() < WORKING_TIME;
        let (mut working, mut exit) = (false, None);
        if recent || status.is_some() {
            let unread = self.pty.has_unread_input();
            let occupation = self.family.occupation(self.pty.foreground(), false);
            self.read(state);
            if state.unpublished {
                return;
            }
            working = recent && occupation == Occupation::Computing;
            exit = status.filter(|_| !unread && occupation == Occupation::Listening && self.family.is_leader_alone());
        }
        self.view.send_if_modified(|view| view.report(working, exit));
    }
}

impl State {
    fn prompt_status(&self) -> Option<Exit> {
        self.prompt.as_ref()?.status().map(Exit::Code)
    }
}
