//! `quadrille solve`.

use std::path::PathBuf;
use std::time::Instant;

use quadrille::grid::Wrap;
use quadrille::io::{self, Format, SolutionStyle, TileArt};
use quadrille::solve::{Beyond, Rules, Solver};
use quadrille::{Error, Result};
use serde_json::json;

use crate::output::{Output, Progress, warn};
use crate::values::{WRAPS, one_of, pair};

#[derive(clap::Args)]
pub struct Args {
    /// Tiles and their neighbors; a PNG is drawn from the tiles' own, in the folder of the same name
    #[arg(value_name = "RULES.xml")]
    rules: PathBuf,
    /// The cells in each row, and the rows
    #[arg(long, value_name = "COLUMNS,ROWS", value_parser = pair::<u32>)]
    size: [u32; 2],
    /// Use only the tiles of this subset
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make opposite borders fit each other
    #[arg(long, value_parser = one_of(WRAPS), ignore_case = true)]
    wrap: Option<Wrap>,
    /// Put a tile in a cell, such as 3,2=corner in any turn or "3,2=corner 1"; may be repeated
    #[arg(long, value_name = "X,Y=TILE", value_parser = wish)]
    pin: Vec<Wish>,
    /// Keep a tile, or one turn of it, from a cell; may be repeated
    #[arg(long, value_name = "X,Y=TILE", value_parser = wish)]
    forbid: Vec<Wish>,
    /// Solve as though this tile lay all round
    #[arg(long, value_name = "TILE")]
    border: Option<String>,
    /// Join the tiles' ways into one network
    #[arg(long)]
    connected: bool,
    /// Steps of repair for each cell, before it gives up
    #[arg(long, value_name = "STEPS", default_value_t = Solver::USUAL_BUDGET)]
    budget: u32,
    /// Also list the tiles that can never be placed, and why
    #[arg(long)]
    check: bool,
    /// The pixels along a cell of a picture [default: those of the tiles' PNGs, or 16]
    #[arg(long, value_name = "PIXELS", help_heading = "Output")]
    scale: Option<u32>,
}

#[derive(Clone)]
struct Wish {
    at: [u32; 2],
    tile: String,
}

fn wish(text: &str) -> Result<Wish, String> {
    let (at, tile) = text.split_once('=').ok_or("give a cell and a tile, such as 3,2=corner")?;
    Ok(Wish { at: pair(at)?, tile: tile.into() })
}

impl Wish {
    fn resolve(
        &self,
        rules: &Rules,
        [columns, rows]: [u32; 2],
    ) -> Result<(u32, std::ops::Range<u32>)> {
        let [x, y] = self.at;
        if x >= columns || y >= rows {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is outside the {columns} x {rows} cells; they count from 0"
            )));
        }
        let one = |_| rules.variant(&self.tile).map(|variant| variant..variant + 1);
        Ok((y * columns + x, rules.variants_of(&self.tile).or_else(one)?))
    }
}

impl Args {
    fn solver(&self, rules: &Rules) -> Result<Solver> {
        let mut solver = Solver::rectangle(rules, self.size, self.wrap, 1)?;
        for wish in &self.pin {
            wish.resolve(rules, self.size)
                .and_then(|(cell, variants)| solver.allow(cell, variants))?;
        }
        for wish in &self.forbid {
            wish.resolve(rules, self.size)
                .and_then(|(cell, variants)| solver.forbid(cell, variants))?;
        }
        solver.border(self.border.as_deref().map_or(Beyond::Anything, Beyond::Tile))?;
        solver.connected(self.connected)?;
        solver.budget(self.budget).map(|()| solver)
    }
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let rules = io::load_rules(&args.rules, args.subset.as_deref())?.rules()?;
    let format = output.format()?;
    let art = if format == Some(Format::Png) { TileArt::load(&rules, &args.rules)? } else { None };
    let style = SolutionStyle { art: art.as_ref(), scale: args.scale };
    format.map(|format| style.check(format, args.size)).transpose()?;

    let (solving, started) = (Progress::spinner("solving"), Instant::now());
    let solver = args.solver(&rules)?;
    let (outcome, seconds) = (solver.solve(args.seed)?, started.elapsed().as_secs_f64());
    let unplaceable = args.check.then(|| solver.check()).transpose()?;
    drop(solving);

    let ([columns, rows], variants) = (args.size, rules.variants().len());
    let mut fields =
        json!({"solved": outcome.is_ok(), "solve_seconds": seconds, "variants": variants});
    let mut text = match (&outcome, output.file.as_ref().zip(format)) {
        (Ok(solution), file) => {
            if let Some((file, format)) = file {
                let _writing = Progress::spinner("writing");
                io::write_file(file, |out| {
                    io::write_solution(&rules, solution, args.size, format, &style, out)
                })?;
            }
            format!("solved {columns} x {rows} cells with {variants} variants in {seconds:.3} s")
        }
        (Err(conflict), file) => {
            file.inspect(|(file, _)| warn(format_args!("{} was not written", file.display())));
            let at = |cell: u32| [cell % columns, cell / columns];
            fields["conflict"] = json!({
                "cell": at(conflict.place),
                "neighbors": Vec::from_iter(conflict.neighbors.iter().map(|it| at(it.place))),
                "pins": Vec::from_iter(conflict.pins.iter().copied().map(at)),
                "message": conflict.to_string(),
            });
            format!("not solved: {conflict}")
        }
    };
    if let Some(tiles) = unplaceable {
        let lines: Vec<String> = tiles.iter().map(ToString::to_string).collect();
        text += &if lines.is_empty() {
            "\nevery tile can be placed".into()
        } else {
            format!("\n{}", lines.join("\n"))
        };
        fields["unplaceable"] = json!(lines);
    }
    output.report(&text, &fields)
}
