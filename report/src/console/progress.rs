//! The lines at the foot of a terminal that show what each worker is doing.

use std::collections::HashMap;
use std::time::Duration;

use flow_engine::event::Event;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::wording::one_line;

const TICK: Duration = Duration::from_millis(100);

pub(super) struct Progress {
    lines: MultiProgress,
    total: Option<ProgressBar>,
    flows: HashMap<usize, ProgressBar>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            lines: MultiProgress::with_draw_target(ProgressDrawTarget::stdout()),
            total: None,
            flows: HashMap::new(),
        }
    }
}

impl Progress {
    pub fn follow(&mut self, event: &Event, colour: bool) {
        let style = |coloured, plain| {
            let style = ProgressStyle::with_template(if colour { coloured } else { plain });
            style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸ ")
        };
        match event {
            Event::SuiteStarted { flows, .. } if flows.len() > 1 => {
                let style = style("  {bar:24.cyan} {pos}/{len} {elapsed:.dim}", "  {bar:24} {pos}/{len} {elapsed}");
                self.total = Some(self.lines.add(ProgressBar::new(flows.len() as u64).with_style(style)));
            }
            Event::FlowStarted { flow } => {
                let style = style("{spinner:.cyan} {prefix} {wide_msg:.dim}", "{spinner} {prefix} {wide_msg}");
                let line = ProgressBar::new_spinner().with_style(style).with_prefix(one_line(&flow.to_string()));
                let line = self.lines.insert(self.flows.len(), line);
                line.enable_steady_tick(TICK);
                self.flows.insert(flow.id, line);
            }
            Event::StepStarted { flow, text, .. } => {
                self.flows.get(flow).inspect(|line| line.set_message(one_line(text)));
                self.total.iter().for_each(ProgressBar::tick);
            }
            Event::FlowFinished { result } => {
                let line = self.flows.remove(&result.flow.id);
                self.remove(line);
                self.total.iter().for_each(|total| total.inc(1));
            }
            Event::SuiteFinished { .. } => {
                let total = self.total.take();
                self.remove(total);
            }
            _ => {}
        }
    }

    /// Writes lasting lines above the live ones.
    pub fn above<T>(&self, write: impl FnOnce() -> T) -> T {
        self.lines.suspend(write)
    }

    fn remove(&self, line: Option<ProgressBar>) {
        if let Some(line) = line {
            line.finish_and_clear();
            self.lines.remove(&line);
        }
    }
}
