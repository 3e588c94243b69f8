//! What was measured of one page.

use std::fmt;

use flow_syntax::Metric;
use serde::{Deserialize, Serialize};

/// The performance of the page that a flow ended on. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Audit {
    /// The address of the page.
    pub url: String,
    /// What the live page measured.
    pub metrics: Metrics,
    /// Each with its version, where the page tells it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frameworks: Vec<String>,
    /// The React components that rendered again most often.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub renders: Vec<Renders>,
    /// Lighthouse's scores, from a load of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lighthouse: Option<Scores>,
    /// What is missing, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// The measures of a document since it began to load. `None` is one that has not happened, or that the browser lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Metrics {
    /// Time to first byte.
    pub ttfb_ms: Option<f64>,
    /// First contentful paint.
    pub fcp_ms: Option<f64>,
    /// Largest contentful paint.
    pub lcp_ms: Option<f64>,
    /// Cumulative layout shift.
    pub cls: Option<f64>,
    /// Interaction to next paint.
    pub inp_ms: Option<f64>,
    /// Tasks that held the page for over 50 ms.
    pub long_tasks: Option<u64>,
    /// The bodies of the document and of all that it loaded, as they were sent.
    pub weight_bytes: Option<u64>,
    /// Resources and frames of other origins that hide their size, and are not in the weight.
    pub unweighed: u64,
}

/// How often the components of one name rendered, after their first time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renders {
    /// The name.
    pub component: String,
    /// The count.
    pub count: u64,
}

/// Each from 0 to 100; `None` where Lighthouse could give none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each field is Lighthouse's category of that name")]
pub struct Scores {
    pub performance: Option<u8>,
    pub accessibility: Option<u8>,
    pub best_practices: Option<u8>,
    pub seo: Option<u8>,
}

impl Metrics {
    /// In milliseconds for a time, and in bytes for the weight.
    pub(super) fn get(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Ttfb => self.ttfb_ms,
            Metric::Fcp => self.fcp_ms,
            Metric::Lcp => self.lcp_ms,
            Metric::Cls => self.cls,
            Metric::Inp => self.inp_ms,
            Metric::LongTasks => self.long_tasks.map(|count| count as f64),
            Metric::Weight => self.weight_bytes.map(|bytes| bytes as f64),
        }
    }

    /// A measure with its name and unit, as in `LCP 840 ms`.
    pub(super) fn show(&self, metric: Metric) -> Option<String> {
        let value = self.get(metric)?;
        Some(match metric {
            Metric::Cls => format!("CLS {value:.3}"),
            Metric::LongTasks => format!("{value} long task{}", if value == 1.0 { "" } else { "s" }),
            Metric::Weight => format!("weight {:.1} kB", value / 1e3),
            time => format!("{} {value:.0} ms", format!("{time:?}").to_uppercase()),
        })
    }

    pub(super) fn unweighed_note(&self) -> Option<String> {
        let count = Some(self.unweighed).filter(|&count| count > 0)?;
        Some(format!("the weight leaves out what other origins don't disclose: {count} of the resources and frames"))
    }
}

impl Audit {
    /// Says what the measures leave out.
    pub(crate) fn with_notes(mut self) -> Self {
        self.notes.extend(self.metrics.unweighed_note());
        self
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Metric::{Cls, Fcp, Inp, Lcp, LongTasks, Ttfb, Weight};
        let all = [Ttfb, Fcp, Lcp, Cls, Inp, LongTasks, Weight].into_iter();
        let measures: Vec<_> =
            all.filter_map(|metric| self.metrics.show(metric)).chain(self.frameworks.clone()).collect();
        f.write_str(&measures.join(", "))?;
        let Some(Scores { performance, accessibility, best_practices, seo }) = self.lighthouse else { return Ok(()) };
        let [a, b, c, d] = [performance, accessibility, best_practices, seo]
            .map(|score| score.map_or("none".into(), |n| n.to_string()));
        write!(f, "; Lighthouse: performance {a}, accessibility {b}, best practices {c}, SEO {d}")
    }
}
