//! Reads a flow file into a script, with the sub-flows and English hooks that it uses, and refuses one that is amiss.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flow_syntax::{Clause, Command, Flow, Header, Reading, Sentence, Span, Spanned, Step, Text};

use super::headers::{Headers, bindings, split_quoted};
use super::script::{Call, Item, Script};
use super::source::{FlowSource, SourceFile, has_extension, is_yaml};
use super::variant::MOST_TESTS;
use crate::event::{Failure, Location};
use crate::fault::{Fault, flow_fault, unknown};
use crate::files::{folder_of, real_path};
use crate::settings::{Scalar, Settings};
use crate::step::Services;

/// How many uses one flow may come to, at all depths together.
const MOST_CALLS: usize = 1000;
const DEEPEST_CALL: usize = 20;

impl Script {
    pub fn load(source: &FlowSource, services: &Services) -> Result<Arc<Self>, Box<Failure>> {
        Loader { services, chain: Vec::new(), calls: 0 }.script(source)
    }

    /// The hooks that the settings run around a flow, as a flow with no steps of its own.
    pub fn around(
        setup: &[Scalar],
        teardown: &[Scalar],
        settings: &Settings,
        services: &Services,
    ) -> Result<Arc<Self>, Box<Failure>> {
        let file = SourceFile { path: settings.document.path.clone(), text: settings.document.text.clone() };
        let mut loader = Loader { services, chain: Vec::new(), calls: 0 };
        let mut item = |name: &Scalar| loader.step(&file, hook_step(&file, name));
        let setup = setup.iter().map(&mut item).collect::<Result<_, _>>()?;
        let teardown = teardown.iter().map(|name| item(name).map(|item| vec![item])).collect::<Result<_, _>>()?;
        Ok(Arc::new(Self { file, headers: Headers::default(), setup, body: Vec::new(), teardown }))
    }

    fn whole_fault(&self) -> Option<Fault> {
        let headers = &self.headers;
        if self.body.is_empty() && (!headers.reusable || self.items().next().is_none()) {
            Some(
                flow_fault("the flow has no steps").help("write one on each line, such as: Verify \"Welcome\" appears"),
            )
        } else if headers.axes.count(headers.examples.len()) > MOST_TESTS {
            Some(flow_fault(format!("the flow's lists and rows come to more than {MOST_TESTS} tests")))
        } else if !headers.reusable && (headers.reuses_state || !headers.parameters.is_empty()) {
            Some(flow_fault("@params and @reuse-state are for sub-flows").help("add the line @reusable"))
        } else if headers.reusable
            && (headers.skip.is_some() || headers.expect_fail.is_some() || !headers.examples.is_empty())
        {
            Some(flow_fault("a sub-flow is not a test, so it has no @skip, @expect-fail or @examples"))
        } else if headers.reuses_state && self.family().iter().any(|script| !script.teardown.is_empty()) {
            Some(flow_fault("a sub-flow with @reuse-state can't have a @teardown, as other flows still use its state"))
        } else {
            None
        }
    }
}

struct Loader<'a> {
    services: &'a Services,
    /// The files being read, outermost first.
    chain: Vec<PathBuf>,
    calls: usize,
}

impl Loader<'_> {
    fn script(&mut self, source: &FlowSource) -> Result<Arc<Script>, Box<Failure>> {
        let file = source.read()?;
        let Flow { headers: lines, steps } = file.parse()?;
        self.chain.push(real_path(&file.path));
        let (mut headers, mut setup, mut teardown, mut uses) = (Headers::default(), Vec::new(), Vec::new(), Vec::new());
        for header in lines {
            match header.name.as_str() {
                "use" => uses.push(header),
                "setup" => setup.extend(self.block(&file, &header)?),
                "teardown" => teardown.push(self.block(&file, &header)?),
                _ => headers.add(&header, folder_of(&file.path)).map_err(|fault| file.failure(header.span, fault))?,
            }
        }
        let body = self.items(&file, Flow { headers: uses, steps })?;
        self.chain.pop();
        let script = Script { file, headers, setup, body, teardown };
        match script.whole_fault() {
            Some(fault) => Err(Failure::of_file(&script.file.path, fault).into()),
            None => Ok(Arc::new(script)),
        }
    }

    /// The steps in a header's value.
    fn block(&mut self, file: &SourceFile, header: &Header) -> Result<Vec<Item>, Box<Failure>> {
        if header.value.is_empty() {
            return Err(file.failure(header.span, flow_fault(format!("@{} needs a step", header.name))));
        }
        // With all before them blanked out, the steps keep their lines and spans.
        let whole = &file.text[header.span.start..header.span.end];
        let name = whole.find('@').map_or(0, |at| at + 1 + header.name.len());
        let start = header.span.end - whole.get(name..).unwrap_or_default().trim_start_matches([' ', '\t', ':']).len();
        let blank = file.text[..start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        let text: String = blank.chain(file.text[start..header.span.end].chars()).collect();
        let flow = flow_syntax::parse(&text).map_err(|error| file.failure(error.span, flow_fault(error.message)))?;
        match flow.headers.iter().find(|inner| inner.name != "use") {
            Some(inner) => Err(file.failure(
                inner.span,
                flow_fault(format!("@{} holds steps and @use, and no other header", header.name)),
            )),
            None => self.items(file, flow),
        }
    }

    /// Steps and `@use` lines, in the order that they are written.
    fn items(&mut self, file: &SourceFile, flow: Flow) -> Result<Vec<Item>, Box<Failure>> {
        let mut calls: Vec<Call> = Vec::new();
        for header in &flow.headers {
            let call = self.sub_flow(file, header)?;
            let is_same = |earlier: &&Call| {
                earlier.arguments == call.arguments
                    && real_path(&earlier.script.file.path) == real_path(&call.script.file.path)
            };
            if let Some(earlier) = calls.iter().find(is_same) {
                let fault = flow_fault(format!("{} is used twice in the same way", call.script.file.path.display()));
                return Err(file.failure(header.span, fault.note(format!("line {} uses it too", earlier.line))));
            }
            calls.push(call);
        }
        let mut items: Vec<_> = calls.into_iter().map(Item::Call).collect();
        for step in flow.steps {
            items.push(self.step(file, step)?);
        }
        items.sort_by_key(|item| match item {
            Item::Step(step) => step.line,
            Item::Call(call) => call.line,
        });
        Ok(items)
    }

    /// A step, or the call that it stands for if all that it does is run an English hook.
    fn step(&mut self, file: &SourceFile, step: Step) -> Result<Item, Box<Failure>> {
        let clauses = step.body.readings.iter().flatten().next().map(|reading| reading.clauses.as_slice());
        if let Some([Spanned { value: Clause::Do(Command::Hook(name)), .. }]) = clauses
            && let Some(text) = self.services.hooks.get(name).and_then(|hook| hook.english())
            && !step.optional
            && step.condition.is_none()
            && step.session.is_none()
        {
            let root = self.services.root.strip_prefix(".").unwrap_or(&self.services.root);
            let source = FlowSource::text(text).named(root.join(format!("<hook {name}>")));
            let script = self.callee(file, step.line, step.span, &source)?;
            return Ok(Item::Call(Call { line: step.line, span: step.span, script, arguments: Vec::new() }));
        }
        Ok(Item::Step(step.into()))
    }

    fn sub_flow(&mut self, file: &SourceFile, header: &Header) -> Result<Call, Box<Failure>> {
        let refuse = |fault| file.failure(header.span, fault);
        let value = header.value.as_str();
        let (name, rest) = split_quoted(value).unwrap_or_else(|| {
            let lower = value.to_ascii_lowercase();
            let with = lower.match_indices(" with ").map(|(at, _)| at).find(|&at| value[at..].contains(['=', ':']));
            value.split_at(with.unwrap_or(value.len()))
        });
        let after_with =
            rest.trim().split_once(char::is_whitespace).filter(|split| split.0.eq_ignore_ascii_case("with"));
        let given = bindings(after_with.map_or(rest, |split| split.1)).map_err(refuse)?;
        let has_ending = has_extension(Path::new(name), "flow") || is_yaml(Path::new(name));
        let path = file.path.with_file_name(if has_ending { name.to_owned() } else { format!("{name}.flow") });
        if !path.is_file() {
            return Err(refuse(flow_fault(format!("the sub-flow {} does not exist", path.display()))));
        }
        let script = self.callee(file, header.line, header.span, &FlowSource::file(&path))?;
        if !script.headers.reusable {
            let fault = flow_fault(format!("{} is not reusable", path.display()));
            return Err(refuse(fault.help("give it the line @reusable; it is then no longer run as a test itself")));
        }
        let parameters = &script.headers.parameters;
        if let Some((name, _)) = given.iter().find(|(name, _)| parameters.iter().all(|(known, _)| known != name)) {
            return Err(refuse(unknown("parameter", name, parameters.iter().map(|(name, _)| name))));
        }
        let argument = |(name, default): &(String, Option<Text>)| {
            let value =
                given.iter().find(|given| given.0 == *name).and_then(|given| given.1.as_ref()).or(default.as_ref());
            let missing = || {
                flow_fault(format!("the sub-flow needs a value for \"{name}\"")).help(format!("add: with {name}=\"…\""))
            };
            Ok((name.clone(), value.ok_or_else(missing)?.clone()))
        };
        let arguments = parameters.iter().map(argument).collect::<Result<_, Fault>>().map_err(refuse)?;
        Ok(Call { line: header.line, span: header.span, script, arguments })
    }

    fn callee(
        &mut self,
        file: &SourceFile,
        line: usize,
        span: Span,
        source: &FlowSource,
    ) -> Result<Arc<Script>, Box<Failure>> {
        self.calls += 1;
        let real = real_path(&source.path);
        let refusal = match self.chain.iter().position(|path| *path == real) {
            Some(at) if at + 1 == self.chain.len() => Some("a flow can't use itself".to_owned()),
            Some(at) => {
                let names = self.chain[at..]
                    .iter()
                    .chain([&real])
                    .map(|path| path.file_name().unwrap_or_default().to_string_lossy());
                Some(format!("these flows use each other: {}", names.collect::<Vec<_>>().join(" → ")))
            }
            None if self.chain.len() > DEEPEST_CALL => {
                Some(format!("sub-flows are nested more than {DEEPEST_CALL} deep"))
            }
            None => {
                (self.calls > MOST_CALLS).then(|| format!("the flow comes to more than {MOST_CALLS} uses of sub-flows"))
            }
        };
        if let Some(message) = refusal {
            return Err(file.failure(span, flow_fault(message)));
        }
        self.script(source).map_err(|mut failure| {
            failure.callers.insert(0, Location { path: file.path.clone(), line });
            failure
        })
    }
}

/// The step `Run ${hooks:Name}`, placed where the settings name the hook.
fn hook_step(file: &SourceFile, name: &Scalar) -> Step {
    let span = name.span();
    let reading = Reading {
        clauses: vec![Spanned { span, value: Clause::Do(Command::Hook(name.written.clone())) }],
        as_label: false,
    };
    let (text, line) =
        (reading.to_string(), 1 + file.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
    let body = Sentence { span, text: text.clone(), readings: Ok(vec![reading]) };
    Step { line, span, text, optional: false, session: None, condition: None, body }
}
