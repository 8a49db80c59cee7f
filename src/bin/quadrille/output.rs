//! The options that every command takes, and what it prints.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use quadrille::io::{self, Drawing, Format, MeshStyle};
use quadrille::{Error, Mesh, Result};
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write this file; its extension picks the format: .png, .svg, .obj, .glb or .json
    #[arg(short = 'o', long = "output", value_name = "FILE", global = true)]
    pub file: Option<PathBuf>,
    /// Threads to use; 0 is all cores
    #[arg(long, value_name = "N", default_value_t = 0, global = true)]
    threads: usize,
    /// Print the summary as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    /// Sets the threads, and refuses a file that cannot be written before any work is spent on it.
    pub fn prepare(&self) -> Result<()> {
        if let Some(file) = &self.file {
            Format::of(file)?;
            // A trial write that stops before its first byte meets any refusal, and leaves no file.
            match io::write_file(file, |_| Err(Error::Callback(String::new()))) {
                Err(Error::Callback(_)) => {}
                other => other?,
            }
        }
        quadrille::threads::set(self.threads)
    }

    /// Whether the file to write is a picture.
    pub fn is_picture(&self) -> bool {
        matches!(self.format(), Ok(Some(Format::Png | Format::Svg)))
    }

    /// Writes a mesh, if a file was asked for.
    pub fn save_mesh(&self, mesh: &Mesh, style: &MeshStyle) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let _writing = Progress::spinner("writing");
        io::save_mesh(mesh, style, file)
    }

    /// The format of the file to write, if one was asked for.
    pub fn format(&self) -> Result<Option<Format>> {
        self.file.as_deref().map(Format::of).transpose()
    }

    /// Refuses a mesh's format for a `subject` that is written as a picture or as JSON.
    pub fn check_not_mesh(&self, subject: &str) -> Result<()> {
        let Some(Format::Obj | Format::Glb) = self.format()? else { return Ok(()) };
        Err(Error::Invalid(format!("{subject} is not a mesh; write it as .png, .svg or .json")))
    }

    /// Writes `fields` or the picture that `draw` makes, if a file was asked for.
    pub fn save_answer(
        &self,
        fields: &impl serde::Serialize,
        draw: impl FnOnce(Format) -> Result<Drawing>,
    ) -> Result<()> {
        match self.file.as_ref().zip(self.format()?) {
            Some((file, Format::Json)) => io::write_file(file, |out| Ok(write_json(out, fields)?)),
            Some((file, format)) => draw(format)?.save(file),
            None => Ok(()),
        }
    }

    /// Writes a mesh, if a file was asked for, and prints its summary.
    pub fn save_and_report(&self, mesh: &Mesh, style: &MeshStyle) -> Result<()> {
        self.save_mesh(mesh, style)?;
        let (text, fields) = mesh_summary(mesh)?;
        self.report(&text, &fields)
    }

    /// Prints `fields` if `--json` was given, and otherwise `text`.
    pub fn report(&self, text: &str, fields: &impl serde::Serialize) -> Result<()> {
        let mut out = std::io::stdout().lock();
        let printed =
            if self.json { write_json(&mut out, fields) } else { writeln!(out, "{text}") };
        printed.map_err(|error| Error::Io(format!("cannot write to standard output: {error}")))
    }
}

/// Writes one line of JSON.
fn write_json(out: &mut dyn Write, fields: &impl serde::Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, fields)?;
    writeln!(out)
}

/// Tells the user of something that does not stop the command.
pub fn warn(message: std::fmt::Arguments) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}

/// The options of a mesh's picture.
#[derive(clap::Args)]
pub struct Picture {
    /// The length of a picture's longer side
    #[arg(long, value_name = "N", default_value_t = MeshStyle::default().pixels, help_heading = "Output")]
    pixels: u32,
}

impl Picture {
    pub fn style(&self) -> MeshStyle<'static> {
        MeshStyle { pixels: self.pixels, ..MeshStyle::default() }
    }
}

/// What every command that makes a mesh reports, as text and as fields. A command may add to both.
pub fn mesh_summary(mesh: &Mesh) -> Result<(String, Value)> {
    Ok(summary(mesh.vertex_count(), mesh.cell_count(), mesh.border_edge_count()?, mesh.area()))
}

/// The same, from the numbers alone.
pub fn summary(vertices: usize, cells: usize, border_edges: usize, area: f64) -> (String, Value) {
    // Positions are `f32`, so more digits than that would be noise.
    let shown = if (area as f32).is_normal() || area == 0.0 {
        (area as f32).to_string()
    } else {
        format!("{area:.6e}")
    };
    (
        format!("{vertices} vertices, {cells} cells, {border_edges} border edges, area {shown}"),
        json!({"vertices": vertices, "cells": cells, "border_edges": border_edges, "area": area}),
    )
}

/// A bar on standard error that appears once work has taken a while, if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(doing: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("a valid template");
        Self {
            bar: ProgressBar::hidden().with_style(style).with_message(doing),
            started: Instant::now(),
        }
    }

    /// For work whose length is not known: it turns until it is dropped.
    pub fn spinner(doing: &'static str) -> Self {
        let bar = ProgressBar::new_spinner().with_message(doing);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar, started: Instant::now() }
    }

    /// Shows that `done` of `total` parts are finished.
    pub fn set(&self, done: usize, total: usize) {
        if self.started.elapsed() > Duration::from_millis(200) {
            if self.bar.length().is_none() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_length(total as u64);
            self.bar.set_position(done as u64);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
