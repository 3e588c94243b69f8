//! Turns a program's output into frames, and answers what it asks of the terminal.

use std::sync::mpsc;
use std::time::Instant;

use alacritty_terminal::event::{Event, EventListener, WindowSize};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::{self, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, Processor};
use flow_engine::screen::States;

use super::frame::{Cell, Cursor, Frame, Row, Style, lines, text_of};
use super::view::REMEMBERED_LINES;
use super::{CELL, palette};

const STYLES: [(Flags, States); 6] = [
    (Flags::BOLD, States::BOLD),
    (Flags::ITALIC, States::ITALIC),
    (Flags::ALL_UNDERLINES, States::UNDERLINED),
    (Flags::STRIKEOUT, States::STRUCK),
    (Flags::DIM, States::DIM),
    (Flags::INVERSE, States::INVERSE),
];

struct Events(mpsc::Sender<Event>);

impl EventListener for Events {
    fn send_event(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

pub(in crate::unix) struct Emulator {
    term: Term<Events>,
    parser: Processor,
    history_limit: usize,
    events: mpsc::Receiver<Event>,
    /// The start of a character whose other bytes are yet to come.
    partial: Vec<u8>,
    answers: Vec<u8>,
    title: String,
    /// What the program has copied.
    pub clipboard: String,
}

impl Emulator {
    pub fn new((columns, rows): (u16, u16)) -> Self {
        let (sender, events) = mpsc::channel();
        let config = Config { scrolling_history: REMEMBERED_LINES, ..Config::default() };
        Self {
            term: Term::new(config, &TermSize::new(columns.into(), rows.into()), Events(sender)),
            parser: Processor::new(),
            history_limit: REMEMBERED_LINES,
            events,
            partial: Vec::new(),
            answers: Vec::new(),
            title: String::new(),
            clipboard: String::new(),
        }
    }

    pub fn feed(&mut self, output: &[u8]) {
        // vte 0.15 can lose the character after one that comes in two pieces, so it gets only whole ones.
        self.partial.extend(output);
        let whole = self.partial.len() - unfinished_bytes(&self.partial);
        self.parser.advance(&mut self.term, &self.partial[..whole]);
        self.partial.drain(..whole);
        self.handle_events();
    }

    /// Shows a synchronized update that the program has taken too long over, and tells whether there was one.
    pub fn expire_update(&mut self) -> bool {
        let expired = self.parser.sync_timeout().sync_timeout().is_some_and(|deadline| deadline <= Instant::now());
        if expired {
            self.finish();
        }
        expired
    }

    /// Shows all that a synchronized update has held back.
    pub fn finish(&mut self) {
        self.parser.stop_sync(&mut self.term);
        self.handle_events();
    }

    pub fn resize(&mut self, (columns, rows): (u16, u16)) {
        self.term.resize(TermSize::new(columns.into(), rows.into()));
    }

    pub fn mode(&self) -> TermMode {
        *self.term.mode()
    }

    pub fn take_answers(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.answers)
    }

    /// The lines that have left the top of the screen since the last call; `None` if they were too many to keep.
    pub fn take_scrolled(&mut self) -> Option<Vec<String>> {
        let complete = self.term.history_size() < self.history_limit;
        let rows =
            complete.then(|| (self.term.topmost_line().0..0).map(|line| self.row(Line(line))).collect::<Vec<_>>());
        self.term.grid_mut().clear_history();
        rows.map(|rows| lines(&rows).map(text_of).collect())
    }

    /// A flood is read faster with no more history than shows that the screen has scrolled.
    pub fn keep_scrolled(&mut self, keep: bool) {
        let limit = if keep { REMEMBERED_LINES } else { 1 };
        if std::mem::replace(&mut self.history_limit, limit) != limit {
            self.term.set_options(Config { scrolling_history: limit, ..Config::default() });
        }
    }

    pub fn frame(&self) -> Frame {
        let point = self.term.grid().cursor.point;
        let shown = self.mode().contains(TermMode::SHOW_CURSOR);
        Frame {
            rows: (0..self.term.screen_lines()).map(|line| self.row(line.into())).collect(),
            cursor: Cursor { row: point.line.0 as u16, column: point.column.0 as u16, shown },
            title: self.title.clone(),
        }
    }

    fn row(&self, line: Line) -> Row {
        let cells = &self.term.grid()[line][..];
        let wraps = cells.last().is_some_and(|cell| cell.flags.contains(Flags::WRAPLINE));
        Row { cells: cells.iter().map(|cell| self.cell(cell)).collect(), wraps }
    }

    fn cell(&self, cell: &cell::Cell) -> Cell {
        let has = |flags| cell.flags.intersects(flags);
        let [colour, background] = if has(Flags::INVERSE) { [cell.bg, cell.fg] } else { [cell.fg, cell.bg] };
        let style = Style {
            colour: palette::resolve(colour, self.term.colors()),
            background: palette::resolve(background, self.term.colors()),
            states: STYLES.iter().filter(|(flags, _)| has(*flags)).map(|(_, state)| *state).collect(),
        };
        let spacer = has(Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER);
        let blank = has(Flags::HIDDEN) || cell.c == '\t';
        Cell {
            character: if blank { ' ' } else { cell.c },
            marks: cell.zerowidth().filter(|marks| !blank && !marks.is_empty()).map(Box::from),
            width: if spacer { 0 } else { 1 + u8::from(has(Flags::WIDE_CHAR)) },
            style,
        }
    }

    fn handle_events(&mut self) {
        for event in self.events.try_iter() {
            match event {
                Event::Title(title) => self.title = title,
                Event::ResetTitle => self.title.clear(),
                Event::ClipboardStore(_, text) => self.clipboard = text,
                Event::PtyWrite(answer) => self.answers.extend(answer.bytes()),
                Event::ColorRequest(index, answer) => {
                    let [r, g, b] = palette::indexed(index, self.term.colors());
                    self.answers.extend(answer(ansi::Rgb { r, g, b }).bytes());
                }
                Event::TextAreaSizeRequest(answer) => {
                    let (num_cols, num_lines) = (self.term.columns() as u16, self.term.screen_lines() as u16);
                    let size = WindowSize { num_cols, num_lines, cell_width: CELL.0, cell_height: CELL.1 };
                    self.answers.extend(answer(size).bytes());
                }
                _ => {}
            }
        }
    }
}

/// How many bytes at the end begin a UTF-8 character without finishing it.
fn unfinished_bytes(bytes: &[u8]) -> usize {
    let lead = bytes.iter().rev().take(3).zip(1..).find(|(byte, _)| byte.leading_ones() != 1);
    lead.filter(|(byte, have)| byte.leading_ones() as usize > *have).map_or(0, |(_, have)| have)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn screen(output: &[u8], piece: usize) -> Frame {
        let mut emulator = Emulator::new((10, 4));
        output.chunks(piece).for_each(|chunk| emulator.feed(chunk));
        emulator.frame()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn the_screen_is_the_same_however_the_output_is_cut(
            output in "([aé語🎉\u{301} \r\n]|\x1b\\[[0-9]{0,2}[mHKAC]){1,30}",
            piece in 1..8usize,
        ) {
            prop_assert!(screen(output.as_bytes(), piece) == screen(output.as_bytes(), usize::MAX));
        }
    }

    #[test]
    fn a_character_after_a_split_one_is_kept() {
        assert_eq!(screen("...éaé".as_bytes(), 4).text(), "...éaé");
    }

    #[test]
    fn wide_characters_take_two_columns_and_combining_ones_none() {
        let frame = screen("語e\u{301}🎉\tx".as_bytes(), 64);
        assert_eq!((frame.text().as_str(), frame.cursor.column), ("語e\u{301}🎉   x", 9));
    }

    #[test]
    fn concealed_text_is_not_on_the_screen() {
        assert_eq!(screen(b"a\x1b[8mpin\x1b[mb", 64).text(), "a   b");
    }

    #[test]
    fn queries_are_answered() {
        let mut emulator = Emulator::new((10, 4));
        emulator.feed(b"\x1b[2;3H\x1b[6n\x1b[c\x1b[18t\x1b]11;?\x07");
        let answers = String::from_utf8(emulator.take_answers()).unwrap();
        assert_eq!(answers, "\x1b[2;3R\x1b[?6c\x1b[8;4;10t\x1b]11;rgb:0000/0000/0000\x07");
    }
}
