//! Reading `.map` and `.scen` files.

use crate::io::text;
use crate::path::{Neighbors, PathMap, Step};
use crate::{Result, check, limits, memory};

/// One query of a `.scen` file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scenario {
    /// The start cell.
    pub from: u32,
    /// The goal cell.
    pub to: u32,
    /// The published cost of the cheapest path, with 8 neighbors.
    pub cost: f64,
    /// How far from it the true cost may be: half of the last digit that the file prints.
    pub tolerance: f64,
}

impl Scenario {
    /// Whether `cost` is the published one, as far as its digits tell.
    pub fn agrees(&self, cost: f64) -> bool {
        (cost - self.cost).abs() <= self.tolerance + DRIFT * self.cost
    }
}

/// How far a sum of steps may be from the true cost, as a share of it. The published files add up a
/// square root of 2 that was rounded to `f32`.
const DRIFT: f64 = 1e-7;

/// For each byte that is a tile, in either case, whether it is a wall.
static IS_WALL: [Option<bool>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0);
    while byte < 256 {
        table[byte] = match (byte as u8).to_ascii_uppercase() {
            b'.' | b'G' | b'S' => Some(false),
            b'@' | b'O' | b'T' | b'W' => Some(true),
            _ => None,
        };
        byte += 1;
    }
    table
};

/// The lines that are not blank, trimmed, each with its number. They may end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The start of a line, short enough for a message.
fn excerpt(line: &str) -> &str {
    &line[..line.floor_char_boundary(40)]
}

fn whole(word: &str, name: &str, line: usize) -> Result<u32> {
    word.parse().map_err(|_| {
        invalid!(
            "line {line}: the {name} is {:?}; it must be a whole number from 0 to {}",
            excerpt(word),
            u32::MAX
        )
    })
}

/// Reads a `.map` file: a header with `height` and `width`, the line `map`, and the rows from the top.
///
/// `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are walls.
///
/// ```
/// use quadrille::path::{Neighbors, Step};
///
/// let file = b"type octile\nheight 1\nwidth 3\nmap\n.@.\n";
/// let map = quadrille::io::read_grid_map(file, Neighbors::Eight, Step::Distance)?;
/// assert_eq!(map.walls(), [false, true, false]);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_grid_map(bytes: &[u8], neighbors: Neighbors, step: Step) -> Result<PathMap> {
    let text = text(bytes);
    let mut lines = lines(&text);
    let [width, height] = read_header(&mut lines)?;
    let cells = check::count("cells", u64::from(width) * u64::from(height), limits::MAX_CELLS)?;
    let (mut walls, mut rows) = (memory::with_capacity(cells.min(text.len()))?, 0);
    for (line, row) in lines {
        ensure!(
            rows < height,
            "line {line}: the map has more rows than its height of {height}; correct one of them"
        );
        let tiles = row.bytes().map(|tile| IS_WALL[usize::from(tile)]);
        if let Some(column) = tiles.clone().position(|tile| tile.is_none()) {
            let tile = row[column..].chars().next().unwrap_or_default();
            return Err(invalid!(
                "line {line}, column {}: {tile:?} is no tile; use . G or S for open ground, and @ O T or W for a wall",
                column + 1
            ));
        }
        ensure!(
            row.len() == width as usize,
            "line {line}: the row has {} tiles and the width is {width}; make every row that long",
            row.len()
        );
        walls.extend(tiles.map(|wall| wall == Some(true)));
        rows += 1;
    }
    ensure!(
        rows == height,
        "the map ends after {rows} rows and its height is {height}; the file may be cut short"
    );
    let mut map = PathMap::squares(width, height, neighbors, step)?;
    map.set_walls(&walls).map(|()| map)
}

/// The width and the height.
fn read_header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<[u32; 2]> {
    let mut size = [None; 2];
    for (line, content) in lines {
        let (key, value) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        if let Some(axis) = ["width", "height"].into_iter().position(is) {
            ensure!(size[axis].is_none(), "line {line}: the {key} is given twice; keep one");
            size[axis] = Some(whole(value.trim(), key, line)?);
        } else if is("map") && value.is_empty() {
            let [Some(width), Some(height)] = size else {
                return Err(invalid!(
                    "line {line}: the rows begin with no size; give `height N` and `width N` first"
                ));
            };
            return Ok([width, height]);
        } else {
            ensure!(
                is("type"),
                "line {line}: {:?} is not part of a map's header, which is `type octile`, `height N`, `width N` and `map`",
                excerpt(content)
            );
        }
    }
    Err(invalid!(
        "the file has no line `map`, which comes before the rows; is it empty or cut short?"
    ))
}

/// Reads a `.scen` file for `map`: a `version` line, and then a query on each line.
///
/// A query is: bucket, map name, width, height, start x, start y, goal x, goal y, cost. A query for
/// a map of another size is refused.
pub fn read_scenarios(bytes: &[u8], map: &PathMap) -> Result<Vec<Scenario>> {
    let size =
        map.size().ok_or_else(|| invalid!("scenarios need a map of squares, not of a mesh"))?;
    let text = text(bytes);
    let mut lines = lines(&text).peekable();
    ensure!(lines.peek().is_some(), "the scenario file is empty; it starts with `version 1`");
    lines.next_if(|(_, line)| {
        line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
    });
    let mut scenarios = Vec::new();
    for (line, content) in lines {
        memory::push(&mut scenarios, read_scenario(content, line, map, size)?)?;
    }
    Ok(scenarios)
}

fn read_scenario(
    content: &str,
    line: usize,
    map: &PathMap,
    [columns, rows]: [u32; 2],
) -> Result<Scenario> {
    // From the end, since a map's name may hold spaces.
    let mut words = content.split_whitespace().rev();
    let [cost, to_y, to_x, from_y, from_x, height, width, name] =
        [(); 8].map(|()| words.next().unwrap_or(""));
    ensure!(
        words.next().is_some() && name.parse::<u32>().is_err(),
        "line {line}: {:?} is no scenario; give bucket, map name, width, height, start x, start y, goal x, goal y and cost, with tabs or spaces between them",
        excerpt(content)
    );
    let (width, height) = (whole(width, "width", line)?, whole(height, "height", line)?);
    ensure!(
        [width, height] == [columns, rows],
        "line {line}: the scenario is for a map of {width} by {height}, and this one is {columns} by {rows}; give the map that it was made for"
    );
    let cell = |x, y, name| {
        map.square(whole(x, name, line)?, whole(y, name, line)?)
            .map_err(|error| error.about(format_args!("line {line}, {name}")))
    };
    let tolerance = last_digit(cost) / 2.0;
    let Some(cost) = cost.parse().ok().filter(|cost: &f64| cost.is_finite() && *cost >= 0.0) else {
        return Err(invalid!(
            "line {line}: the cost is {:?}; it must be a number of 0 or more, with a decimal point and no comma",
            excerpt(cost)
        ));
    };
    Ok(Scenario {
        from: cell(from_x, from_y, "start")?,
        to: cell(to_x, to_y, "goal")?,
        cost,
        tolerance,
    })
}

/// What the last digit of a number is worth: 0.01 for `244.95`, and 100 for `1.2e3`.
fn last_digit(number: &str) -> f64 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    libm::exp10(exponent.parse().unwrap_or(0.0) - decimals as f64).min(f64::MAX)
}
