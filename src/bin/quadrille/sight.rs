//! `quadrille sight`.

use std::path::PathBuf;

use quadrille::path::{Neighbors, Sight, Step, View};
use quadrille::{Result, io, memory};

use crate::output::Output;
use crate::values::pair;

#[derive(clap::Args)]
pub struct Args {
    /// A map in the format of the Moving AI benchmarks
    #[arg(value_name = "IN.map")]
    map: PathBuf,
    /// The viewer: a column, and a row from the top, both from 0
    #[arg(long, value_name = "X,Y", value_parser = pair::<i64>, allow_hyphen_values = true)]
    from: [i64; 2],
    /// How far it sees, as the straight distance between centers
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    range: f64,
}

#[derive(serde::Serialize)]
struct Fields {
    /// Row after row.
    cells: Vec<[u32; 2]>,
    /// How many of them are walls.
    walls: usize,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    output.check_not_mesh("sight")?;
    let map = io::read_grid_map(&io::read_file(&args.map)?, Neighbors::Four, Step::One)?;
    let (from, [columns, _]) =
        (map.square(args.from[0], args.from[1])?, map.size().unwrap_or([1, 1]));
    let mut seen = memory::copy(Sight::new().cells(&map, from, args.range, View::default())?)?;
    seen.sort_unstable();

    let cells = memory::collect(seen.iter().map(|cell| [cell % columns, cell / columns]))?;
    let walls = seen.iter().filter(|&&cell| map.walls()[cell as usize]).count();
    let text = format!("{} cells are seen, {walls} of them walls", cells.len());
    let fields = Fields { cells, walls };
    output.save_answer(&fields, |format| io::draw_sight(&map, from, &seen, format))?;
    output.report(&text, &fields)
}
