//! Reaches every [`Text`] of a clause, so that references can be filled in, or every outermost [`Target`].

use crate::{
    AppCommand, Body, Check, Claim, Clause, Clock, Command, Content, DeviceState, DragEnd, Fate, Figure, Handle, Mask,
    Network, Operand, Payload, Piece, Relation, Source, TabName, Target, Text,
};

enum Visit<'a> {
    Texts(&'a mut dyn FnMut(&mut Text)),
    Targets(&'a mut dyn FnMut(&mut Target)),
}

impl Clause {
    /// Visits every text, in targets, phrases and anchors too.
    pub fn texts_mut(&mut self, visit: &mut dyn FnMut(&mut Text)) {
        self.walk(&mut Visit::Texts(visit));
    }

    /// Visits every target, but not the anchors within them.
    pub fn targets_mut(&mut self, visit: &mut dyn FnMut(&mut Target)) {
        self.walk(&mut Visit::Targets(visit));
    }

    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::Do(command) => command.walk(visit),
            Self::Check(check) => check.walk(visit),
            Self::Until { command, check, .. } => (command, &mut **check).walk(visit),
        }
    }
}

impl Command {
    pub(crate) fn targets_mut(&mut self, visit: &mut dyn FnMut(&mut Target)) {
        self.walk(&mut Visit::Targets(visit));
    }
}

impl Check {
    pub(crate) fn targets_mut(&mut self, visit: &mut dyn FnMut(&mut Target)) {
        self.walk(&mut Visit::Targets(visit));
    }
}

trait Walk {
    fn walk(&mut self, visit: &mut Visit<'_>);
}

impl<T: Walk> Walk for Option<T> {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        self.iter_mut().for_each(|item| item.walk(visit));
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        self.iter_mut().for_each(|item| item.walk(visit));
    }
}

impl<A: Walk, B: Walk> Walk for (&mut A, &mut B) {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        self.0.walk(visit);
        self.1.walk(visit);
    }
}

impl Walk for Text {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        if let Visit::Texts(visit) = visit {
            visit(self);
        }
    }
}

impl Walk for Target {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        if let Visit::Targets(visit) = visit {
            return visit(self);
        }
        self.phrase.walk(visit);
        for description in &mut self.readings {
            if let Some(Handle::Css(text) | Handle::XPath(text) | Handle::TestId(text)) = &mut description.handle {
                text.walk(visit);
            }
            (&mut description.name, &mut description.relations).walk(visit);
        }
    }
}

impl Walk for Relation {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        self.anchor.walk(visit);
    }
}

impl Walk for Mask {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::Pattern(text) => text.walk(visit),
            Self::Element(target) => target.walk(visit),
        }
    }
}

impl Walk for Source {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::Element(target) => target.walk(visit),
            Self::Attribute(target, name) | Self::Css(target, name) => (target, name).walk(visit),
            Self::Cookie(text) | Self::Value(text) | Self::File(text) => text.walk(visit),
            Self::NumberAfter(text, source) | Self::WordAfter(text, source) | Self::Match(text, source) => {
                (text, &mut **source).walk(visit);
            }
            Self::Payload(payload, piece) => (payload, piece).walk(visit),
            Self::Figure(figure) => figure.walk(visit),
            Self::Screen | Self::Url | Self::Title | Self::Result | Self::Clipboard | Self::ExitCode => {}
        }
    }
}

impl Walk for Check {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match &mut self.claim {
            Claim::Shows { text, place, times, .. } => {
                (text, place).walk(visit);
                times.iter_mut().for_each(|times| times.number.walk(visit));
            }
            Claim::Exists(target) | Claim::Is(target, _) | Claim::Styled(target, _) | Claim::Sorted(target, _) => {
                target.walk(visit)
            }
            Claim::Compares(source, _, text) => (source, text).walk(visit),
            Claim::Count(target, quantity) => (target, &mut quantity.number).walk(visit),
            Claim::Sequence(target, items) => (target, items).walk(visit),
            Claim::Console { containing: text, .. } | Claim::Request { url: text, .. } | Claim::Download(text) => {
                text.walk(visit);
            }
            Claim::Cookie(text) | Claim::File(text) => text.walk(visit),
            Claim::Requests(route, quantity) => (&mut route.url, &mut quantity.number).walk(visit),
            Claim::Carries(payload, piece) => (payload, piece).walk(visit),
            Claim::Relates(sides, _) => sides.iter_mut().for_each(|side| side.walk(visit)),
            Claim::Stays(checks, _) => checks.walk(visit),
            Claim::Tabs(quantity) => quantity.number.walk(visit),
            Claim::Baseline { name, of, masks, .. } => (name, &mut (of, masks)).walk(visit),
            Claim::Budget { .. } | Claim::TabOpened | Claim::TabClosed | Claim::Exited | Claim::Cursor { .. } => {}
        }
    }
}

impl Walk for Command {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::GoTo(text)
            | Self::Type(text)
            | Self::Paste(text)
            | Self::Script(text)
            | Self::Native(_, text)
            | Self::SwitchTab(TabName::Titled(text))
            | Self::Device(DeviceState::Permission(text, _) | DeviceState::Clipboard(text))
            | Self::App(AppCommand::Deeplink(text)) => text.walk(visit),
            Self::Answer(_, text)
            | Self::NewTab(text)
            | Self::DeleteCookie(text)
            | Self::App(AppCommand::Launch(text)) => text.walk(visit),
            Self::Drag(target, DragEnd::On(end) | DragEnd::Before(end) | DragEnd::After(end)) => {
                (target, end).walk(visit);
            }
            Self::Click(target, _)
            | Self::Open(target)
            | Self::Close(target)
            | Self::Expand(target, _)
            | Self::LongPress(target, _)
            | Self::Hover(target)
            | Self::Clear(target)
            | Self::Tick(target, _)
            | Self::Toggle(target)
            | Self::Find(target)
            | Self::Drag(target, DragEnd::Edge(_) | DragEnd::By(..)) => target.walk(visit),
            Self::Submit(target) | Self::Scroll(target, ..) | Self::Swipe(target, _) | Self::Pinch(target, _) => {
                target.walk(visit);
            }
            Self::Fill(target, text) | Self::Set(target, text) | Self::Append(target, text) => {
                (target, text).walk(visit)
            }
            Self::Select { options, from } => (options, from).walk(visit),
            Self::Search(text, target) => (text, target).walk(visit),
            Self::LogIn { username: first, password: second } | Self::SetCookie(first, second) => {
                (first, second).walk(visit);
            }
            Self::Upload(files, target) => (files, target).walk(visit),
            Self::Save(source, _) => source.walk(visit),
            Self::Spawn(spawn) => {
                (&mut spawn.command, &mut spawn.folder).walk(visit);
                spawn.env.iter_mut().for_each(|(_, value)| value.walk(visit));
            }
            Self::Snapshot(snapshot) => snapshot.path.walk(visit),
            Self::Network(network) => network.walk(visit),
            Self::Clock(Clock::Set(moment)) => moment.walk(visit),
            Self::Back
            | Self::Forward
            | Self::Refresh
            | Self::Press(_)
            | Self::LogInWithProfile(_)
            | Self::CaptureSession(_)
            | Self::Captcha
            | Self::SwitchTab(_)
            | Self::CloseTab
            | Self::Sleep(_)
            | Self::Settle
            | Self::Clock(_)
            | Self::Hurry
            | Self::Hook(_)
            | Self::Device(_)
            | Self::App(_)
            | Self::Hardware(_)
            | Self::HideKeyboard
            | Self::Resize(..) => {}
        }
    }
}

impl Walk for Network {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::Stub(stub) => {
                stub.route.url.walk(visit);
                if let Fate::Reply(_, content) = &mut stub.fate {
                    content.walk(visit);
                }
            }
            Self::Unstub(route) => route.iter_mut().for_each(|route| route.url.walk(visit)),
            Self::Send(route, content) => (&mut route.url, content).walk(visit),
        }
    }
}

impl Walk for Content {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        self.headers.iter_mut().for_each(|(name, value)| (name, value).walk(visit));
        match &mut self.body {
            Some(Body::Json(text) | Body::Text(text) | Body::File(text)) => text.walk(visit),
            Some(Body::Form(fields)) => fields.iter_mut().for_each(|(name, value)| (name, value).walk(visit)),
            None => {}
        }
    }
}

impl Walk for Payload {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        match self {
            Self::Request(route) => route.url.walk(visit),
            Self::Download(name) => name.walk(visit),
            Self::Response => {}
        }
    }
}

impl Walk for Piece {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        if let Self::Field(name) | Self::Header(name) | Self::Items(Some(name)) = self {
            name.walk(visit);
        }
    }
}

impl Walk for Figure {
    fn walk(&mut self, visit: &mut Visit<'_>) {
        for operand in std::iter::once(&mut self.first).chain(self.rest.iter_mut().map(|(_, operand)| operand)) {
            match operand {
                Operand::Value(source) => source.walk(visit),
                Operand::Count(things) | Operand::Sum(things) => things.walk(visit),
            }
        }
    }
}
