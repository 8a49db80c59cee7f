//! Routes and sight over a whole world, among its buildings.

use godot::prelude::*;
use quadrille::memory;
use quadrille::path::{Town, Walker};

use super::class::QuadrilleWorld;
use super::searches::{seen_from, view};
use crate::base::ids::{id_in, ids_out};
use crate::base::points::{flatten, vector_in};
use crate::base::{Answer, whole};

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// A line to walk between two points, on the ground and straight but for the corners that it turns. It keeps
    /// `radius` from walls, and ignores blocks. It has no points if there is no way, or if `budget` crossings of edges
    /// were tried in vain.
    #[func]
    fn find_route(
        &mut self,
        from: Variant,
        to: Variant,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 250_000)] budget: i64,
    ) -> Answer<PackedVector3Array> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        let route = self.searcher.route(self.game.map(), from, to, walker(radius, budget)?)?;
        let points = memory::copy(route.points)?;
        Ok(self.points_out(&points))
    }

    /// As [method find_route], in 2D.
    #[func]
    fn find_route_2d(
        &mut self,
        from: Variant,
        to: Variant,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 250_000)] budget: i64,
    ) -> Answer<PackedVector2Array> {
        Ok(flatten(&self.find_route(from, to, radius, budget)?))
    }

    /// As [method find_route], for someone who walks round houses, under arches and over roofs. They climb steps of
    /// up to `step_height` stories.
    #[func]
    fn find_town_route(
        &mut self,
        from: Vector3,
        to: Vector3,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 250_000)] budget: i64,
        #[opt(default = 0.5)] step_height: f32,
    ) -> Answer<PackedVector3Array> {
        let [from, to] = [from, to].map(|at| vector_in(at) + self.origin);
        let blocks = self.game.blocks();
        let step_height = step_height * blocks.layer_height();
        let town = Town { step_height, map: Some(self.game.map()), ..Town::new(blocks) };
        let points =
            memory::copy(self.searcher.route(town, from, to, walker(radius, budget)?)?.points)?;
        Ok(self.points_out(&points))
    }

    /// Whether no wall lies between two points. With an `eye_height` of 0 or more, hills and blocks hide too.
    #[func]
    fn can_see(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<bool> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        Ok(self.game.map().sees(from, to, view(eye_height, Some(self.game.blocks())))?)
    }

    /// As [method can_see], from one point to each of some others: 1 if it is seen, and else 0.
    #[func]
    fn can_see_all(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<PackedByteArray> {
        let (from, to) = (self.point_in("from", &from)?, self.points_in(&to)?);
        let view = view(eye_height, Some(self.game.blocks()));
        seen_from(from, to, |lines, seen| self.game.map().sees_all(lines, view, seen))
    }

    /// The cells within a distance whose centers are seen from that of one cell, walls included.
    #[func]
    fn get_visible_cells(
        &mut self,
        from: i64,
        distance: f64,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<PackedInt64Array> {
        let view = view(eye_height, Some(self.game.blocks()));
        ids_out(
            self.sight
                .cells_infinite(self.game.map(), id_in(from)?, distance, view)?
                .iter()
                .copied(),
        )
    }
}

fn walker(radius: f32, budget: i64) -> Answer<Walker> {
    Ok(Walker { radius, budget: Some(whole("budget", budget)? as usize) })
}
