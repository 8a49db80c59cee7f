//! The ground's chunks, from the workers into the scene.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use godot::prelude::*;
use quadrille::glam::DVec3;
use quadrille::grid::{Loader, Pace};
use quadrille::{Axes, Chunk, Grid};

use super::scenery::Scenery;
use crate::base::Answer;
use crate::base::meshes::{Surface, upload};

/// A chunk that is shown.
#[derive(Clone, Copy)]
pub struct Site {
    /// Where the world wraps, the chunk that this one is a copy of.
    pub home: Chunk,
    pub center: DVec3,
    pub cells: usize,
}

pub enum Event {
    Entered(Chunk, Gd<Node3D>),
    Changed(Chunk, Gd<Node3D>),
    Exited(Chunk),
}

#[derive(Default)]
pub struct Stream {
    loader: Option<Loader<(Site, Surface)>>,
    pub scenery: Scenery,
    pub sites: BTreeMap<Chunk, Site>,
    /// It rises whenever `sites` changes.
    pub revision: u64,
    pub events: Vec<Event>,
    /// What Godot took to make meshes, shapes and nodes.
    pub engine_time: Duration,
}

impl Stream {
    /// Drops all chunks, and goes on with those of `grid`.
    pub fn restart(&mut self, grid: Option<&Grid>) {
        self.scenery.clear();
        self.events.extend(std::mem::take(&mut self.sites).into_keys().map(Event::Exited));
        self.revision += 1;
        self.loader = grid.cloned().map(|grid| {
            Loader::with(grid.clone(), move |chunk, patch| {
                let (home, mesh) = (patch.chunk(), patch.mesh());
                let site = Site { home, center: grid.chunk_point(chunk), cells: mesh.cell_count() };
                Ok((site, Surface::new(mesh, Axes::Godot)?))
            })
        });
    }

    pub fn pending(&self) -> usize {
        self.loader.as_ref().map_or(0, Loader::pending)
    }

    pub fn refresh(&mut self, chunks: &[Chunk]) -> Answer {
        match &mut self.loader {
            Some(loader) if !chunks.is_empty() => Ok(loader.refresh(chunks)?),
            _ => Ok(()),
        }
    }

    pub fn update(&mut self, camera: DVec3, range: f64, pace: Pace, solid: bool) -> Answer {
        let Some(loader) = &mut self.loader else { return Ok(()) };
        loader.update(camera, range, pace)?;
        for &chunk in loader.left() {
            self.scenery.hide(chunk);
            self.sites.remove(&chunk);
            self.events.push(Event::Exited(chunk));
            self.revision += 1;
        }
        for (chunk, (site, surface)) in loader.entered() {
            let arrays = (!surface.is_empty()).then(|| surface.arrays(false));
            let faces = solid.then(|| surface.faces());
            let start = Instant::now();
            let mesh = upload(arrays.as_slice());
            let node = self.scenery.show(chunk, site.center, &mesh, faces.as_ref());
            self.engine_time += start.elapsed();
            self.events.push(match self.sites.insert(chunk, site) {
                Some(_) => Event::Changed(chunk, node),
                None => Event::Entered(chunk, node),
            });
            self.revision += 1;
        }
        Ok(())
    }
}
