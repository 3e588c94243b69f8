//! Turns each command into actions.

use std::time::Duration;

use flow_syntax::{AppCommand, Clock, Command, DeviceState, Key, Moment, Network, Platform, Spawn, Text};

use super::references::fragments;
use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::{Action, Done, Program};

use crate::fault::{FailureKind, Fault, flow_fault};
use crate::query::{Query, Reply};
use crate::resolve::Want;

/// How long a long press lasts where the step doesn't say.
const LONG_PRESS: Duration = Duration::from_millis(800);

fn plain(text: &Text) -> String {
    text.plain().into_owned()
}

impl Turn<'_> {
    pub async fn command(&mut self, command: &Command) -> Result<(), Fault> {
        let action = match command {
            Command::GoTo(address) => return self.go_to(&address.plain()).await,
            Command::Click(target, click) => return self.click(target, *click).await,
            Command::Open(target) => return self.expand(target, true, false).await,
            Command::Expand(target, open) => return self.expand(target, *open, true).await,
            Command::Close(target) => return self.close(target).await,
            Command::LongPress(target, length) => return self.long_press(target, length.unwrap_or(LONG_PRESS)).await,
            Command::Hover(target) => {
                return self.act_on(target, Want::Press, |place| Ok(Move::hover(place))).await.map(drop);
            }
            Command::Fill(field, value) => return self.fill(field, &value.plain()).await,
            Command::Set(field, value) => return self.set(field, &value.plain()).await,
            Command::Append(field, value) => return self.append(field, &value.plain()).await,
            Command::Clear(field) => return self.fill(field, "").await,
            Command::Type(text) => return self.type_here(&text.plain()).await,
            Command::Tick(target, on) => return self.tick(target, Some(*on)).await,
            Command::Toggle(target) => return self.tick(target, None).await,
            Command::Select { options, from } => return self.select(options, from.as_ref()).await,
            Command::Search(words, field) => return self.search(&words.plain(), field.as_ref()).await,
            Command::Submit(form) => return self.submit(form.as_ref()).await,
            Command::LogIn { username, password } => return self.log_in(&username.plain(), &password.plain()).await,
            Command::LogInWithProfile(name) => return self.log_in_with_profile(name.as_deref()).await,
            Command::CaptureSession(name) => return self.capture_session(name).await,
            Command::Upload(files, field) => return self.upload(files, field.as_ref()).await,
            Command::Drag(target, end) => return self.drag(target, end).await,
            Command::Scroll(pane, direction, distance) => {
                return self.scroll(pane.as_ref(), *direction, *distance).await.map(drop);
            }
            Command::Find(target) => return self.find(target).await,
            Command::Answer(accept, text) => return self.answer(*accept, text.as_ref().map(plain)).await,
            Command::Captcha => return self.click_captcha().await,
            Command::SwitchTab(name) => return self.switch_tab(name).await,
            Command::NewTab(address) => return self.new_tab(address.as_ref()).await,
            Command::Sleep(length) => return self.sleep(*length).await,
            Command::Settle => {
                return self.seat.settled_screen(&mut Deadline::after(self.setup.timeouts.wait)).await.map(drop);
            }
            Command::Save(source, name) => {
                let value = self.read(source).await?;
                self.setup.save(name, value);
                return Ok(());
            }
            Command::Network(Network::Stub(stub)) => return self.stub(stub).await,
            Command::Network(Network::Unstub(route)) => return self.unstub(route.as_ref()).await,
            Command::Network(Network::Send(..)) => {
                let fault = flow_fault("this engine can't send requests");
                return Err(fault.help("a host turns on the `http` feature of flow-engine"));
            }
            Command::Clock(_) if self.seat.platform != Platform::Web => {
                let words =
                    format!("only a browser's clock can be changed, and this step is on {}", self.seat.platform);
                return Err(Fault::new(FailureKind::Driver, words));
            }
            Command::Clock(change) => Action::Clock(clock(change)?),
            Command::Snapshot(snapshot) => return self.snapshot(snapshot).await,
            Command::Script(script) => return self.run_script(script).await,
            Command::Native(dialect, json) => Action::Native(*dialect, super::references::json(json, self.setup)?),
            Command::App(AppCommand::Launch(None)) if self.seat.platform == Platform::Web => {
                return self.go_to("").await;
            }
            Command::Spawn(spawn) => return self.send_now(Action::Spawn(self.program(spawn)?)).await.map(drop),
            Command::Swipe(on, direction) => Action::Swipe(self.surface(on.as_ref()).await?, *direction),
            Command::Pinch(on, zoom) => Action::Pinch(self.surface(on.as_ref()).await?, *zoom),
            Command::Press(chord) => {
                // Like a fill, an editing key goes on with the typing and needn't wait out its debounce.
                let edits =
                    matches!(chord.key, Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End);
                return self
                    .send(Action::Press(*chord), if edits { Calm::ButTimers } else { Calm::Whole })
                    .await
                    .map(drop);
            }
            Command::Back => Action::Back,
            Command::Forward => Action::Forward,
            Command::Refresh => Action::Reload,
            Command::Paste(text) => Action::Paste(plain(text)),
            Command::CloseTab => Action::CloseTab,
            Command::SetCookie(name, value) => Action::SetCookie(plain(name), plain(value)),
            Command::DeleteCookie(name) => Action::DeleteCookie(name.as_ref().map(plain)),
            Command::Device(state) => Action::Device(device_state(state)),
            Command::App(command) => Action::App(app_command(command)),
            Command::Hardware(button) => Action::Hardware(*button),
            Command::HideKeyboard => Action::HideKeyboard,
            Command::Resize(columns, rows) => Action::Resize(*columns, *rows),
            _ => return Err(flow_fault(format!("this engine can't do `{}`", self.words))),
        };
        if let Done::Value(value) = self.send(action, Calm::Whole).await? {
            self.seat.memory.result = Some(value);
        }
        Ok(())
    }

    /// Keeps looking meanwhile, so that what shows only briefly is remembered.
    async fn sleep(&mut self, length: Duration) -> Result<(), Fault> {
        let end = tokio::time::Instant::now() + length;
        while let Ok(pulse) = tokio::time::timeout_at(end, self.seat.session.changed(self.seat.pulse.revision)).await {
            self.seat.feel(pulse?);
            if !self.seat.is_loading() {
                self.seat.observe().await?;
            }
            if tokio::time::Instant::now() >= end {
                break;
            }
        }
        Ok(())
    }

    async fn run_script(&mut self, script: &Text) -> Result<(), Fault> {
        self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
        self.refuse_under_dialog()?;
        self.seat.begin_action(false);
        if let Reply::Json(value) = self.seat.query(Query::Script(fragments(script, self.setup)?)).await? {
            self.seat.memory.result = Some(value);
        }
        Ok(())
    }

    fn program(&self, spawn: &Spawn) -> Result<Program, Fault> {
        Ok(Program {
            command: fragments(&spawn.command, self.setup)?,
            folder: spawn.folder.as_ref().map(|folder| plain(folder).into()),
            env: spawn.env.iter().map(|(name, value)| (name.clone(), plain(value))).collect(),
            size: spawn.size,
            temporary_home: spawn.temporary_home,
            keep_shell: spawn.keep_shell,
        })
    }
}

fn device_state(state: &DeviceState<Text>) -> DeviceState<String> {
    match *state {
        DeviceState::DarkMode(on) => DeviceState::DarkMode(on),
        DeviceState::Location { latitude, longitude } => DeviceState::Location { latitude, longitude },
        DeviceState::Permission(ref name, granted) => DeviceState::Permission(plain(name), granted),
        DeviceState::Clipboard(ref text) => DeviceState::Clipboard(plain(text)),
        DeviceState::Offline(on) => DeviceState::Offline(on),
        DeviceState::AirplaneMode(on) => DeviceState::AirplaneMode(on),
        DeviceState::Wifi(on) => DeviceState::Wifi(on),
        DeviceState::Landscape(on) => DeviceState::Landscape(on),
        DeviceState::Viewport(size) => DeviceState::Viewport(size),
    }
}

fn clock(change: &Clock<Text>) -> Result<Clock<Moment>, Fault> {
    Ok(match *change {
        Clock::Set(ref moment) => {
            Clock::Set(moment.plain().parse::<Moment>().map_err(|error| flow_fault(error.to_string()))?)
        }
        Clock::Advance(length) => Clock::Advance(length),
        Clock::Rewind(length) => Clock::Rewind(length),
        Clock::Freeze(frozen) => Clock::Freeze(frozen),
    })
}

fn app_command(command: &AppCommand<Text>) -> AppCommand<String> {
    match command {
        AppCommand::Launch(app) => AppCommand::Launch(app.as_ref().map(plain)),
        AppCommand::Terminate => AppCommand::Terminate,
        AppCommand::Background => AppCommand::Background,
        AppCommand::Reset(reset) => AppCommand::Reset(*reset),
        AppCommand::Deeplink(link) => AppCommand::Deeplink(plain(link)),
    }
}
