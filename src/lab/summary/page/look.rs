//! How each line of a plot looks. Its dashes and its marker tell it apart without its colour.

use std::f64::consts::TAU;

/// The darker colours of Okabe and Ito's palette.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#000000", "#b8578f", "#b97f00"];
const DASHES: [&str; 5] = ["none", "8 4", "2 3", "10 3 2 3", "4 7"];
/// Corners, the turn of the first, and the radii of even and odd ones.
const SHAPES: [(u32, f64, [f64; 2]); 7] = [
    (16, 0.0, [4.5, 4.5]),
    (4, 0.125, [5.6, 5.6]),
    (3, 0.0, [6.4, 6.4]),
    (4, 0.0, [6.0, 6.0]),
    (8, 0.125, [7.5, 2.6]),
    (3, 0.5, [6.4, 6.4]),
    (10, 0.0, [7.5, 3.4]),
];

/// The look of the line with this index. Seven shapes, filled and then hollow, and five kinds of
/// dashes give 70 lines a look of their own in grey.
#[derive(Clone, Copy)]
pub(super) struct Look(pub usize);

impl Look {
    pub const SWATCH_WIDTH: f64 = 52.0;

    fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn line(self, path: &str) -> String {
        let (colour, dashes) = (self.colour(), DASHES[self.0 % DASHES.len()]);
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}"/>"#
        )
    }

    pub fn marker(self, (x, y): (f64, f64)) -> String {
        let (corners, turn, radii) = SHAPES[self.0 % SHAPES.len()];
        let corner = |index: u32| {
            let (sin, cos) = (TAU * (turn + f64::from(index) / f64::from(corners))).sin_cos();
            let radius = radii[index as usize % 2];
            format!("{:.1},{:.1}", x + radius * sin, y - radius * cos)
        };
        let points = (0..corners).map(corner).collect::<Vec<_>>().join(" ");
        let is_hollow = self.0 / SHAPES.len() % 2 == 1;
        let (fill, stroke) = (if is_hollow { "#ffffff" } else { self.colour() }, self.colour());
        format!(
            r#"<polygon points="{points}" fill="{fill}" stroke="{stroke}" stroke-width="1.3"/>"#
        )
    }

    /// A piece of the line with its marker, for a legend.
    pub fn swatch(self, left: f64, y: f64) -> String {
        self.line(&format!("M{left} {y}h{}", Self::SWATCH_WIDTH))
            + &self.marker((left + Self::SWATCH_WIDTH / 2.0, y))
    }
}
