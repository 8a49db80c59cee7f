//! World maps.

use godot::prelude::*;
use quadrille::world::{Caves, RandomTiles, WorldGenerator};

use crate::base::ids::ids_in;
use crate::base::{Answer, color_out, engine, extent, given, packed, whole};
use crate::settings::{QuadrilleNoise, settings};
use crate::world::QuadrilleWorld;

settings! {
    /// Makes world maps: landscapes, caves or random tiles.
    ///
    /// A map is a byte for each tile of a rectangle, or for each cell of any grid. The same settings give the same
    /// map on every machine.
    pub struct QuadrilleGenerator {
        /// The kind of map.
        #[export(enum = (Landscape, Caves, Random))]
        kind, set_kind: [i64] = 0,
        /// The landscape, which has a seed of its own. With none, it is the usual one for [member seed].
        #[export]
        noise, set_noise: [Option<Gd<QuadrilleNoise>>] = None,
        /// Picks one of the maps.
        #[export]
        seed, set_seed: [i64] = 0,
        /// The share of a cave's tiles that start as rock.
        #[export(range = (0.0, 1.0, 0.01))]
        rock, set_rock: [f32] = Caves::new(0).rock,
        /// How many times caves are smoothed.
        #[export(range = (0.0, 100.0, 1.0))]
        steps, set_steps: [i64] = i64::from(Caves::new(0).steps),
        /// Whether tunnels join all caves. The map must be finite.
        #[export]
        connected, set_connected: [bool] = false,
    }

    /// Tiles are 0 for water, 1 for shore, 2 for land, 3 for hills and 4 for snow.
    #[constant]
    const LANDSCAPE: i64 = 0;
    /// Tiles are 0 where open and 1 for rock.
    #[constant]
    const CAVES: i64 = 1;
    /// Tiles are 0 or 1, evenly.
    #[constant]
    const RANDOM: i64 = 2;

    /// The tiles of a rectangle, row after row. A landscape is endless, and any `position` of it can be asked for.
    #[func]
    fn generate(&self, size: Vector2i, #[opt(default = Vector2i::ZERO)] position: Vector2i) -> Answer<PackedByteArray> {
        let [width, height] = extent("size", size)?;
        let map = if self.kind == Self::LANDSCAPE {
            self.landscape()?.window([position.x.into(), position.y.into()], width, height)?
        } else {
            ensure!(position == Vector2i::ZERO, "position is {position}; only a landscape is endless, so leave it out");
            self.generator()?.generate(width, height)?
        };
        Ok(map.tiles().into())
    }

    /// The tile of each of some cells of a world. A cell gets the same whatever is asked for with it.
    #[func]
    fn generate_for(&self, world: Option<Gd<QuadrilleWorld>>, cells: PackedInt64Array) -> Answer<PackedByteArray> {
        let world = given("world", world)?;
        Ok(self.generator()?.generate_for(world.bind().grid(), &ids_in(&cells)?)?.into())
    }

    /// A color that suits each of some tiles.
    #[func]
    fn get_colors(&self, tiles: PackedByteArray) -> Answer<PackedColorArray> {
        Ok(packed(self.generator()?.palette().colors(tiles.as_slice())?.into_iter().map(color_out)))
    }

    /// An `Image` of a map, with a pixel for each tile.
    #[func]
    fn make_image(&self, size: Vector2i) -> Answer<Option<Gd<Resource>>> {
        let colors = self.generator()?.palette().colors(self.generate(size, Vector2i::ZERO)?.as_slice())?;
        let pixels = quadrille::memory::collect(colors.iter().map(|it| [it.r, it.g, it.b, it.a]))?;
        Ok(Some(engine::image(size, &pixels.as_flattened().into())))
    }
}

impl QuadrilleGenerator {
    fn landscape(&self) -> Answer<quadrille::world::Noise> {
        let usual = || Ok(quadrille::world::Noise::new(self.seed as u64));
        self.noise.as_ref().map_or_else(usual, |noise| noise.bind().noise())
    }

    fn generator(&self) -> Answer<Box<dyn WorldGenerator>> {
        let (seed, rock, connected) = (self.seed as u64, self.rock, self.connected);
        Ok(match self.kind {
            Self::LANDSCAPE => Box::new(self.landscape()?),
            Self::CAVES => {
                Box::new(Caves { seed, rock, steps: whole("steps", self.steps)?, connected })
            }
            Self::RANDOM => Box::new(RandomTiles::new(seed)),
            kind => return Err(failure!("kind is {kind}; it must be from 0 to {}", Self::RANDOM)),
        })
    }
}
