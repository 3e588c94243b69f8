//! Fits a screen into a budget of tokens, by leaving out the lines that matter least to a step.

use std::fmt::Write;

use flow_syntax::Platform;

use super::outline::{self, Line};
use crate::planner::{Item, View};
use crate::resolve::{is_control, is_field, stems};
use crate::screen::{Element, NodeId, Role, Screen, States};
use crate::secret::Secrets;

/// With the instructions and the step, a prompt then stays under 4,000 tokens.
pub(super) const USUAL_TOKENS: usize = 2500;
/// For a claim that any part of the screen could undo.
pub(super) const WHOLE_TOKENS: usize = 24_000;
const LONGEST_TEXT: usize = 240;
const LONGEST_LABEL: usize = 80;
const MOST_OPTIONS: usize = 20;
/// What a piece's number and the note of a gap take.
const NUMBER_TOKENS: usize = 4;
const GAP_TOKENS: usize = 6;

/// A view, and the node of each of its items.
pub(super) struct Sight {
    pub view: View,
    pub nodes: Vec<NodeId>,
    /// The tree has so little, or so large a canvas, that a picture must go with it.
    pub says_too_little: bool,
}

/// A little over what tokenizers make of a text.
pub(super) fn tokens(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).map(|word| word.len().div_ceil(6));
    words.sum::<usize>()
        + text
            .chars()
            .filter(|c| !c.is_ascii_alphabetic() && *c != ' ')
            .map(|c| c.len_utf8().div_ceil(2))
            .sum::<usize>()
}

struct Writer<'a> {
    sought: Vec<String>,
    secrets: &'a Secrets,
    longest_text: usize,
    has_cut: bool,
}

impl Writer<'_> {
    /// In quotes, so that no text can pass for a line of the outline. Masking comes before cutting.
    fn quoted(&mut self, text: &str, longest: usize) -> String {
        let masked = self.secrets.mask(&format!("\"{text}\""));
        let text = masked.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(&masked);
        if text.len() <= longest {
            return format!("{text:?}");
        }
        self.has_cut = true;
        let lower = text.to_ascii_lowercase();
        let found = self.sought.iter().filter(|word| word.len() > 3).filter_map(|word| lower.find(word.as_str())).min();
        let start =
            text.floor_char_boundary(found.unwrap_or_default().saturating_sub(longest / 4).min(text.len() - longest));
        let end = text.floor_char_boundary(start + longest);
        format!(
            "{:?}",
            format!(
                "{}{}{}",
                if start > 0 { "…" } else { "" },
                &text[start..end],
                if end < text.len() { "…" } else { "" }
            )
        )
    }

    /// What goes before a piece's number, and what goes after it.
    fn piece(&mut self, element: Element) -> (String, String) {
        let (kind, name) = (outline::kind_of(element), outline::name(element));
        let label = match (kind.as_str(), outline::hint(element)) {
            ("text", _) => self.quoted(&name, self.longest_text),
            (_, Some(hint)) if !name.contains(char::is_alphanumeric) => {
                format!("{kind} ({})", self.quoted(format!("{name} {hint}").trim(), LONGEST_LABEL))
            }
            _ if name.is_empty() => kind,
            _ => format!("{kind} {}", self.quoted(&name, self.longest_text)),
        };
        let mut facts: String = outline::states(element).into_iter().flat_map(|state| [" ", state]).collect();
        if let Some(value) = outline::value(element) {
            facts += &format!(" = {}", self.quoted(&value, self.longest_text));
        }
        let mut options = outline::options(element);
        if !options.is_empty() {
            let most = MOST_OPTIONS * self.longest_text / LONGEST_TEXT;
            let more = options.len().saturating_sub(most);
            if more > 0 {
                options.sort_by_cached_key(|option| {
                    std::cmp::Reverse(stems(option).iter().filter(|word| self.sought.contains(word)).count())
                });
                self.has_cut = true;
            }
            let shown: Vec<_> = options.iter().take(most).map(|option| self.quoted(option, LONGEST_LABEL)).collect();
            facts += &format!(
                " options: {}{}",
                shown.join(", "),
                if more > 0 { format!(" and {more} more") } else { String::new() }
            );
        }
        (label, facts)
    }

    fn heading(&mut self, screen: &Screen) -> String {
        let exit = screen.terminal.as_ref().and_then(|terminal| terminal.exit.as_ref()).map(ToString::to_string);
        let dialog = screen.dialog.as_ref().map(|dialog| dialog.message.as_str());
        let keyboard =
            screen.tree.iter().any(|part| part.role == Role::Keyboard).then_some("open, and may hide things");
        let facts = [
            ("address", Some(screen.url.as_str())),
            ("title", Some(&screen.title)),
            ("native dialog", dialog),
            ("keyboard", keyboard),
            ("program", exit.as_deref()),
        ];
        let known = facts
            .into_iter()
            .filter_map(|(fact, text)| Some((fact, text.filter(|text| !text.is_empty() || fact == "native dialog")?)));
        let had_cut = self.has_cut;
        let heading = known.map(|(fact, text)| format!("{fact}: {}\n", self.quoted(text, LONGEST_TEXT))).collect();
        self.has_cut = had_cut;
        heading
    }
}

pub(super) fn sight(screen: &Screen, platform: Platform, words: &str, budget: usize, secrets: &Secrets) -> Sight {
    let longest_text = LONGEST_TEXT * (budget / USUAL_TOKENS).pow(2).max(1);
    let mut writer = Writer { sought: stems(words), secrets, longest_text, has_cut: false };
    let lines = outline::lines(screen);
    let written: Vec<Vec<_>> =
        lines.iter().map(|line| line.pieces.iter().map(|&piece| writer.piece(piece)).collect()).collect();
    let mut outline = writer.heading(screen);
    let kept = choose(&lines, &written, &writer.sought, screen, budget.saturating_sub(tokens(&outline)));
    let (mut items, mut nodes) = (Vec::new(), Vec::new());
    let indices: Vec<_> = (0..lines.len()).collect();
    for run in indices.chunk_by(|&one, &next| !kept[one] && !kept[next]) {
        let (line, pieces) = (&lines[run[0]], &written[run[0]]);
        let text = if !kept[run[0]] {
            format!("[{} lines left out]", run.len())
        } else if let Some(opening) = &line.opening {
            format!("{}:", secrets.mask(opening))
        } else {
            let numbered = line.pieces.iter().zip(pieces).map(|(element, (label, facts))| {
                nodes.push(element.id);
                let brief: String = label.chars().take(LONGEST_LABEL).collect();
                items.push(Item { number: nodes.len(), label: format!("{brief} #{}", nodes.len()) });
                format!("{label} #{}{facts}", nodes.len())
            });
            numbered.collect::<Vec<_>>().join(" | ")
        };
        if !text.is_empty() {
            let _ = writeln!(outline, "{:indent$}{text}", "", indent = line.depth);
        }
    }
    let is_large_canvas =
        |element: Element| element.names.tag == "canvas" && element.bounds.area() * 10.0 > screen.viewport.area();
    let is_blank = platform == Platform::Web && screen.url.starts_with("about:")
        || screen.terminal.is_some()
        || screen.dialog.is_some();
    Sight {
        says_too_little: !is_blank && (items.is_empty() || screen.tree.iter().any(is_large_canvas)),
        view: View { platform, outline, items, pruned: writer.has_cut || kept.contains(&false) },
        nodes,
    }
}

/// Which lines to keep. A line that has a rare word of the step counts most, and lends weight to those around it.
fn choose(
    lines: &[Line],
    written: &[Vec<(String, String)>],
    sought: &[String],
    screen: &Screen,
    budget: usize,
) -> Vec<bool> {
    let cost = |index: usize| {
        let pieces = written[index].iter().map(|(label, facts)| tokens(label) + tokens(facts) + NUMBER_TOKENS);
        1 + pieces.sum::<usize>() + lines[index].opening.as_deref().map_or(0, tokens)
    };
    if (0..lines.len()).map(cost).sum::<usize>() <= budget {
        return vec![true; lines.len()];
    }
    let words_of = |pieces: &Vec<(String, String)>| {
        pieces.iter().flat_map(|(label, facts)| [stems(label), stems(facts)]).flatten().collect()
    };
    let words: Vec<Vec<String>> = written.iter().map(words_of).collect();
    let rarity: Vec<_> =
        sought.iter().map(|word| 1.0 / words.iter().filter(|line| line.contains(word)).count().max(1) as f32).collect();
    let relevance: Vec<f32> = words
        .iter()
        .map(|line| sought.iter().zip(&rarity).filter(|(word, _)| line.contains(word)).map(|(_, rarity)| rarity).sum())
        .collect();
    let worth = |index: usize| {
        let any = |holds: &dyn Fn(Element) -> bool| f32::from(lines[index].pieces.iter().any(|&piece| holds(piece)));
        let near = relevance[index.saturating_sub(2)..(index + 3).min(lines.len())].iter().copied().fold(0.0, f32::max);
        let stands_out = |piece: Element| {
            piece.lineage().any(|holder| matches!(holder.role, Role::Dialog | Role::Alert | Role::Menu))
        };
        40.0 * relevance[index]
            + 10.0 * near
            + 6.0 * any(&stands_out)
            + 3.0 * any(&|piece| piece.bounds.intersects(&screen.viewport) || piece.is(States::FOCUSED))
            + 2.0 * any(&|piece| is_field(piece) || matches!(piece.role, Role::Heading | Role::ColumnHeader))
            + any(&|piece| is_control(piece) && piece.role != Role::Link)
    };
    let mut ranked: Vec<_> =
        (0..lines.len()).filter(|&index| lines[index].opening.is_none()).map(|index| (worth(index), index)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut left) = (vec![false; lines.len()], budget);
    for (_, index) in ranked {
        let needed: Vec<_> =
            std::iter::successors(Some(index), |&line| lines[line].parent).filter(|&line| !kept[line]).collect();
        let opens_gap = |line: usize| line > 0 && !kept[line - 1];
        let price: usize = needed.iter().map(|&line| cost(line) + if opens_gap(line) { GAP_TOKENS } else { 0 }).sum();
        if let Some(rest) = left.checked_sub(price) {
            needed.into_iter().for_each(|line| kept[line] = true);
            left = rest;
        }
    }
    kept
}
