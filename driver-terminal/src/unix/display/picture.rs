//! Draws a frame as a PNG, in bundled fonts, so that it is the same on every machine.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use flow_engine::DriverError;
use flow_engine::screen::{Rect, Rgb, States};
use unifont_bitmap::{Bitmap, Unifont};

use super::frame::{Cell, Frame};

/// The width and height of a cell in pixels.
pub(in crate::unix) const CELL: (u16, u16) = (10, 20);
const WIDTH: i32 = CELL.0 as i32;
const HEIGHT: i32 = CELL.1 as i32;
const BASELINE: i32 = 16;
/// The height at which the font is one cell wide.
const FONT_HEIGHT: f32 = 19.33;

const COVER: Rgb = [96; 3];

/// The quadrants from U+2596, as bits: top left, top right, bottom left, bottom right.
const QUADRANTS: [u8; 10] = [0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110];
/// The column and row of each bit of a Braille pattern.
const BRAILLE_DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

/// The `hidden` boxes are in cells, and are painted over.
pub(in crate::unix) fn picture(frame: &Frame, hidden: &[Rect]) -> Result<Vec<u8>, DriverError> {
    draw(frame, hidden).map_err(|error| DriverError::Failed(format!("can't draw the terminal: {error}")))
}

fn draw(frame: &Frame, hidden: &[Rect]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut fonts = Fonts::new()?;
    let (columns, rows) = frame.size();
    let (width, height) = (usize::from(columns * CELL.0), usize::from(rows * CELL.1));
    let mut pixels = vec![[0; 3]; width * height];
    let cursor = frame.cursor.shown.then_some((frame.cursor.column.into(), frame.cursor.row.into()));
    for (row, (cells, band)) in frame.rows.iter().zip(pixels.chunks_mut(width * HEIGHT as usize)).enumerate() {
        let mut covered = 0;
        for (column, cell) in cells.cells.iter().enumerate() {
            if column >= covered {
                covered = (column + usize::from(cell.width.max(1))).min(columns.into());
                let span = (covered - column) as i32 * WIDTH;
                let mut pen = Pen { band, stride: width, left: column * WIDTH as usize, span, colour: COVER };
                if hidden.iter().any(|area| area.intersects(&Rect::new(column as f32, row as f32, 1.0, 1.0))) {
                    pen.fill((0, 0), (span, HEIGHT), 1.0);
                } else {
                    pen.cell(cell, cursor == Some((column, row)), &mut fonts);
                }
            }
        }
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

struct Fonts {
    /// Regular, bold, italic, and both.
    faces: [FontRef<'static>; 4],
    /// Has more symbols and scripts, though not of one width.
    fallback: FontRef<'static>,
    /// Has nearly all the rest, such as Chinese and emoji, as small bitmaps.
    last_resort: Unifont,
}

impl Fonts {
    fn new() -> Result<Self, ab_glyph::InvalidFont> {
        use dejavu::sans_mono::{bold, bold_oblique, oblique, regular};
        let load = FontRef::try_from_slice;
        let faces = [load(regular())?, load(bold())?, load(oblique())?, load(bold_oblique())?];
        Ok(Self { faces, fallback: load(dejavu::sans::regular())?, last_resort: Unifont::open() })
    }

    fn having(&self, c: char, states: States) -> Option<&FontRef<'static>> {
        let face = usize::from(states.contains(States::BOLD)) + 2 * usize::from(states.contains(States::ITALIC));
        [&self.faces[face], &self.faces[0], &self.fallback].into_iter().find(|font| font.glyph_id(c).0 != 0)
    }
}

/// Draws in one cell, with the origin at its top left. What falls outside it is cut off.
struct Pen<'a> {
    /// The pixels of the cell's row.
    band: &'a mut [Rgb],
    stride: usize,
    left: usize,
    /// The cell's width.
    span: i32,
    colour: Rgb,
}

impl Pen<'_> {
    fn cell(&mut self, cell: &Cell, has_cursor: bool, fonts: &mut Fonts) {
        let style = cell.style;
        let (ink, paper) = if has_cursor { (style.background, style.colour) } else { (style.colour, style.background) };
        self.colour = paper;
        self.fill((0, 0), (self.span, HEIGHT), 1.0);
        self.colour = if style.states.contains(States::DIM) { mix(paper, ink, 0.6) } else { ink };
        if !cell.is_blank() && !self.graphic(cell.character) && !self.glyph(cell.character, style.states, fonts) {
            self.bitmap(fonts.last_resort.load_bitmap(cell.character.into()));
        }
        for &mark in cell.marks.iter().flatten().filter(|mark| matches!(mark, '\u{300}'..='\u{36f}')) {
            self.glyph(mark, style.states, fonts);
        }
        for (state, y) in [(States::UNDERLINED, BASELINE + 2), (States::STRUCK, BASELINE - 5)] {
            if style.states.contains(state) {
                self.fill((0, y), (self.span, y + 1), 1.0);
            }
        }
    }

    /// Blocks and Braille must tile exactly, so they are drawn rather than taken from the font.
    fn graphic(&mut self, c: char) -> bool {
        let code = c as i32;
        let eighths = |length: i32, count: i32| (length * count + 4) / 8;
        match c {
            '▀' => self.fill((0, 0), (WIDTH, HEIGHT / 2), 1.0),
            '▁'..='█' => self.fill((0, HEIGHT - eighths(HEIGHT, code - 0x2580)), (WIDTH, HEIGHT), 1.0),
            '▉'..='▏' => self.fill((0, 0), (eighths(WIDTH, 0x2590 - code), HEIGHT), 1.0),
            '▐' => self.fill((WIDTH / 2, 0), (WIDTH, HEIGHT), 1.0),
            '░'..='▓' => self.fill((0, 0), (WIDTH, HEIGHT), (code - 0x2590) as f32 / 4.0),
            '▖'..='▟' => {
                for bit in (0..4).filter(|bit| QUADRANTS[code as usize - 0x2596] >> bit & 1 == 1) {
                    let (x, y) = (bit % 2 * WIDTH / 2, bit / 2 * HEIGHT / 2);
                    self.fill((x, y), (x + WIDTH / 2, y + HEIGHT / 2), 1.0);
                }
            }
            '\u{2800}'..='\u{28ff}' => {
                for (_, (column, row)) in BRAILLE_DOTS.iter().enumerate().filter(|(bit, _)| code >> bit & 1 == 1) {
                    let (x, y) = (column * WIDTH / 2 + 1, row * HEIGHT / 4 + 1);
                    self.fill((x, y), (x + 3, y + 3), 1.0);
                }
            }
            _ => return false,
        }
        true
    }

    fn glyph(&mut self, c: char, states: States, fonts: &Fonts) -> bool {
        let is_line = ('\u{2500}'..='\u{257f}').contains(&c);
        let Some(font) = fonts.having(c, if is_line { States::empty() } else { states }) else { return false };
        let id = font.glyph_id(c);
        let advance = font.as_scaled(FONT_HEIGHT).h_advance(id);
        let shrink = (self.span as f32 / advance).min(1.0);
        // Lines are stretched past the cell's top and bottom, so that they meet those of the next rows.
        let stretch = if is_line { 1.1 } else { shrink };
        let scale = PxScale { x: FONT_HEIGHT * shrink, y: FONT_HEIGHT * stretch };
        let origin = point((self.span as f32 - advance * shrink) / 2.0, BASELINE as f32 + f32::from(is_line) / 2.0);
        if let Some(outline) = font.outline_glyph(id.with_scale_and_position(scale, origin)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| self.dot(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover));
        }
        true
    }

    fn bitmap(&mut self, bitmap: Bitmap) {
        let (width, height): (i32, i32) = bitmap.get_dimensions();
        let bits = bitmap.get_bytes().iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 0x80));
        for (_, at) in bits.zip(0..).filter(|(inked, _)| *inked) {
            self.dot((self.span - width) / 2 + at % width, (HEIGHT - height) / 2 + at / width, 1.0);
        }
    }

    fn fill(&mut self, (left, top): (i32, i32), (right, bottom): (i32, i32), cover: f32) {
        for y in top..bottom {
            (left..right).for_each(|x| self.dot(x, y, cover));
        }
    }

    fn dot(&mut self, x: i32, y: i32, cover: f32) {
        if x >= 0 && x < self.span && (0..HEIGHT).contains(&y) {
            let pixel = &mut self.band[y as usize * self.stride + self.left + x as usize];
            *pixel = if cover >= 1.0 { self.colour } else { mix(*pixel, self.colour, cover) };
        }
    }
}

fn mix(under: Rgb, over: Rgb, cover: f32) -> Rgb {
    [0, 1, 2].map(|channel| (f32::from(under[channel]) * (1.0 - cover) + f32::from(over[channel]) * cover) as u8)
}
