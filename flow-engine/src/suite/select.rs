//! Turns the files that were found into the tests to run: by suite, tag, name, last failure and shard.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::discover::{DEFAULT_FOLDER, discover};
use crate::engine::Engine;
use crate::event::Failure;
use crate::fault::{flow_fault, unknown};
use crate::files::real_path;
use crate::history::{HOPELESS_RUNS, History};
use crate::options::Options;
use crate::run::{Case, FlowSource, Script, plain_tag};
use crate::settings::Settings;
use crate::settings::config::Suite;

/// Tests that run one after another: those of an ordered suite, or else just one.
#[derive(Clone)]
pub(crate) struct Lane {
    /// Names the test of `cargo test` that it is.
    #[cfg_attr(not(feature = "harness"), expect(dead_code))]
    pub name: String,
    pub cases: Vec<Case>,
    /// How long it took when it last ran; `None` if some of it never has.
    pub expected: Option<Duration>,
}

/// What was selected, and what was wrong with the selection.
#[derive(Default)]
pub(crate) struct Selection {
    pub lanes: Vec<Lane>,
    pub errors: Vec<String>,
}

/// A suite that a flow runs as part of.
struct Membership<'a> {
    name: Option<&'a str>,
    suite: &'a Suite,
    /// The place among the suite's `flows` of the entry that holds it.
    position: usize,
}

/// A lane's name, and its cases with their positions.
type OpenLane = (String, Vec<(usize, Case)>);

struct Selector<'a> {
    engine: &'a Engine,
    options: &'a Options,
    history: History,
    /// Each lane, or `None` if it falls to another shard.
    lanes: Vec<Option<OpenLane>>,
    ordered: BTreeMap<String, usize>,
    suites_seen: BTreeSet<String>,
    tests_seen: usize,
    matched: usize,
}

impl Engine {
    /// Reads the flows under some paths, and tells `on_case` of each selected test as soon as it is known.
    pub(crate) fn select(&self, paths: &[PathBuf], mut on_case: impl FnMut(&Case)) -> Selection {
        let (options, settings) = (self.options(), self.settings());
        if let Some(failure) = &self.shared.misconfigured {
            return Selection {
                lanes: vec![Lane::of(self.broken_case(&failure.path, failure.clone()))],
                errors: Vec::new(),
            };
        }
        let mut selector = Selector {
            engine: self,
            options,
            history: History::load(&settings.state_folder()),
            lanes: Vec::new(),
            ordered: BTreeMap::new(),
            suites_seen: settings.config.suites.keys().cloned().collect(),
            tests_seen: 0,
            matched: 0,
        };
        let listed =
            options.suites.iter().filter_map(|name| settings.config.suites.get(name)).flat_map(|suite| &suite.flows);
        let listed: Vec<_> = listed.map(|path| settings.resolve(path)).collect();
        let found = match paths {
            [] => discover(&listed, Some(Path::new(DEFAULT_FOLDER))),
            paths => discover(paths, None),
        };
        for found in found {
            let loaded = match found {
                Ok(path) => self.load(&FlowSource::file(&path)).map_err(|failure| (path, failure)),
                Err(failure) => Err((failure.path.clone(), failure)),
            };
            match loaded {
                Ok(script) if script.headers.reusable => {}
                Ok(script) => selector.add_flow(&script, &mut on_case),
                // Its tags are unknown, so no selection may hide it.
                Err((path, failure)) => selector.add(None, 0, self.broken_case(&path, failure), &mut on_case),
            }
        }
        let has_only_sub_flows = selector.tests_seen == 0 && selector.lanes.is_empty();
        if let Some(path) = paths.first().filter(|_| has_only_sub_flows) {
            let fault = flow_fault(format!("{} holds no flows to run", path.display()))
                .note("a @reusable flow runs only where it is used");
            selector.add(None, 0, self.broken_case(path, Failure::of_file(path, fault).into()), &mut on_case);
        }
        selector.finish()
    }
}

impl Selector<'_> {
    fn add_flow(&mut self, script: &Arc<Script>, on_case: &mut impl FnMut(&Case)) {
        self.tests_seen += 1;
        self.suites_seen.extend(script.headers.suites.iter().cloned());
        if !has_tags(&script.headers.tags, &self.options.tags) {
            return;
        }
        let (engine, none, repeat) = (self.engine, Suite::default(), self.options.repeat.unwrap_or(1).max(1));
        let memberships = memberships(engine, script, &none);
        for Membership { name, suite, position } in &memberships {
            for round in 1..=repeat {
                for mut case in engine.expand(script, &FlowSource::file(&script.file.path), suite) {
                    let round = (repeat > 1).then(|| format!("run {round}"));
                    case.info.suite = name.map(str::to_owned);
                    case.info.variant.splice(..0, case.info.suite.clone().filter(|_| memberships.len() > 1));
                    case.info.variant.extend(round.clone());
                    let lane = name.filter(|_| suite.ordered).map(|name| {
                        let labels: Vec<_> =
                            case.axis_labels.iter().chain(&round).map(|label| format!(" [{label}]")).collect();
                        format!("suite {name}{}", labels.concat())
                    });
                    if is_named(&case, &self.options.names) {
                        self.matched += 1;
                        self.add(lane, *position, case, on_case);
                    }
                }
            }
        }
    }

    fn add(&mut self, lane: Option<String>, position: usize, mut case: Case, on_case: &mut impl FnMut(&Case)) {
        let failures = self.history.of(&case.key).unwrap_or_default().failures_in_a_row;
        if let Ok(plan) = &mut case.plan {
            plan.hopeless = failures >= HOPELESS_RUNS && self.options.intelligent_retries != Some(false);
        }
        // Lanes are dealt out in the order that they are found, which is the same on every machine.
        let next = self.lanes.len();
        let index = lane.clone().map_or(next, |name| *self.ordered.entry(name).or_insert(next));
        if index == next {
            let is_ours = self.options.shard.is_none_or(|shard| shard.holds(index));
            self.lanes.push(is_ours.then(|| (lane.unwrap_or_else(|| case.info.to_string()), Vec::new())));
        }
        if let Some((_, cases)) = &mut self.lanes[index] {
            if failures > 0 || self.options.last_failed != Some(true) {
                on_case(&case);
            }
            cases.push((position, case));
        }
    }

    fn finish(self) -> Selection {
        let Self { options, history, lanes, suites_seen, matched, .. } = self;
        let has_failed = |case: &Case| {
            case.plan.is_err() || history.of(&case.key).is_some_and(|record| record.failures_in_a_row > 0)
        };
        let lanes = lanes.into_iter().flatten().filter_map(|(name, mut cases)| {
            cases.sort_by_key(|(position, _)| *position);
            let mut cases: Vec<_> = cases.into_iter().map(|(_, case)| case).collect();
            if options.last_failed == Some(true) {
                // A flow of an ordered suite needs those before it.
                cases.truncate(cases.iter().rposition(has_failed)? + 1);
            }
            if cases.len() > 1 && cases.iter().flat_map(|case| &case.plan).any(|plan| plan.relaunches_browser()) {
                let relay = Arc::default();
                cases.iter_mut().flat_map(|case| &mut case.plan).for_each(|plan| plan.relay = Some(Arc::clone(&relay)));
            }
            let times =
                cases.iter().map(|case| history.of(&case.key).map(|record| Duration::from_millis(record.duration_ms)));
            Some(Lane { expected: times.sum(), name, cases })
        });
        let unknown_suites = options.suites.iter().filter(|name| !suites_seen.contains(*name));
        let mut errors: Vec<_> = unknown_suites
            .map(|name| unknown("suite", name, &suites_seen))
            .map(|fault| format!("{}; {}", fault.message, fault.help.unwrap_or_default()))
            .collect();
        let is_narrowed = [&options.suites, &options.tags, &options.names].iter().any(|list| !list.is_empty());
        if errors.is_empty() && is_narrowed && matched == 0 {
            errors.push("no flow has the suite, the tags and the name that were asked for".to_owned());
        }
        Selection { lanes: lanes.collect(), errors }
    }
}

impl Lane {
    fn of(case: Case) -> Self {
        Self { name: case.info.to_string(), cases: vec![case], expected: None }
    }
}

/// The suites that were asked for and hold the flow. If none was asked for, it runs once: in the first ordered suite
/// that holds it, since it may depend on that order, or else by itself.
fn memberships<'a>(engine: &'a Engine, script: &Script, none: &'a Suite) -> Vec<Membership<'a>> {
    let (settings, asked) = (engine.settings(), &engine.options().suites);
    let membership = |name: &'a String| {
        let suite = settings.config.suites.get(name).unwrap_or(none);
        Some(Membership { name: Some(name), suite, position: position(settings, name, suite, script)? })
    };
    if !asked.is_empty() {
        return asked.iter().filter_map(membership).collect();
    }
    let ordered =
        settings.config.suites.iter().filter(|(_, suite)| suite.ordered).find_map(|(name, _)| membership(name));
    vec![ordered.unwrap_or(Membership { name: None, suite: none, position: 0 })]
}

/// A flow's place in a suite, if it is in it: that of the entry that holds it, or else after all of those.
fn position(settings: &Settings, name: &String, suite: &Suite, script: &Script) -> Option<usize> {
    let holds = |entry: &PathBuf| real_path(&script.file.path).starts_with(real_path(&settings.resolve(entry)));
    let joins =
        script.headers.suites.contains(name) || (!suite.tags.is_empty() && has_tags(&script.headers.tags, &suite.tags));
    suite.flows.iter().position(holds).or(joins.then_some(usize::MAX))
}

pub(super) fn suites_of(engine: &Engine, script: &Script) -> Vec<String> {
    let settings = engine.settings();
    let holding =
        settings.config.suites.iter().filter(|(name, suite)| position(settings, name, suite, script).is_some());
    let names: BTreeSet<_> = holding.map(|(name, _)| name).chain(&script.headers.suites).collect();
    names.into_iter().filter(|_| !script.headers.reusable).cloned().collect()
}

/// Whether a flow has one of the wanted tags, if any is wanted, and none of those that start with `!`.
fn has_tags(tags: &[String], asked: &[String]) -> bool {
    let (barred, wanted): (Vec<_>, Vec<_>) = asked.iter().partition(|tag| tag.starts_with('!'));
    let has = |tag: &&String| tags.contains(&plain_tag(tag.trim_start_matches('!')));
    !barred.iter().any(has) && (wanted.is_empty() || wanted.iter().any(has))
}

fn is_named(case: &Case, asked: &[String]) -> bool {
    let names = format!("{}\n{}", case.info.name, case.info).to_lowercase();
    asked.is_empty() || asked.iter().any(|name| names.contains(&name.to_lowercase()))
}
