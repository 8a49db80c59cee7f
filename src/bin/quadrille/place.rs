//! `quadrille place`.

use std::path::PathBuf;

use quadrille::glam::DVec2;

use quadrille::placement::{Candidate, Verdict};
use quadrille::{Error, Result, io};
use serde_json::{Value, json};

use crate::output::Output;
use crate::values::pair;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The towers, the paths and the rules
    #[arg(value_name = "SCENE.json")]
    scene: PathBuf,
    /// A spot to check; give it once for each
    #[arg(long, value_name = "X,Y", value_parser = pair::<f64>, allow_hyphen_values = true, required = true)]
    at: Vec<[f64; 2]>,
    /// Also find the nearest legal spot within this distance of each
    #[arg(long, value_name = "DISTANCE")]
    snap: Option<f64>,
    /// Room to spare round a snapped spot
    #[arg(long, value_name = "LENGTH", default_value_t = 0.0, requires = "snap")]
    clearance: f64,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let placement = io::load_scene(&args.scene)?;
    let spots: Vec<DVec2> = args.at.into_iter().map(DVec2::from).collect();
    let (mut lines, mut results) = (Vec::new(), Vec::new());
    for &spot in &spots {
        let (mut text, mut result) = describe(placement.check(spot)?);
        result["at"] = json!(spot.to_array());
        if let Some(distance) = args.snap {
            let snapped = placement.snap(Candidate::default(), spot, args.clearance, distance)?;
            result["snap"] = json!(snapped.map(|to| to.to_array()));
            match snapped {
                Some(to) if to == spot => {}
                Some(to) => text += &format!("; snaps to {},{}", to.x, to.y),
                None => text += &format!("; no room within {distance}"),
            }
        }
        lines.push(format!("{},{}: {text}", spot.x, spot.y));
        results.push(result);
    }
    let fields = json!({"results": results});
    let is_scene = |file: &&PathBuf| {
        file.canonicalize()
            .is_ok_and(|file| args.scene.canonicalize().is_ok_and(|scene| file == scene))
    };
    if let Some(file) = output.file.as_ref().filter(is_scene) {
        let name = file.display();
        return Err(Error::Invalid(format!(
            "{name} is the scene itself; write the results to another file"
        )));
    }
    output.save_answer(&fields, |format| io::draw_placement(&placement, &spots, format))?;
    output.report(&lines.join("\n"), &fields)
}

fn describe(verdict: Verdict) -> (String, Value) {
    match verdict {
        Verdict::Legal => ("legal".into(), json!({"legal": true, "reason": null})),
        Verdict::Tower(tower) => (
            format!("illegal, too near tower {}", tower.index()),
            json!({"legal": false, "reason": "tower", "tower": tower.index()}),
        ),
        Verdict::Path { path, segment } => (
            format!("illegal, too near segment {segment} of path {path}"),
            json!({"legal": false, "reason": "path", "path": path, "segment": segment}),
        ),
        Verdict::Bounds => {
            ("illegal, outside the bounds".into(), json!({"legal": false, "reason": "bounds"}))
        }
    }
}
