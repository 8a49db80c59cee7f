//! `quadrille path`.

use std::path::PathBuf;
use std::time::Instant;

use quadrille::glam::Vec3;
use quadrille::io::{self, Scenario};
use quadrille::path::{Batch, Neighbors, Outcome, PathMap, Search, Searcher, Step};
use quadrille::{Result, memory};
use serde_json::{Value, json};

use crate::output::{Output, Progress};
use crate::values::{one_of, pair};

/// Scenarios searched at a time. Their paths are dropped before the next are searched.
const SCENARIOS_AT_ONCE: usize = 4096;
/// Scenarios shown in a picture. More would hide the map.
const SCENARIOS_DRAWN: usize = 32;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("query").args(["from", "scenarios"]).required(true)))]
pub struct Args {
    /// A map in the format of the Moving AI benchmarks
    #[arg(value_name = "IN.map")]
    map: PathBuf,
    /// The start: a column, and a row from the top, both from 0
    #[arg(long, value_name = "X,Y", value_parser = pair::<i64>, allow_hyphen_values = true, requires = "to")]
    from: Option<[i64; 2]>,
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = pair::<i64>, allow_hyphen_values = true, conflicts_with = "scenarios")]
    to: Option<[i64; 2]>,
    /// If no path is found, give the one to the cell nearest the goal
    #[arg(long, conflicts_with = "scenarios")]
    partial: bool,
    /// Give up after expanding this many cells
    #[arg(long, value_name = "CELLS", conflicts_with = "scenarios")]
    budget: Option<usize>,
    /// Search for every query of this file
    #[arg(long, value_name = "IN.scen")]
    scenarios: Option<PathBuf>,
    /// Measure landmarks first, which makes each search faster
    #[arg(long)]
    prepare: bool,
    /// How many squares a step may lead to
    #[arg(long, default_value = "8", value_parser = one_of(&[("4", Neighbors::Four), ("8", Neighbors::Eight)]))]
    neighbors: Neighbors,
    /// Also turn the path into a short polyline, and draw that
    #[arg(long)]
    smooth: bool,
}

/// What to print, as text and as fields, and the queries to draw.
type Answer = (String, Fields, Vec<[u32; 2]>);

/// A path may have millions of cells, and as a `Value` each would take over 100 bytes.
#[derive(Default, serde::Serialize)]
struct Fields {
    #[serde(flatten)]
    summary: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Vec<[u32; 2]>>,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    output.check_not_mesh("a path")?;
    let mut map = io::read_grid_map(&io::read_file(&args.map)?, args.neighbors, Step::Distance)?;
    let read = |file| io::read_scenarios(&io::read_file(file)?, &map);
    let scenarios = args.scenarios.as_ref().map(read).transpose()?.unwrap_or_default();
    let cell = |[x, y]: [i64; 2]| map.square(x, y);
    let ends = args.from.map(cell).transpose()?.zip(args.to.map(cell).transpose()?);

    let started = Instant::now();
    if args.prepare {
        map.prepare()?;
    }
    let prepare_seconds = if args.prepare { started.elapsed().as_secs_f64() } else { 0.0 };
    let search = Search { budget: args.budget, partial: args.partial, ..Search::default() };
    let (mut text, mut fields, drawn) = match ends {
        Some((from, to)) => find_one(&map, from, to, search, args.smooth)?,
        None => find_all(&map, &scenarios, args.neighbors)?,
    };
    fields.summary["prepare_seconds"] = json!(prepare_seconds);
    if args.prepare {
        text += &format!("; prepared in {prepare_seconds:.3} s");
    }

    output.save_answer(&fields, |format| {
        let mut searcher = Searcher::new();
        let routes = drawn.into_iter().map(|[from, to]| {
            line(&map, searcher.find(&map, from, to, search)?.cells, args.smooth)
        });
        io::draw_routes(&map, routes, format)
    })?;
    output.report(&text, &fields)
}

fn line(map: &PathMap, cells: &[u32], smooth: bool) -> Result<Vec<Vec3>> {
    let mut points = Vec::new();
    if smooth {
        map.smooth(None, cells, &mut points)?;
    } else {
        cells.iter().try_for_each(|&cell| memory::push(&mut points, map.center(cell)?))?;
    }
    Ok(points)
}

fn find_one(map: &PathMap, from: u32, to: u32, search: Search, smooth: bool) -> Result<Answer> {
    let mut searcher = Searcher::new();
    let path = searcher.find(map, from, to, search)?;
    let ([columns, _], cost) = (map.size().unwrap_or([1, 1]), path.cost);
    let cells = memory::collect(path.cells.iter().map(|cell| [cell % columns, cell / columns]))?;
    let (outcome, mut text) = match path.outcome {
        Outcome::Found => ("found", format!("{} cells, cost {cost:.5}", cells.len())),
        Outcome::OutOfBudget => ("out_of_budget", "no path within the budget".into()),
        Outcome::Unreachable if map.walls()[from as usize] => {
            ("unreachable", "no path: the start is a wall".into())
        }
        Outcome::Unreachable if map.walls()[to as usize] => {
            ("unreachable", "no path: the goal is a wall".into())
        }
        Outcome::Unreachable => ("unreachable", "no path".into()),
    };
    if let Some([x, y]) = cells.last().filter(|_| path.is_partial()) {
        text += &format!("; a partial one to {x},{y} has {} cells, cost {cost:.5}", cells.len());
    }
    let summary = json!({
        "found": path.is_found(), "partial": path.is_partial(), "outcome": outcome,
        "cost": cost, "expanded": path.expanded,
    });
    let mut fields = Fields { summary, cells: Some(cells), points: None };
    if smooth {
        let points = line(map, path.cells, true)?;
        text += &format!("; {} points when smoothed", points.len());
        let places = points.iter().map(|center| [center.x as u32, -center.y as u32]);
        fields.points = Some(memory::collect(places)?);
    }
    Ok((text, fields, vec![[from, to]]))
}

fn find_all(map: &PathMap, scenarios: &[Scenario], neighbors: Neighbors) -> Result<Answer> {
    let ends = |scenario: &Scenario| [scenario.from, scenario.to];
    let (mut batch, mut costs, progress) = (Batch::new(), Vec::new(), Progress::new("searching"));
    let started = Instant::now();
    for some in scenarios.chunks(SCENARIOS_AT_ONCE) {
        batch.find(map, &some.iter().map(ends).collect::<Vec<_>>(), Search::default())?;
        costs.extend(batch.paths().map(|path| path.cost));
        progress.set(costs.len(), scenarios.len());
    }
    let (seconds, count) = (started.elapsed().as_secs_f64(), scenarios.len());
    let found = costs.iter().filter(|cost| cost.is_finite()).count();
    let mut text = format!("{count} scenarios in {seconds:.3} s: {found} have a path");
    let mut summary = json!({"costs": costs, "search_seconds": seconds});
    if neighbors == Neighbors::Eight {
        let matching =
            scenarios.iter().zip(&costs).filter(|(scenario, cost)| scenario.agrees(**cost)).count();
        text += &format!(", {matching} at the published cost");
        summary["matching"] = json!(matching);
    }
    let drawn = scenarios.iter().step_by(count.div_ceil(SCENARIOS_DRAWN).max(1));
    Ok((text, Fields { summary, ..Fields::default() }, drawn.map(ends).collect()))
}
