//! The frame around a step's sentence: Gherkin keywords, the session, and the condition.

use super::{check, diagnosis, rival, sentence, value};
use crate::line::Line;
use crate::words::{Context, Kind, Story, Token, Words, pattern};
use crate::{
    Check, Claim, Clause, Command, Platform, Reading, Sentence, SessionName, Span, Spanned, Step, Target, limits,
};

pub(crate) fn step(source: &str, head: &Line<'_>, span: Span, tokens: &[Token<'_>], story: Story) -> Step {
    let context = Context::new(story, tokens.len());
    let mut words = Words { tokens, context: &context };
    let mut session = SessionName::default();
    let too_long = tokens.split(|token| token.key == "↵").any(|line| line.len() > limits::LINE_WORDS);
    let (condition, body) = if too_long || words.is_empty() {
        let span = if words.is_empty() { span } else { words.span() };
        (
            None,
            Sentence { span, text: source[span.start..span.end].into(), readings: Err(diagnosis::size(words, span)) },
        )
    } else {
        let arrival = words.read(pattern!("given [that] (i'm|<actor> (am|is|are)) [already] o=(on|at) {p}"), |m| {
            let (on, page) = (&m.get('o')?.tokens[0], m.get('p')?.trim(pattern!(".")));
            let is_address = value::address(page).is_some() || page.is(pattern!("the (homepage|home page)"));
            let going = page.between(&["go", "to"], &[]);
            if page.is(pattern!("the ^ % (page|screen)")) && !is_address {
                let comma = Token::new(Kind::Mark, ",", "", on.span);
                return Some([page.between(&["unless"], &["is", "visible"]), vec![comma], going].concat());
            }
            (is_address || page.is(pattern!("the % tab"))).then_some(going)
        });
        let arrival = arrival.or_else(|| super::network::given(words)).or_else(|| super::timing::given(words));
        // "Given" sets the scene, where "Then" would check it.
        words = arrival.as_ref().map_or(words, |tokens| words.with(tokens));
        words = words.skip(pattern!("(given|when|then|and|but) [that] [,|:]"));
        if !words.iter().any(|token| token.key == "↵") {
            words = words.trim(pattern!(".|;|,"));
        }
        let echo = story.last_check.and_then(|check| echo(&source[check.start..check.end], words));
        let tokens = take_session(echo.as_ref().map_or(words, |tokens| words.with(tokens)), &mut session);
        let words = words.with(&tokens);
        if let Some(platform) = session.platform {
            context.story.set(Story { in_terminal: platform == Platform::Terminal, ..story });
        }
        Frame { source, story: context.story.get() }.read(words)
    };
    Step {
        line: head.number,
        span,
        text: source[span.start..span.end].into(),
        optional: head.optional,
        session: (session != SessionName::default()).then_some(session),
        condition,
        body,
    }
}

/// After `Tea is listed`, the step `Milk is not` says that Milk is not listed.
fn echo<'a>(earlier: &'a str, words: Words<'a>) -> Option<Vec<Token<'a>>> {
    words
        .is(pattern!("% (is not|are not|isn't|aren't|should not [be]|shouldn't [be]|(is|are|should be) too)"))
        .then_some(())?;
    let mut earlier = Line::parse(earlier, 1, 0).tokens;
    earlier.iter_mut().for_each(|token| token.span = words.end().span());
    check::with_predicate(&earlier, words)
}

fn take_session<'a>(mut words: Words<'a>, session: &mut SessionName) -> Vec<Token<'a>> {
    let platform = |name: Words<'_>| name[0].key.parse().ok();
    let prefix = pattern!(
        "as (~ (user|actor) a=\"|a=(_ [!(,|:|in|on) _])) [(in|on) [the] p=(terminal|browser|web|android|ios) [app]] (,|:) {r}|\
         (in|on) [the] p=(terminal|browser|web|android|ios) [app] (,|:) {r}"
    );
    while let Some(rest) = words.read(prefix, |m| {
        match m.get('a') {
            Some(actor) if actor.starts(pattern!("<the> _|soon|before|usual|expected")) => return None,
            Some(actor) => session.actor = Some(actor.literal().plain().into()),
            None => {}
        }
        session.platform = m.get('p').map_or(session.platform, platform);
        m.get('r')
    }) {
        words = rest;
    }
    if words.starts(pattern!("<run>"))
        || words.find(pattern!("(in|into) the (terminal|browser) [*] (in|into) the (terminal|browser)")).is_some()
    {
        return words.to_vec();
    }
    let suffix = words.read(pattern!("{r} (in|into) the ~ p=(terminal|browser) [z=(<seam> *)]"), |m| {
        session.platform = platform(m.get('p')?);
        Some([m.get('r')?.tokens, m.get('z').map_or(&[], |rest| rest.tokens)].concat())
    });
    suffix.unwrap_or_else(|| words.to_vec())
}

/// Reads each sentence of a step with effort and complaints of its own.
struct Frame<'s> {
    source: &'s str,
    story: Story,
}

impl Frame<'_> {
    fn read(&self, words: Words<'_>) -> (Option<Sentence>, Sentence) {
        let conditional = self.leading_condition(words).or_else(|| self.trailing_condition(words));
        conditional.map_or_else(|| (None, self.sentence(words, rival::readings)), |(test, body)| (Some(test), body))
    }

    /// Splits where both sides are understood, or else at the first comma.
    fn leading_condition(&self, words: Words<'_>) -> Option<(Sentence, Sentence)> {
        const COMMAS_TRIED: usize = 4;
        let mut splits = Vec::new();
        words.read(pattern!("(if|in case|u=unless) {c} (, [then]|then) {b}"), |m| {
            let (test, body) = (self.condition(m.get('c')?, m.has('u')), self.sentence(m.get('b')?, rival::readings));
            let understood = test.readings.is_ok() && body.readings.is_ok();
            splits.insert(if understood { 0 } else { splits.len() }, (test, body));
            (understood || splits.len() == COMMAS_TRIED).then_some(())
        });
        splits.into_iter().next().filter(|(test, _)| test.readings.is_ok() || !words.starts(pattern!("unless")))
    }

    /// `Close the banner if it appears`
    fn trailing_condition(&self, words: Words<'_>) -> Option<(Sentence, Sentence)> {
        let at = words.find(pattern!("[,] [only] (if|unless) _"))?;
        let (body, rest) = (words.part(..at), words.part(at..));
        if body.is_empty() || body.before(pattern!("<verify>|<seam>|see")).is_some() || body.starts(pattern!("if")) {
            return None;
        }
        let body = self.sentence(body, rival::readings);
        // After several clauses, it is unclear how many of them the condition governs.
        let [Spanned { value: Clause::Do(command), .. }] = &body.readings.as_ref().ok()?[0].clauses[..] else {
            return None;
        };
        let test = rest.after(pattern!("[,] [only] (if|unless)"))?;
        let unless = rest.starts(pattern!("[,] unless"));
        let about_target =
            pattern!("[it's|(it|one) is|there is] (<visible>|any|one)|(it|one) (appears|exists|shows [up]|pops up)");
        let test = if test.is(about_target) && !unless {
            let check = check::holds(Claim::Exists(acted_on(command)?.clone()));
            self.sentence(test, |words| Some(vec![only_checks(vec![check], words.span())]))
        } else if test.starts(pattern!("it|it's|its")) {
            return None;
        } else {
            self.condition(test, unless)
        };
        test.readings.is_ok().then_some((test, body))
    }

    fn condition(&self, words: Words<'_>, unless: bool) -> Sentence {
        self.sentence(words, |words| {
            let mut checks = sentence::checks(words)?;
            if unless {
                let [check] = &mut checks[..] else { return None };
                check.negated ^= true;
                if check.is_prose() {
                    return None;
                }
            }
            Some(vec![only_checks(checks, words.span())])
        })
    }

    fn sentence(&self, words: Words<'_>, read: impl FnOnce(Words<'_>) -> Option<Vec<Reading>>) -> Sentence {
        let context = Context::new(self.story, words.len());
        let words = Words { tokens: words.tokens, context: &context };
        let readings = read(words).filter(|_| !context.is_spent()).ok_or_else(|| diagnosis::explain(words));
        let span = words.span();
        Sentence { span, text: self.source[span.start..span.end].into(), readings }
    }
}

fn only_checks(checks: Vec<Check>, span: Span) -> Reading {
    let clauses = checks.into_iter().map(|check| Spanned { span, value: Clause::Check(check) });
    Reading { clauses: clauses.collect(), as_label: false }
}

fn acted_on(command: &Command) -> Option<&Target> {
    match command {
        Command::Click(target, _)
        | Command::Close(target)
        | Command::Open(target)
        | Command::Tick(target, _)
        | Command::Fill(target, _)
        | Command::Set(target, _) => Some(target),
        _ => None,
    }
}
