//! Makes each flow a test of `cargo test` and of nextest. This is the one part of the library that prints.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Instant;

use libtest_mimic::{Arguments, ColorSetting, Completion, Failed, Trial};

use crate::engine::Engine;
use crate::event::{FlowResult, Status, SuiteResult};

impl Engine {
    /// The `main` of a test target that has `harness = false`. Each flow under `path` is a test, named by its path,
    /// and the usual arguments apply: filters, `--exact`, `--skip`, `--list` and `--test-threads`.
    pub fn test_main(&self, path: impl Into<PathBuf>) -> ExitCode {
        let runtime = match tokio::runtime::Builder::new_multi_thread().enable_all().build() {
            Ok(runtime) => runtime,
            Err(error) => {
                eprintln!("error: can't start a runtime: {error}");
                return ExitCode::FAILURE;
            }
        };
        let mut arguments = Arguments::from_args();
        arguments.test_threads = arguments.test_threads.or(self.shared.options.workers);
        let colour = wants_colour(&arguments);
        let (mut suite, began) = (SuiteResult::begin(), Instant::now());
        let (finished, results) = mpsc::channel();
        let (mut trials, mut selected) = (Vec::new(), Vec::new());
        for case in self.cases(&[path.into()]) {
            let (engine, runtime, finished, copy) =
                (self.clone(), runtime.handle().clone(), finished.clone(), case.clone());
            let trial = Trial::ignorable_test(case.info.to_string(), move || {
                let result = runtime.block_on(engine.run_case(copy));
                let completion = completion(&result, colour);
                finished.send(result)?;
                completion
            });
            if !arguments.is_filtered_out(&trial) && !arguments.is_ignored(&trial) {
                selected.push(case);
            }
            trials.push(trial);
        }
        if arguments.list {
            return libtest_mimic::run(&arguments, trials).exit_code();
        }
        let workers = arguments.test_threads.or(std::thread::available_parallelism().ok().map(usize::from));
        runtime.block_on(self.begin_suite(&mut suite, &selected, workers.unwrap_or(1)));
        let conclusion = libtest_mimic::run(&arguments, trials);
        suite.flows = results.try_iter().collect();
        suite.flows.sort_by_key(|result| result.flow.id);
        suite.duration = began.elapsed();
        let suite = runtime.block_on(self.finish_suite(suite));
        runtime.block_on(self.shut_down());
        suite.errors.iter().for_each(|error| eprintln!("error: {error}"));
        if suite.errors.is_empty() { conclusion.exit_code() } else { ExitCode::FAILURE }
    }
}

fn completion(result: &FlowResult, colour: bool) -> Result<Completion, Failed> {
    if let Some(failure) =
        result.earlier_attempts.last().and_then(|attempt| attempt.failure.as_ref()).filter(|_| result.flaky)
    {
        eprintln!("{} is flaky: it passed only on a retry\n{}", result.flow, failure.render_warning(colour));
    }
    match (&result.failure, result.status) {
        (Some(failure), _) => Err(failure.render(colour).into()),
        (None, Status::Skipped) => Ok(Completion::ignored_with(result.reason.as_deref().unwrap_or("skipped"))),
        (None, _) => Ok(Completion::Completed),
    }
}

fn wants_colour(arguments: &Arguments) -> bool {
    match arguments.color {
        Some(ColorSetting::Always) => true,
        Some(ColorSetting::Never) => false,
        _ => std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    }
}
