//! Boxes and points, beyond what the engine needs of them.

pub(crate) use flow_engine::live::Point;
use flow_engine::screen::Rect;

pub(crate) trait Area {
    /// What two boxes share, unless that is nothing.
    fn overlap(&self, other: &Rect) -> Option<Rect>;
    fn holds(&self, point: Point) -> bool;
    /// The point at these fractions of the width and height.
    fn at(&self, fractions: Point) -> Point;
    /// The nearest point inside.
    fn confine(&self, point: Point) -> Point;
}

impl Area for Rect {
    fn overlap(&self, other: &Rect) -> Option<Rect> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (width, height) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (width > 0.0 && height > 0.0).then(|| Rect::new(x, y, width, height))
    }

    fn holds(&self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    fn at(&self, (across, down): Point) -> Point {
        (self.x + self.width * across, self.y + self.height * down)
    }

    fn confine(&self, (x, y): Point) -> Point {
        (x.min(self.right() - 1.0).max(self.x), y.min(self.bottom() - 1.0).max(self.y))
    }
}
