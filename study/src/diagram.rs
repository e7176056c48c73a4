//! A position drawn as SVG. The drawing needs no style sheet, so it looks the same in a page and in
//! a file of its own.

use askama::Template;
use damka_board::{Color, Move, Position, Square, Variant};

use crate::point::Point;

/// In the units of templates/diagram.svg.
const SQUARE_WIDTH: f64 = 40.0;
const BOARD_WIDTH: f64 = 8.0 * SQUARE_WIDTH;
/// How far the coordinates and the sign of the side to move are from the board's edge.
const MARGIN_MIDDLE: f64 = 10.0;
/// An arrow starts this far from the middle of its square, so that a king's crown shows.
const ARROW_START: f64 = 14.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Wood,
    /// With no greys, for a photocopier.
    BlackAndWhite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Good,
    /// It is also dashed, which shows without colour.
    Bad,
}

/// It displays as an `<svg>` element.
#[derive(Template)]
#[template(path = "diagram.svg")]
pub struct Diagram {
    variant: Variant,
    position: Position,
    style: Style,
    /// The side whose home is at the bottom.
    pub viewer: Color,
    pub arrows: Vec<(Vec<Square>, Ink)>,
}

struct Arrow {
    /// As a `<polyline>` takes them.
    points: String,
    tip: Point,
    degrees: f64,
    colour: &'static str,
    is_dashed: bool,
}

impl Diagram {
    pub fn new(variant: Variant, position: Position, style: Style) -> Self {
        Self { variant, position, style, viewer: Color::White, arrows: Vec::new() }
    }

    pub(crate) fn add_move(&mut self, mv: Move, ink: Ink) {
        self.arrows.push((self.position.path(self.variant, mv), ink));
    }

    fn is_plain(&self) -> bool {
        self.style == Style::BlackAndWhite
    }

    fn arrows(&self) -> impl Iterator<Item = Arrow> {
        self.arrows.iter().filter_map(|(squares, ink)| {
            let mut path: Vec<Point> = squares.iter().map(|square| self.centre(square)).collect();
            let [.., before_tip, tip] = path[..] else { return None };
            path[0] = path[0].toward(path[1], ARROW_START);
            let colour = match ink {
                _ if self.is_plain() => "#000",
                Ink::Good => "#1f9440",
                Ink::Bad => "#d63333",
            };
            let degrees = before_tip.degrees_to(tip).round();
            let points = path.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
            Some(Arrow { points, tip, degrees, colour, is_dashed: *ink == Ink::Bad })
        })
    }

    /// The files' letters below the board, and the ranks' digits to its left.
    fn coordinates(&self) -> impl Iterator<Item = (Point, char)> {
        (0..8).flat_map(|line| {
            let along = self.along_edge(line);
            let below = Point { x: along, y: BOARD_WIDTH + MARGIN_MIDDLE };
            let left = Point { x: -MARGIN_MIDDLE, y: BOARD_WIDTH - along };
            [(below, char::from(b'a' + line)), (left, char::from(b'1' + line))]
        })
    }

    /// Where a small piece shows whose move it is: to the right of that side's home.
    fn turn_sign(&self) -> Point {
        let is_at_bottom = self.position.turn() == self.viewer;
        let y = if is_at_bottom { BOARD_WIDTH - MARGIN_MIDDLE } else { MARGIN_MIDDLE };
        Point { x: BOARD_WIDTH + MARGIN_MIDDLE, y }
    }

    fn fill(&self, color: Color) -> &'static str {
        match (color, self.style) {
            (Color::White, Style::Wood) => "#fbf7ee",
            (Color::Black, Style::Wood) => "#34302c",
            (Color::White, Style::BlackAndWhite) => "#fff",
            (Color::Black, Style::BlackAndWhite) => "#000",
        }
    }

    fn crown_fill(&self, color: Color) -> &'static str {
        if self.is_plain() { self.fill(!color) } else { "#d9a520" }
    }

    fn centre(&self, square: &Square) -> Point {
        Point { x: self.along_edge(square.file()), y: BOARD_WIDTH - self.along_edge(square.rank()) }
    }

    /// How far the middle of a file is from the left, or that of a rank from the bottom.
    fn along_edge(&self, line: u8) -> f64 {
        let from_corner = (f64::from(line) + 0.5) * SQUARE_WIDTH;
        if self.viewer == Color::White { from_corner } else { BOARD_WIDTH - from_corner }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagram(style: Style) -> Diagram {
        let position = Position::from_fen(Variant::Russian, "W:Wb6:Bc7,Kg5").unwrap();
        let mut diagram = Diagram::new(Variant::Russian, position, style);
        diagram.add_move(position.parse_move(Variant::Russian, "b6:h4").unwrap(), Ink::Good);
        diagram
    }

    #[test]
    fn it_draws_each_piece_and_the_whole_path_of_a_capture() {
        let svg = diagram(Style::Wood).to_string();
        assert_eq!(svg.matches(r#"<circle class="Black""#).count(), 2);
        assert_eq!(svg.matches(r#"class="crown""#).count(), 1);
        assert!(svg.contains(r#"<circle class="White" cx="60" cy="100""#), "{svg}");
        assert!(svg.contains(r##"points="70,90 140,20 300,180" stroke="#1f9440""##), "{svg}");
        assert!(svg.contains("translate(300,180) rotate(45)"), "{svg}");
    }

    #[test]
    fn a_flip_turns_the_pieces_the_arrows_and_the_coordinates() {
        let mut flipped = diagram(Style::Wood);
        flipped.viewer = Color::Black;
        let svg = flipped.to_string();
        assert!(svg.contains(r#"<circle class="White" cx="260" cy="220""#), "{svg}");
        assert!(svg.contains(r#"points="250,230 180,300 20,140""#), "{svg}");
        assert!(svg.contains(r#"x="20" y="334">h<"#), "{svg}");
    }

    #[test]
    fn black_and_white_has_no_other_colour() {
        let svg = diagram(Style::BlackAndWhite).to_string();
        let colours: Vec<&str> = svg.split('#').skip(1).map(|rest| &rest[..4]).collect();
        assert!(!colours.is_empty() && colours.iter().all(|it| matches!(*it, "000\"" | "fff\"")));
    }
}
