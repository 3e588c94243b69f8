//! Keeps a terminal flow from passing on a program that died while the flow wasn't looking.
//!
//! A flow may well expect a crash, so none fails a step outright. But a crash proves no absence until its exit code
//! has been checked, and a failure that the flow sleeps through must be followed by a check.

use flow_syntax::{Claim, Clause, Command, Key, Platform, Source};

use super::Stage;
use super::turn::Turn;
use crate::check::is_absence;
use crate::fault::{FailureKind, Fault};
use crate::screen::Exit;

/// What a flow has made of the end of its latest command.
#[derive(Default)]
pub(super) struct Ending {
    /// The last input was such as Ctrl-C or Escape, so an ordinary error code may be what the flow asked for.
    was_broken_off: bool,
    /// Some check has passed since the last input, be it before the program ended.
    had_check: bool,
    /// A step has dealt with the way in which the program ended.
    is_expected: bool,
    slept_through: Option<Fault>,
}

impl Turn<'_> {
    pub async fn play_heeding_crashes(&mut self, clause: &Clause) -> Result<(), Fault> {
        if self.seat.platform != Platform::Terminal {
            return self.play(clause).await;
        }
        if matches!(clause, Clause::Do(Command::Spawn(_))) {
            std::mem::take(&mut self.seat.ending).slept_through.map_or(Ok(()), Err)?;
        }
        self.play(clause).await?;
        let exit = self.seat.screen.terminal.as_ref().and_then(|terminal| terminal.exit.clone());
        let unexpected = exit.as_ref().filter(|_| !self.seat.ending.is_expected);
        match clause {
            Clause::Check(check) if is_absence(check) && is_about_output(&check.claim) => {
                if unexpected.is_some_and(is_crash) {
                    return Err(self.unexpected_end("the program crashed or could not start, which proves no absence"));
                }
            }
            Clause::Check(check) => {
                let is_about_code = matches!(check.claim, Claim::Compares(Source::ExitCode, ..));
                self.seat.ending.is_expected |= exit.is_some_and(|exit| is_about_code || !is_crash(&exit));
                (self.seat.ending.had_check, self.seat.ending.slept_through) = (true, None);
            }
            // A snapshot proves nothing itself. After a check, it is of the error that the flow came to see.
            Clause::Do(Command::Snapshot(_)) if self.seat.ending.had_check => {
                (self.seat.ending.is_expected, self.seat.ending.slept_through) = (exit.is_some(), None);
            }
            Clause::Do(Command::Sleep(_) | Command::Settle | Command::Snapshot(_)) => {
                let is_unasked_error = |exit: &Exit| exit.code() != 0 && !self.seat.ending.was_broken_off;
                if unexpected.is_some_and(|exit| is_crash(exit) || is_unasked_error(exit)) {
                    let fault = self.unexpected_end("the program failed, and no step looked at it afterwards");
                    self.seat.ending.slept_through = Some(fault);
                }
            }
            Clause::Do(Command::Spawn(_) | Command::Save(..)) => {}
            _ => {
                let slept_through = self.seat.ending.slept_through.take();
                self.seat.ending = Ending { was_broken_off: breaks_off(clause), slept_through, ..Ending::default() };
            }
        }
        Ok(())
    }

    fn unexpected_end(&self, message: &str) -> Fault {
        self.with_terminal(Fault::new(FailureKind::Check, message))
            .help("if that is expected, check the exit code or wait for what the program says")
    }
}

impl Stage {
    /// The failure of a program that the flow slept through, now that no check will follow.
    pub(crate) fn missed_crash(&mut self) -> Option<Fault> {
        self.seats.values_mut().find_map(|seat| seat.ending.slept_through.take())
    }
}

/// Also a Rust program's panic, and being killed, as for lack of memory.
fn is_crash(exit: &Exit) -> bool {
    exit.is_crash() || matches!(exit.code(), 101 | 137)
}

fn breaks_off(clause: &Clause) -> bool {
    match clause {
        Clause::Do(Command::Press(chord)) => chord.modifiers.control || chord.key == Key::Escape,
        Clause::Do(Command::Type(text)) => text.plain().contains(['\x03', '\x04', '\x1b']),
        _ => false,
    }
}

fn is_about_output(claim: &Claim) -> bool {
    matches!(claim, Claim::Shows { .. } | Claim::Exists(_) | Claim::Compares(Source::Screen, ..))
}
