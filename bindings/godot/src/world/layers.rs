//! The layers of a world, which outlast a change of its settings.

use quadrille::layer::{Layer, Place};
use quadrille::{CellId, Edge, GameWorld, LayerKey, VertexId};

use crate::base::Answer;

/// Every type of value is kept as four bytes.
#[derive(Clone, Copy)]
pub enum Key {
    Cells(LayerKey<CellId, u32>),
    Vertices(LayerKey<VertexId, u32>),
    Edges(LayerKey<Edge, u32>),
}

struct Entry {
    name: String,
    base: u32,
    places: i64,
    key: Key,
}

#[derive(Default)]
pub struct Layers(Vec<Entry>);

fn add<P: Place>(game: &mut GameWorld, name: &str, base: u32) -> Answer<LayerKey<P, u32>> {
    Ok(game.add_layer(name, Layer::constant(game.grid(), base)?)?)
}

impl Layers {
    /// Returns the layer's number.
    pub fn add(
        &mut self,
        game: &mut GameWorld,
        name: &str,
        base: u32,
        places: i64,
    ) -> Answer<usize> {
        // A script that runs again asks for the layer that it made before.
        let same = |it: &Entry| (it.name.as_str(), it.base, it.places) == (name, base, places);
        if let Some(number) = self.0.iter().position(same) {
            return Ok(number);
        }
        let key = match places {
            0 => Key::Cells(add(game, name, base)?),
            1 => Key::Vertices(add(game, name, base)?),
            2 => Key::Edges(add(game, name, base)?),
            _ => return Err(failure!("places is {places}; it must be from 0 to 2")),
        };
        self.0.push(Entry { name: name.into(), base, places, key });
        Ok(self.0.len() - 1)
    }

    pub fn key(&self, number: usize) -> Key {
        self.0[number].key
    }

    /// The same layers, with the same numbers, in another world.
    pub fn again(&self, game: &mut GameWorld) -> Answer<Self> {
        let mut layers = Self::default();
        for Entry { name, base, places, .. } in &self.0 {
            layers.add(game, name, *base, *places)?;
        }
        Ok(layers)
    }
}
