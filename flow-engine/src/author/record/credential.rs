//! Tells from the field or the prompt that took a value whether that is a credential.

use super::trace::{Entry, Gesture};
use crate::author::stand_ins::Credential;
use crate::inspect::holds_a_secret;
use crate::resolve::Want;
use crate::secret::names_a_secret;

impl Credential {
    /// What sort of credential a gesture typed, if any.
    pub(super) fn of(entry: &Entry) -> Option<Self> {
        if entry.answers_secretly() {
            return Some(Self::Password);
        }
        let (Gesture::Fill(typing), Some(field)) = (&entry.gesture, entry.element()) else { return None };
        let names = &field.names;
        // A field with no label is known by the words that find it.
        let words = entry.words(Want::Fill).and_then(|words| words.readings[0].name.clone());
        let shown =
            format!("{} {} {}", names.label, names.placeholder, words.unwrap_or_default().plain()).to_lowercase();
        let all = format!("{shown} {} {} {}", names.hints, names.test_id, names.tag).to_lowercase();
        let all = format!(" {} ", all.split(|c: char| !c.is_alphanumeric()).collect::<Vec<_>>().join(" "));
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| all.contains(&format!(" {phrase} ")));
        let text = typing.text();
        let is_digits = (4..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_other_code =
            says(&["zip", "postal", "post", "promo", "discount", "coupon", "area", "country", "product"]);
        let is_code = says(&["otp", "totp", "2fa", "mfa", "one time", "verification code", "authenticator"])
            || is_digits && (typing.is_spread || says(&["code", "digit"]) && !is_other_code);
        match () {
            () if says(&["card number", "cardnumber", "cc number", "cvc", "cvv", "iban"]) => Some(Self::Card),
            () if is_code => Some(Self::Code),
            () if says(&["token", "api key", "apikey", "secret", "access key"]) => Some(Self::Token),
            () if holds_a_secret(field) || names_a_secret(&shown) => Some(Self::Password),
            () if says(&["email", "e mail"]) && text.contains('@') => Some(Self::Email),
            () if says(&["username", "user name", "login", "user id"]) && !says(&["search"]) => Some(Self::Username),
            () => None,
        }
    }
}
