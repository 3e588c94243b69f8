//! Boxes and colours.

/// A box, in the units of the platform: CSS pixels, device pixels, points or terminal cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Rect {
    /// A box from its top left corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The right edge.
    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    /// The bottom edge.
    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }

    /// The middle, as x and y.
    pub fn centre(&self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Width times height.
    pub fn area(&self) -> f32 {
        self.width * self.height
    }

    /// Whether the boxes share some of the same height, as things in one row do.
    pub fn is_level_with(&self, other: &Self) -> bool {
        self.y < other.bottom() && other.y < self.bottom()
    }

    /// Whether the boxes share some of the same width, as things in one column do.
    pub fn is_plumb_with(&self, other: &Self) -> bool {
        self.x < other.right() && other.x < self.right()
    }

    /// Whether the boxes overlap.
    pub fn intersects(&self, other: &Self) -> bool {
        self.is_level_with(other) && self.is_plumb_with(other)
    }

    /// The shortest way from one box to the other; zero where they touch.
    pub fn gap(&self, other: &Self) -> f32 {
        let across = (self.x - other.right()).max(other.x - self.right()).max(0.0);
        let down = (self.y - other.bottom()).max(other.y - self.bottom()).max(0.0);
        across.hypot(down)
    }
}

/// An sRGB colour: red, green and blue.
pub type Rgb = [u8; 3];
