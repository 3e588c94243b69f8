//! A picture as pixels. A masked pixel is transparent, so a baseline shows what it ignores.

use std::io::{self, Cursor};
use std::ops::Range;

use png::{ColorType, Compression, Decoder, Encoder, Transformations};

use crate::screen::Rect;

pub(super) type Pixel = [u8; 4];
pub(super) const MASKED: Pixel = [0; 4];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Raster {
    pub width: usize,
    pub height: usize,
    pub(super) pixels: Vec<Pixel>,
}

/// Whole pixels within a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Raster {
    pub fn decode(png: &[u8]) -> io::Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let size = reader.output_buffer_size().ok_or_else(|| io::Error::other("the picture is too large"))?;
        let mut bytes = vec![0; size];
        let frame = reader.next_frame(&mut bytes)?;
        let pixels = match frame.color_type {
            ColorType::Rgba => bytes.as_chunks().0.to_vec(),
            _ => bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        };
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(Compression::Balanced);
        encoder.add_text_chunk("Software".into(), "flow picture, version 1".into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }

    /// The pixels of a box, in a picture that shows `viewport`.
    pub fn area_of(&self, bounds: Rect, viewport: Rect) -> Area {
        let span = |start: f32, end: f32, length: f32, pixels: usize| {
            let pixel = |at: f32| ((at * pixels as f32 / length).round() as usize).min(pixels);
            pixel(start)..pixel(end.max(start))
        };
        Area {
            columns: span(bounds.x - viewport.x, bounds.right() - viewport.x, viewport.width, self.width),
            rows: span(bounds.y - viewport.y, bounds.bottom() - viewport.y, viewport.height, self.height),
        }
    }

    pub fn mask(&mut self, area: &Area) {
        for row in area.rows.clone() {
            self.pixels[row * self.width..][area.columns.clone()].fill(MASKED);
        }
    }

    pub fn crop(&self, area: &Area) -> Self {
        let rows: Vec<_> = area.rows.clone().map(|row| &self.row(row)[area.columns.clone()]).collect();
        Self { width: area.columns.len(), height: area.rows.len(), pixels: rows.concat() }
    }

    /// Whether there is nothing left to compare.
    pub fn is_all_masked(&self) -> bool {
        self.pixels.iter().all(is_masked)
    }

    /// Empty past the last row.
    pub(super) fn row(&self, row: usize) -> &[Pixel] {
        self.pixels.get(row * self.width..(row + 1) * self.width).unwrap_or_default()
    }
}

pub(super) fn is_masked(pixel: &Pixel) -> bool {
    pixel[3] == 0
}
