//! A landscape: the heights of a terrain, and the tiles of a world map.

use godot::prelude::*;
use quadrille::glam::dvec2;
use quadrille::memory;
use quadrille::terrain::Terrain;
use quadrille::world::{Island, Noise, NoiseOptions};

use crate::base::points::points_in;
use crate::base::{Answer, color_in, each, extent, packed, whole};

settings! {
    /// An endless landscape of seas, plains and snowy hills.
    ///
    /// It gives a [QuadrilleTerrain3D] its heights, and a [QuadrilleGenerator] its map. The same settings give the
    /// same landscape on every machine.
    pub struct QuadrilleNoise {
        /// Picks one of the landscapes.
        #[export]
        seed, set_seed: [i64] = 0,
        /// From the lowest ground to the highest. The shore is at 0. At 0 the ground is level, to be sculpted.
        #[export(range = (0.0, 200.0, 0.1, or_greater))]
        height, set_height: [f32] = 24.0,
        /// About how wide the largest hills and lakes are: in meters on a terrain, and in tiles on a map.
        #[export(range = (1.0, 1000.0, 0.1, or_greater, exp))]
        feature_size, set_feature_size: [f32] = 32.0,
        /// Layers of detail, each half as wide as the one before.
        #[export(range = (1.0, 16.0, 1.0))]
        octaves, set_octaves: [i64] = 5,
        /// The height of each layer against the one before: 0 is smooth, and 1 jagged.
        #[export(range = (0.0, 1.0, 0.01))]
        roughness, set_roughness: [f32] = NoiseOptions::default().roughness,
        /// The share of all ground that is water.
        #[export(range = (0.0, 1.0, 0.01))]
        water, set_water: [f32] = NoiseOptions::default().water,
        /// The share of the dry ground that is shore.
        #[export(range = (0.0, 1.0, 0.01))]
        shore, set_shore: [f32] = NoiseOptions::default().shore,
        /// The share of the dry ground that is hills.
        #[export(range = (0.0, 1.0, 0.01))]
        hills, set_hills: [f32] = NoiseOptions::default().hills,
        /// The share of the dry ground that is snow.
        #[export(range = (0.0, 1.0, 0.01))]
        snow, set_snow: [f32] = NoiseOptions::default().snow,
        /// If it has a size, the land sinks toward the ellipse in this rectangle, and all is water past that.
        #[export]
        island, set_island: [Rect2] = Rect2::default(),
        /// Whether the sea's surface is drawn in place of the ground below 0, and is a wall to routes. Turn it
        /// off to draw water of your own over the bed.
        #[export]
        sea, set_sea: [bool] = true,
        /// The terrain's vertex colors, one for each of [member color_heights]. With none, it has those of water,
        /// shore, land, hills and snow.
        #[export]
        colors, set_colors: [PackedColorArray] = PackedColorArray::new(),
        /// The rising heights at which the terrain has its [member colors]. It blends between them.
        #[export]
        color_heights, set_color_heights: [PackedFloat32Array] = PackedFloat32Array::new(),
        /// After how many meters the terrain's UVs repeat.
        #[export(range = (0.01, 100.0, 0.01, or_greater))]
        texture_size, set_texture_size: [f32] = 4.0,
    }

    /// The noise at each of some points, from 0 to 1.
    #[func]
    fn sample(&self, points: Variant) -> Answer<PackedFloat32Array> {
        let points = each(points_in("points", &points)?, |at| Ok(at.truncate()))?;
        let mut heights = memory::zeroed(points.len())?;
        self.noise()?.heights_at(&points, &mut heights)?;
        Ok(packed(heights))
    }

    /// The noise in the middle of each tile of a map, from 0 to 1, row after row.
    #[func]
    fn sample_area(&self, area: Rect2i) -> Answer<PackedFloat32Array> {
        Ok(self.window(area)?.heights().unwrap_or_default().into())
    }
}

impl QuadrilleNoise {
    /// What a new terrain shows: the origin is on dry land, and the editor's camera is above ground.
    pub fn first() -> Gd<Self> {
        let mut noise = Self::new_gd();
        noise.bind_mut().seed = 67;
        noise
    }

    fn options(&self) -> Answer<NoiseOptions> {
        let (center, radii) = (self.island.center(), self.island.size / 2.0);
        let island = Island {
            center: dvec2(center.x.into(), (-center.y).into()),
            radii: dvec2(radii.x.into(), radii.y.into()),
        };
        Ok(NoiseOptions {
            feature_size: self.feature_size,
            octaves: whole("octaves", self.octaves)?,
            roughness: self.roughness,
            water: self.water,
            shore: self.shore,
            hills: self.hills,
            snow: self.snow,
            island: (radii != Vector2::ZERO).then_some(island),
        })
    }

    pub fn noise(&self) -> Answer<Noise> {
        Ok(Noise::with_options(self.seed as u64, self.options()?)?)
    }

    fn window(&self, area: Rect2i) -> Answer<quadrille::world::WorldMap> {
        let [width, height] = extent("the area's size", area.size)?;
        Ok(self.noise()?.window([area.position.x.into(), area.position.y.into()], width, height)?)
    }

    pub fn terrain(&self) -> Answer<Terrain> {
        let mut terrain = match self.height {
            0.0 => Terrain::level().with_sea(Some(0.0))?,
            height => Terrain::noise(self.seed as u64, self.options()?, height)?,
        };
        if !self.sea {
            terrain = terrain.with_sea(None)?;
        }
        let (heights, colors) = (self.color_heights.as_slice(), self.colors.as_slice());
        ensure!(
            heights.len() == colors.len(),
            "the noise has {} colors and {} color_heights; give a height for each color",
            colors.len(),
            heights.len()
        );
        if !colors.is_empty() {
            let stops = heights.iter().zip(colors).map(|(&at, &color)| (at, color_in(color)));
            terrain = terrain.with_colors(&memory::collect(stops)?)?;
        }
        Ok(terrain.with_texture_size(self.texture_size)?)
    }
}
