//! A step may spell out a password. Its entry has `${secret1}` there, and takes the value from the step on each run.

use crate::secret::Secrets;

/// The variable that stands for the secret at this index.
pub(crate) fn secret_name(index: usize) -> String {
    format!("secret{}", index + 1)
}

fn placeholder(index: usize) -> String {
    format!("${{{}}}", secret_name(index))
}

/// The text with a placeholder for each secret. `hidden` has their values, and gains those that are new.
pub(crate) fn conceal(text: &str, secrets: &Secrets, hidden: &mut Vec<String>) -> String {
    let (mut concealed, mut end) = (String::new(), 0);
    for range in secrets.find(text) {
        let value = &text[range.clone()];
        let index = hidden.iter().position(|known| known == value).unwrap_or_else(|| {
            hidden.push(value.to_owned());
            hidden.len() - 1
        });
        concealed = concealed + &text[end..range.start] + &placeholder(index);
        end = range.end;
    }
    concealed + &text[end..]
}

pub(super) fn reveal(template: &str, hidden: &[String]) -> String {
    hidden.iter().enumerate().fold(template.to_owned(), |text, (index, value)| text.replace(&placeholder(index), value))
}

/// The values of a template's placeholders, if it fits the text. Each is one word, or what stands in quotes.
pub(super) fn bind(template: &str, text: &str) -> Option<Vec<String>> {
    let mut hidden = Vec::new();
    loop {
        let (filled, next) = (reveal(template, &hidden), placeholder(hidden.len()));
        let Some((before, after)) = filled.split_once(&next).filter(|_| filled != text) else {
            return (filled == text).then_some(hidden);
        };
        let rest = text.strip_prefix(before)?;
        let end = match after.split("${secret").next().unwrap_or_default() {
            all if all == after => rest.strip_suffix(after)?.len(),
            until => rest.find(until)?,
        };
        let (value, quote) = (&rest[..end], before.chars().next_back().filter(|mark| "\"'`".contains(*mark)));
        if value.is_empty() || quote.map_or(value.contains(char::is_whitespace), |quote| value.contains(quote)) {
            return None;
        }
        hidden.push(value.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_gives_back_the_secrets_of_its_step_and_fits_no_longer_one() {
        let secrets = Secrets::default();
        ["k3y-one", "two words 2"].iter().for_each(|secret| secrets.remember(secret));
        let step = "Enrol with k3y-one and \"two words 2\", then repeat k3y-one";
        let mut hidden = Vec::new();
        let template = conceal(step, &secrets, &mut hidden);
        assert_eq!(template, "Enrol with ${secret1} and \"${secret2}\", then repeat ${secret1}");
        assert_eq!(bind(&template, step), Some(hidden));
        assert_eq!(bind("Enrol with ${secret1}", "Enrol with k3y-one and leave"), None);
        assert_eq!(bind(&template, "Enrol with a and \"b\", then repeat c"), None);
    }
}
