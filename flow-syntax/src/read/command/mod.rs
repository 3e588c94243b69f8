//! Commands: a verb with its values and targets.

mod choice;
mod data;
mod device;
mod input;
mod keyboard;
mod login;
mod means;
mod navigation;
mod pointer;
mod terminal;

use super::check::{Lead, coordinated};
use super::{paraphrase, sentence, target, value};
use crate::words::{Match, Rules, Words, pattern};
use crate::{Clause, Command, Noun, Patience, RelationKind, Target, limits};

/// Tried in this order, so that fixed phrases such as `Open the app` win over `Open` with a target.
static RULES: [&Rules<Vec<Command>>; 9] = [
    &terminal::RULES,
    &data::RULES,
    &device::RULES,
    &navigation::RULES,
    &login::RULES,
    &keyboard::RULES,
    &input::RULES,
    &choice::RULES,
    &pointer::RULES,
];

pub(super) fn read(words: Words<'_>) -> Option<Vec<Clause>> {
    let spoken = words.after(pattern!("<actor> [<adverb>|just] [have|has|will|should|can] | i've"));
    let words = spoken.filter(|rest| !rest.is_empty() && !words.starts(pattern!("i have (a|the)"))).unwrap_or(words);
    let mut tokens = words.to_vec();
    let verb = tokens.first_mut()?;
    if let Some(stem) = stem(words, spoken.is_some()) {
        verb.key = stem.into();
    }
    let words = words.with(&tokens);
    paraphrase::COMMANDS.read(words, || as_written(words), |plainer| sentence::clauses(words.with(&plainer)))
}

fn as_written(words: Words<'_>) -> Option<Vec<Clause>> {
    // `Search results contain …` is a claim, whether or not it was understood as one.
    if !words.starts(pattern!("<plain-verb>|<set>|<run>|replace|_ (for|the|\")"))
        && words.find(pattern!("<finite>|contain|show _")).is_some()
        && words.find(pattern!("until|that|which")).is_none()
        && !value::has_lines(words)
    {
        return None;
    }
    until(words).or_else(|| Some(repeated(words)?.into_iter().map(Clause::Do).collect()))
}

/// `clicks` and `I clicked` are `click`.
fn stem(words: Words<'_>, has_actor: bool) -> Option<String> {
    let verb = &words[0];
    let past = if has_actor {
        &[("ed", ""), ("d", ""), ("pped", "p"), ("gged", "g"), ("tted", "t"), ("went", "go"), ("chose", "choose")][..]
    } else {
        &[]
    };
    let stems = [("s", ""), ("es", "")]
        .iter()
        .chain(past)
        .filter_map(|(ending, new)| Some(verb.key.strip_suffix(ending)?.to_owned() + new));
    let is_verb = |stem: &String| words.with(&[verb.implied(stem)]).is(pattern!("<command-verb>"));
    if words.part(..1).is(pattern!("<command-verb>")) { None } else { stems.into_iter().find(is_verb) }
}

/// `tapping` is `tap`.
fn stem_of_gerund(words: Words<'_>) -> Option<String> {
    let stem = words[0].key.strip_suffix("ing")?;
    let undoubled = stem.char_indices().last().map_or(stem, |(at, _)| &stem[..at]);
    let is_verb = |stem: &String| words.with(&[words[0].implied(stem)]).is(pattern!("<command-verb>"));
    [stem.to_owned(), format!("{stem}e"), undoubled.to_owned()].into_iter().find(is_verb)
}

fn until(words: Words<'_>) -> Option<Vec<Clause>> {
    let wording = pattern!(
        "[keep|repeatedly] {c} [repeatedly] [[,] [up to|at most] n=(# times|twice) [,]] ~ (until|till) {k} [[,] \
         (up to|at most) n=(# times)]"
    );
    words.read(wording, |m| {
        let action = m.get('c').filter(|action| !action.starts(pattern!("wait")))?;
        let mut tokens = action.to_vec();
        if let Some(stem) = stem_of_gerund(action).filter(|_| words.starts(pattern!("keep"))) {
            tokens[0].key = stem.into();
        }
        let [command] = plain(words.with(&tokens))?.try_into().ok()?;
        let [check] = sentence::checks_under(m.get('k')?, Lead::Stated(Patience::Step))?.try_into().ok()?;
        Some(vec![Clause::Until { command, check: Box::new(check), limit: m.maybe('n', value::times)? }])
    })
}

fn repeated(words: Words<'_>) -> Option<Vec<Command>> {
    let words = words.trim(pattern!(
        "~ (again|too|as well|once more|one more time|please|without (pressing|hitting) enter|\
         without (entering|filling|typing|changing|choosing|selecting) *|when (asked|prompted) [to confirm]|when it asks [*]|instead)"
    ));
    let words = words
        .before(pattern!("to ~ <verb> [%]"))
        .filter(|rest| rest.before(pattern!("once|twice|# times")).is_some())
        .unwrap_or(words);
    let counted = words.read(pattern!("{c} n=(~ (once|twice|thrice)|# [more] ~ (times|time))"), |m| {
        let (commands, times) = (plain(m.get('c')?)?, value::times(m.get('n')?)? as usize);
        if !(1..=limits::REPEATS).contains(&(times * commands.len())) {
            return m.get('n')?.refuse("is no usable number of repeats", "Press Tab 3 times");
        }
        Some(std::iter::repeat_n(commands, times).flatten().collect())
    });
    counted.or_else(|| plain(words))
}

fn plain(words: Words<'_>) -> Option<Vec<Command>> {
    let by_rules = |words| RULES.iter().find_map(|rules| rules.read(words));
    let by_aim = || means::with_control(words).or_else(|| means::by_use(words));
    let is_fixed = words.find(pattern!("browser|browser's|the [_] (alert|prompt) with")).is_some();
    means::by_means(words)
        .or_else(|| if is_fixed { None } else { by_aim() })
        .or_else(|| means::without_purpose(words).and_then(by_rules))
        .or_else(|| by_rules(words))
}

fn one(command: Command) -> Option<Vec<Command>> {
    Some(vec![command])
}

/// The target of an action. A verb such as "is" shows that the words are a claim instead.
fn object(words: Words<'_>) -> Option<Target> {
    let is_claim = words
        .part(1..)
        .find(pattern!("<finite>"))
        .is_some_and(|at| !words.part(at..).starts(pattern!("that|which|_ _ (is|equals)")));
    // A label may hold such a verb too: `the Name contains box`.
    let is_label = words.is(pattern!("[the] ^ _ [_] (contains|equals|is|has|matches|(starts|ends) with) [[_] (box|field|input|dropdown|checkbox|switch|option|filter)]"));
    let relative = is_label || words.find(pattern!("that|which|where|whose")).is_some();
    if let Some(name) = words.before(pattern!("~ there")).filter(|name| !name.is_empty()) {
        let mut found = object(name)?;
        target::Place::by(RelationKind::In, target::it(words)).prefer(&mut found);
        return Some(found);
    }
    // In `the first report, Open tickets`, the name says which.
    if let Some(name) = words
        .read(pattern!("~ the {k} , {n}"), |m| m.get('n').filter(|name| name.has_capital() || name.quoted().is_some()))
        && words.find(pattern!("and|with|containing|<saying>|<called>")).is_none()
        && words.iter().filter(|word| word.key == ",").count() == 1
        && (words.starts(pattern!("the (first|second|third|last|top)"))
            || words.part(..words.len() - name.len()).iter().any(|word| word.text.starts_with('#')))
    {
        return target::target(name);
    }
    let found = pointed_at(words).filter(|_| !is_claim || relative)?;
    // An action is on one thing, so `notifications` is its label.
    let is_label = target::is_plural(words) && words.len() == 1;
    if is_label { target::label(words) } else { Some(found) }
}

/// A target, and after its own readings those that only an action may take.
fn pointed_at(words: Words<'_>) -> Option<Target> {
    let mut found = target::target(words)?;
    let plainer = paraphrase::TARGETS.read(words, || None, |plainer| target::target(words.with(&plainer)));
    // `Ann's name` is shown as Ann, and `the 15th` as 15.
    let head = target::head_words(words);
    let name = target::possessive(head)
        .filter(|(_, part)| head.has_capital() && part.is(pattern!("~ (name|title|link)")))
        .map(|(owner, _)| owner);
    let day = || {
        let [day] = head.after(pattern!("the"))?.tokens else { return None };
        let digits = day.text.trim_end_matches(char::is_alphabetic);
        (day.is_amount() && day.text.len() == digits.len() + 2).then(|| vec![day.implied(digits)])
    };
    let shown = name.or_else(day).and_then(|name| target::target(words.with(&[&name, &words[head.len()..]].concat())));
    found.readings.extend(plainer.into_iter().chain(shown).flat_map(|other| other.readings.into_iter().take(2)));
    Some(found)
}

/// The part `t` as the target of an action.
fn it(m: &Match<'_>) -> Option<Target> {
    object(m.get('t')?)
}

/// Each target of `the Name and Email fields`.
fn each(m: &Match<'_>) -> Option<Vec<Target>> {
    let words = m.get('t')?.skip(pattern!("~ both"));
    let is_pair = words.len() < m.get('t')?.len();
    if let Some(items) = target::several(words) {
        return Some(items);
    }
    let owners = words.read(
        pattern!("k=(c=([the] (checkboxes|boxes|rows|switches|toggles)) (for|of|in|on|next to|beside)) {n}"),
        |m| {
            if let Some(rows) = target::several(m.get('n')?) {
                let in_row = |row| {
                    let mut control = object(m.get('c')?)?;
                    target::Place::by(RelationKind::In, row).narrow(&mut control);
                    Some(control)
                };
                return rows.into_iter().map(in_row).collect();
            }
            value::names(m.get('n')?)?
                .iter()
                .map(|name| object(words.with(&[m.get('k')?.tokens, name.tokens].concat())))
                .collect()
        },
    );
    let names = || {
        value::names(words)
            .filter(|_| words.has_capital() && (is_pair || words.story().is_rival))?
            .into_iter()
            .map(object)
            .collect()
    };
    if let Some(targets) = owners.or_else(names) {
        return Some(targets);
    }
    if is_pair && !words.has_quote() {
        return None;
    }
    let several = coordinated(words, false, false)
        .filter(|_| target::is_plural(words) || words.has_quote() && m.words.find(pattern!("both")).is_some())
        .unwrap_or_else(|| vec![words.to_vec()]);
    several.iter().map(|tokens| object(words.with(tokens))).collect()
}

/// To tick a row is to tick its checkbox, and `the confirmation box` may be the one control in a dialog.
fn control_in(mut holder: Target, noun: Noun, words: Words<'_>) -> Target {
    let is_box = words.before(pattern!("(confirmation|confirm) box")).is_some();
    let is_record = matches!(target::noun(&holder), Some(Noun::Row | Noun::Item | Noun::Card));
    if is_box || is_record && noun == Noun::Checkbox && holder.readings[0].name.is_none() {
        let mut control = target::of_kind(noun, words);
        target::Place::by(RelationKind::In, holder.clone()).narrow(&mut control);
        holder.readings.sort_by_key(|reading| is_box && reading.noun != Some(Noun::Box));
        let at = usize::from(is_box);
        holder.readings.splice(at..at, control.readings);
    }
    holder
}

/// The part `t`, where there is one and it isn't just the page.
fn pane(m: &Match<'_>) -> Option<Option<Target>> {
    if m.get('t').is_some_and(|words| words.is(pattern!("<screen>"))) { Some(None) } else { m.maybe('t', object) }
}

/// Each stop of a menu path: `File > Export > PDF`.
fn path(words: Words<'_>) -> Option<Vec<Target>> {
    let stops = words.split(pattern!("<path-step>"));
    let is_path = stops.len() > 1 && stops.iter().all(|stop| !stop.is_empty());
    is_path.then(|| stops.into_iter().map(object).collect())?
}
