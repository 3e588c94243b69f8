//! Logging in, with given credentials or a stored profile.

use super::one;
use crate::Command;
use crate::read::{form, value};
use crate::words::{Rules, pattern};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    ("<log-in> [[to] (<app>|the site)] [with|using] [<following>|the] [credentials|details] : {p}", |m| {
        one(form::credentials(m.get('p')?)?)
    }),
    (
        "<log-in> [[to] the [_] (app|application|site|website|page)] \
         (as [[the] user]|(with|using) [the] k=[username|user name|user|email [address]|login]) [:] u=_ [,] \
         (with|and|using|,|/) [the] ((password|pass) [:] p=_|p=\")|\
         <log-in> (as|with|using) u=_ / p=_",
        |m| one(Command::LogIn { username: value::value(m.get('u')?)?, password: value::value(m.get('p')?)? }),
    ),
    (
        "<log-in> [to _|to the (app|application|site)] [(with|using) [the|my] [stored|saved] (credential|credentials)]",
        |_| one(Command::LogInWithProfile(None)),
    ),
    (
        "(<log-in> (with|using)|use|inject) [the] p=_ (credentials|credential|profile)|\
         (@inject|@inject:|<log-in> as) p=_",
        |m| {
            let profile = m.get('p').filter(|profile| !profile.is(pattern!("<vague>|my|bad|new")))?;
            one(Command::LogInWithProfile(Some(profile.literal().plain().into())))
        },
    ),
    ("(@debug_wait|@debug_wait:) [n=_]", |m| {
        one(Command::CaptureSession(m.get('n').map_or("captured".into(), |name| name.literal().plain().into())))
    }),
    (
        "(<click>|check|tick|solve|pass|complete) [on] [the] (captcha|recaptcha|hcaptcha|turnstile) [checkbox|box]",
        |_| one(Command::Captcha),
    ),
]);
