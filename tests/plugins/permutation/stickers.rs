//! Cubes and the pyraminx as stickers that geometry turns. Nothing here knows of pieces or twists.

type Point = [i32; 4];

/// Each sticker's place and colour.
#[derive(Clone)]
pub struct Stickers {
    /// Of a cube, or `None` for the pyraminx.
    size: Option<i32>,
    all: Vec<(Point, usize)>,
}

impl Stickers {
    /// On a cube a point is (right, up, front), in half stickers from the middle. On the pyraminx it
    /// is how far a sticker lies towards U, L, R and B, in ninths.
    pub fn solved(puzzle: &str) -> Self {
        let size = puzzle[..1].parse::<i32>().ok();
        let is_sticker = |point: &Point| match size {
            Some(size) => {
                let is_within = |at: &&i32| at.abs() < size && (*at + size) % 2 == 1;
                point[3] == 0
                    && point[..3].iter().any(|at| at.abs() == size)
                    && point[..3].iter().filter(is_within).count() == 2
            }
            None => {
                let count = |rest| point.iter().filter(|&&at| at > 0 && at % 3 == rest).count();
                point.contains(&0) && point.iter().sum::<i32>() == 9 && count(1).max(count(2)) == 3
            }
        };
        let points = (0..11_i32.pow(4)).map(|code| [1, 11, 121, 1331].map(|at| code / at % 11 - 3));
        let all: Vec<_> = points.filter(is_sticker).map(|it| (it, face(size, it))).collect();
        assert_eq!(all.len() as i32, size.map_or(36, |size| 6 * size * size));
        Self { size, all }
    }

    /// Whether each face has one colour, however the puzzle is held.
    pub fn is_solved(&self) -> bool {
        let mut colours = [None; 6];
        let fits =
            |&(point, colour)| *colours[face(self.size, point)].get_or_insert(colour) == colour;
        self.all.iter().all(fits)
    }

    pub fn after(&self, moves: &str) -> Self {
        let mut next = self.clone();
        for word in moves.split_whitespace() {
            let name = word.trim_end_matches(['2', '\'']);
            // Eleven turns undo one, whether a move's order is 3 or 4.
            let times =
                if word.contains('2') { 2 } else { 1 } * if word.contains('\'') { 11 } else { 1 };
            for (point, _) in &mut next.all {
                for _ in 0..times % if self.size.is_some() { 4 } else { 3 } {
                    *point = match self.size {
                        Some(_) => turn_cube(name, *point),
                        None => turn_pyraminx(name, *point),
                    };
                }
            }
        }
        next
    }
}

fn face(size: Option<i32>, point: Point) -> usize {
    match size {
        Some(size) => (0..6).find(|face| point[face / 2] == [size, -size][face % 2]).unwrap(),
        None => point.iter().position(|&at| at == 0).unwrap(),
    }
}

fn turn_cube(name: &str, mut point: Point) -> Point {
    let (face, heights) = match name {
        "x" | "y" | "z" => (["R", "U", "F"]["xyz".find(name).unwrap()].to_owned(), -3..=3),
        "M" | "E" | "S" => (["L", "D", "F"]["MES".find(name).unwrap()].to_owned(), 0..=0),
        "U" | "R" | "F" | "D" | "L" | "B" => (name.to_owned(), 1..=3),
        wide => (wide[..1].to_uppercase(), 0..=3),
    };
    let index = "RLUDFB".find(&face).unwrap();
    let (axis, sign) = (index / 2, [1, -1][index % 2]);
    if heights.contains(&(sign * point[axis])) {
        let (one, other) = ((axis + 1) % 3, (axis + 2) % 3);
        (point[one], point[other]) = (sign * point[other], -sign * point[one]);
    }
    point
}

fn turn_pyraminx(name: &str, mut point: Point) -> Point {
    let name = if name == "y" { "Uv" } else { name };
    let corner = "ULRB".find(&name[..1].to_uppercase()).unwrap();
    let lowest = match name {
        "u" | "l" | "r" | "b" => 7,
        "U" | "L" | "R" | "B" => 4,
        _ => 0,
    };
    // From above, L, B and R come clockwise. A half turn takes U to any corner, and XOR is that turn.
    let [first, second, third] = [1, 3, 2].map(|other| other ^ corner);
    if point[corner] >= lowest {
        (point[second], point[third], point[first]) = (point[first], point[second], point[third]);
    }
    point
}
