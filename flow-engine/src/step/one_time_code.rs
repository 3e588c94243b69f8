//! The second step of a login: makes a profile's one-time code, and enters it where a page asks for one.

use std::time::{Duration, SystemTime};

use super::login::{Guard, is_open_field};
use super::profile::required;
use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::check::Checker;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::screen::{Element, Role, Screen};
use crate::settings::Profile;

const PERIOD: u64 = 30;

/// A code with less time than this left could expire on its way.
const MARGIN: u64 = 2;

/// What tells a second factor from a discount code or a postal code.
const SECOND_FACTOR: [&str; 14] = [
    "otp",
    "2fa",
    "mfa",
    "one-time",
    "one time",
    "two-factor",
    "two factor",
    "two-step",
    "2-step",
    "authenticat",
    "verification code",
    "security code",
    "digit code",
    "passcode",
];

/// A profile's fixed code, or else its code by RFC 6238.
pub(super) async fn code_of(name: &str, profile: &Profile) -> Result<String, Fault> {
    if profile.fixed_otp.is_some() {
        return required(name, "fixed_otp", profile.fixed_otp.as_ref()).map(str::to_owned);
    }
    let secret = required(name, "totp_secret", profile.totp_secret.as_ref())?;
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let left = PERIOD - now() % PERIOD;
    if left <= MARGIN {
        tokio::time::sleep(Duration::from_secs(left)).await;
    }
    totp(secret, now()).ok_or_else(|| flow_fault(format!("the totp_secret of the profile \"{name}\" is not base32")))
}

fn totp(secret: &str, time: u64) -> Option<String> {
    let secret = totp_rs::Secret::try_from_base32(secret.replace([' ', '-', '='], "").to_uppercase()).ok()?;
    // Many sites issue secrets of 80 bits, which the RFC would refuse.
    Some(totp_rs::Builder::new().with_secret(secret).build_noncompliant().generate(time).to_string())
}

impl Turn<'_> {
    /// Follows a sent login form to its end: through a one-time code, if one is asked for.
    pub async fn finish_login(&mut self, name: &str, profile: &Profile, guard: Guard<'_>) -> Result<(), Fault> {
        if !self.asks_for_code().await? {
            self.confirm_login(None).await?;
            if !self.asks_for_code().await? {
                return Ok(());
            }
        }
        if !profile.has_one_time_code() {
            self.outcome.log.push("The page asks for a one-time code, which is left to the next steps".to_owned());
            return Ok(());
        }
        let code = code_of(name, profile).await?;
        self.setup.secrets.remember(&code);
        let in_boxes = code_fields(&self.seat.screen).len() > 1;
        let pieces = if in_boxes { code.chars().map(String::from).collect() } else { vec![code] };
        for (index, piece) in pieces.iter().enumerate() {
            let fill = |checker: Checker| {
                guard(checker.resolver.screen)?;
                let field = code_fields(checker.resolver.screen).get(index).copied();
                let field = field.ok_or_else(|| Fault::new(FailureKind::Target, "the code does not fit its fields"))?;
                Move::with(field, Action::Fill(field.id, piece.clone()))
            };
            self.seat.recent.field = Some(self.act(Calm::ButTimers, None, fill).await?.node);
        }
        // Some forms send themselves on the last digit.
        if self.asks_for_code().await? {
            self.send_login_form().await?;
        }
        let mut deadline = self.deadline();
        while self.asks_for_code().await? {
            if self.gives_up(&deadline) {
                return Err(Fault::new(
                    FailureKind::Check,
                    "the login did not work: the page still asks for a one-time code",
                ));
            }
            self.seat.await_change(&mut deadline, None).await?;
        }
        self.confirm_login(None).await
    }

    async fn asks_for_code(&mut self) -> Result<bool, Fault> {
        Ok(!code_fields(&self.seat.settled_screen(&mut Deadline::for_input()).await?).is_empty())
    }
}

/// The one field, or the row of boxes, of a screen that asks for a second factor and for nothing else.
fn code_fields(screen: &Screen) -> Vec<Element<'_>> {
    let fields: Vec<_> =
        screen.tree.iter().filter(|field| is_open_field(field) && field.role != Role::SearchField).collect();
    let Some(&first) = fields.first() else { return fields };
    let names =
        [&first.names.label, &first.names.placeholder, &first.names.hints].map(|name| name.to_lowercase()).join(" ");
    let speaks_of_it = |text: &str| {
        SECOND_FACTOR.iter().any(|words| {
            text.match_indices(words).any(|(at, _)| {
                // "totp" counts, and "footprint" doesn't.
                !text[..at].trim_end_matches('t').ends_with(char::is_alphabetic)
            })
        })
    };
    let page_speaks_of_it = || screen.tree.root().is_some_and(|root| speaks_of_it(&root.content().to_lowercase()));
    let asks = match fields.len() {
        1 => {
            speaks_of_it(&names)
                || (names.split(|c: char| !c.is_alphabetic()).any(|word| word == "code") && page_speaks_of_it())
        }
        4..=8 => {
            fields.iter().all(|field| field.bounds.is_level_with(&first.bounds))
                && (speaks_of_it(&names) || page_speaks_of_it())
        }
        _ => false,
    };
    if asks { fields } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::totp;

    #[test]
    fn codes_are_those_of_rfc_6238() {
        let secret = "gezd gnbv gy3t qojq-GEZDGNBVGY3TQOJQ==";
        assert_eq!(totp(secret, 59).unwrap(), "287082");
        assert_eq!(totp(secret, 1_111_111_109).unwrap(), "081804");
        assert_eq!(totp("not base 32!", 59), None);
    }
}
