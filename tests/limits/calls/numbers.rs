//! The usual and the odd values of numbers.

use quadrille::limits::*;

use super::*;

/// Only the start of an array takes odd values: one point, or three items.
const VARIED: usize = 3;

/// The value with which a call succeeds.
fn usual(call: &Call, name: Name) -> f64 {
    let (index, side, cells) = (call.index, call.side as usize, call.cells.max(1));
    let point = |shift: f64, height: f64| {
        let (column, row) = (index / 3 % side, index / 3 / side % side);
        [column as f64 + 0.3 + shift, -0.4 - row as f64 - shift, height][index % 3]
    };
    let whole = match (call.function, name) {
        ("qd_mesh_new" | "qd_mesh_new_in", "corners") => {
            (index / 3 + index % 3) % call.vertices.max(1)
        }
        ("qd_rule_book_read" | "qd_tiles_read", "byte_count") => pointers::file(call).len(),
        ("qd_rule_book_add", "sides") => 4,
        ("qd_rule_book_add", "weight" | "ways" | "way_count") => 1,
        ("qd_solver_new", "q") => 0,
        ("qd_solver_new", "chunk_count") | ("qd_solver_weigh", "factors") => 1,
        ("qd_solver_wish", "targets") => index % cells,
        (route, "goal") if route.contains("_route") => return point(side as f64 / 2.0, 0.0),
        (route, "radius") if route.contains("_route") => return 0.1,
        (_, "step_height" | "headroom" | "bare_ground") => 1,
        (_, "variant_count") => 1,
        ("qd_path_map_smooth", "cell_count") => side,
        ("qd_infinite_map_smooth", "cell_count") => 1,
        ("qd_infinite_map_set_between" | "qd_batch_find_infinite", "count") => 1,
        ("qd_searcher_within_infinite", "limit") => 2,
        (_, "between") => QD_BETWEEN_LINK as usize,
        (_, "pairs") => index % cells,
        ("qd_world_new" | "qd_palette_paint", "tiles") => index % 2,
        ("qd_placement_read" | "qd_mesh_read" | "qd_mesh_read_model", "byte_count") => {
            pointers::file(call).len()
        }
        ("qd_path_map_read" | "qd_path_map_read_scenarios", "byte_count") => {
            pointers::file(call).len()
        }
        (
            "qd_game_world_read" | "qd_game_world_restore" | "qd_game_world_carry_over",
            "byte_count",
        ) => pointers::file(call).len(),
        ("qd_layer_set", "byte_count") => call.cells,
        ("qd_layer_get" | "qd_layer_set", "side") => index % 3,
        ("qd_infinite_map_set_base", "least") | (_, "value_size" | "texture_size" | "amount") => 1,
        ("qd_path_map_sees" | "qd_infinite_map_sees", "count") => side,
        ("qd_sight_cells_infinite", "range") => return 0.5,
        ("qd_game_world_sculpt", "radius") => side.min(20),
        (_, "color_count") => 2,
        (_, "frequency") => 1,
        ("qd_grid_region" | "qd_blocks_grow_town" | "qd_blocks_furnish_town", "radius") => {
            side / 25
        }
        ("qd_grid_rectangle", "columns" | "rows") => side / 15 + 1,
        ("qd_grid_wrapped", "rows") => 2 * side,
        ("qd_mesh_repeating", "first") => [side, 0, 0][index % 3],
        ("qd_mesh_repeating", "second") => [0, side, 0][index % 3],
        ("qd_voronoi_new", "spacing" | "wildness") => 1,
        ("qd_noise_wrapped", "period_x" | "period_y") => side,
        ("qd_organic_hexagon", "side") => side.div_ceil(3),
        ("qd_coords_across", "side") => 1,
        ("qd_coords_touching", "part_count") => call.cells,
        ("qd_grid_chunks" | "qd_grid_chunk_meshes", "count") => side,
        ("qd_grid_chunks" | "qd_grid_chunk_meshes", "q") => index,
        (_, "count" | "cell_count" | "cell_color_count" | "wall_count") => call.cells,
        (_, "vertex_count") => call.vertices,
        (_, "triangle_count") => call.triangles,
        (_, "corner_count") => 3 * call.cells,
        (_, "cell_offsets") => 3 * index,
        (_, "capacity") => 4 * call.cells,
        (_, "q") => call.id(index).0,
        (_, "index") => call.id(index).1,
        (_, "cells" | "from" | "queries" | "triangles" | "path") => index % cells,
        (_, "goal" | "goals" | "to") => cells - 1 - index % cells,
        (_, "walls") => usize::from(index % 7 == 4),
        (_, "columns" | "rows" | "width" | "height" | "lon_count" | "lat_count" | "size") => side,
        (_, "radius" | "range" | "limit" | "max_distance") => 2 * side.min(30),
        (_, "spawn_count" | "goal_count" | "pinned_count" | "tile_count") => 1,
        (_, "wall" | "filled" | "links" | "scale" | "pin_border" | "connected" | "jump") => 1,
        (_, "top" | "edge" | "cell_width" | "layer_height" | "tower_size" | "sizes") => 1,
        (_, "costs" | "normals" | "corners" | "cell") => 1,
        (_, "path_count" | "iterations" | "steps" | "layers" | "octaves" | "draws") => 2,
        (_, "dimensions" | "stage") => 3,
        (_, "side" | "neighbors") => 4,
        (_, "palette_count") => 5,
        (_, "pixels" | "feature_size" | "island_radius_x" | "island_radius_y") => 32,
        (_, "budget") => 1000 * side,
        (_, "relief" | "most") => 128,
        (_, "coordinates") => index / 2 % side,
        (_, "cache_bytes") => 1 << 24,
        (_, "format") => QD_FORMAT_SVG as usize,
        (_, "tower") => return handles::first_tower() as f64,
        (_, "heights" | "roughness" | "rock") => return 0.5,
        (_, "water" | "shore" | "hills" | "snow") => return 0.1,
        (_, "direction") => return [0.1, 0.0, -1.0][index % 3],
        (_, "eye" | "speed" | "seconds" | "offsets") => return 0.5,
        (_, "lines" | "position") => return point(0.0, 0.0),
        (_, "origin") => return point(0.0, 5.0),
        (_, "b" | "end") => return point(side as f64 / 2.0, 0.0),
        (_, "bounds") => return [-1e3, -1e3, 0.0, 1e3, 1e3, 0.0][index % 6],
        ("qd_searcher_find" | "qd_searcher_within", "start") => 0,
        (_, "points" | "positions" | "centers" | "spots" | "point" | "center") => {
            return point(0.0, 0.0);
        }
        (_, "a" | "start" | "camera" | "cursor") => return point(0.0, 0.0),
        _ => 0,
    };
    whole as f64
}

/// One past each limit that a number of this name has.
fn past_limit(name: Name) -> Vec<i128> {
    let limits: &[usize] = match name {
        "q" | "r" | "origin_q" | "origin_r" => &[MAX_CHUNK_COORDINATE as usize],
        "columns" | "rows" | "lon_count" | "lat_count" | "size" | "radius" => &[MAX_CELLS],
        "width" | "height" => &[MAX_WORLD_TILES],
        "side" => &[MAX_CHUNK_SIDE, MAX_CELLS],
        "iterations" => &[MAX_INFINITE_SWEEPS, MAX_SWEEPS],
        "pixels" | "scale" => &[MAX_PICTURE_SIDE],
        "layer" | "layers" | "level" => &[MAX_LAYERS - 1, MAX_LAYERS],
        "frequency" => &[MAX_PLANET_FREQUENCY],
        "budget" => &[MAX_SEARCH_BUDGET],
        "draws" => &[MAX_WALL_DRAWS],
        "value_size" => &[MAX_VALUE_BYTES],
        "octaves" => &[MAX_OCTAVES],
        "steps" => &[MAX_CAVE_STEPS],
        "count" => &[MAX_THREADS],
        "corners" => &[255],
        "coordinates" => &[16 * MAX_CHUNK_COORDINATE as usize + 7],
        _ => &[],
    };
    limits.iter().map(|&limit| limit as i128 + 1).collect()
}

/// A legal value at which the result needs more than 1 GB, or else is the greatest.
fn large(function: Name, name: Name) -> Option<i128> {
    Some(match (function, name) {
        ("qd_grid_region" | "qd_blocks_grow_town" | "qd_blocks_furnish_town", "radius") => 380,
        ("qd_organic_hexagon", "side") => 2000,
        ("qd_grid_rectangle", "columns" | "rows") => 50_000,
        ("qd_noise_window", "width" | "height") => 89_000_000,
        (_, "columns" | "rows" | "lon_count" | "lat_count") => 20_000_000,
        (_, "pixels") => 16_384,
        (_, "scale") => 1000,
        (_, "q" | "r" | "origin_q" | "origin_r") => MAX_CHUNK_COORDINATE.into(),
        _ => return None,
    })
}

fn integer(call: &mut Call, name: Name, [least, most]: [i128; 2]) -> i128 {
    let usual = usual(call, name) as i128;
    if call.index >= VARIED {
        return usual;
    }
    let mut odd = vec![0, 1, 2, 3, 4, 5, 6, usual + 1, -1, least, most / 2 + 1, most - 1, most];
    odd.extend(past_limit(name));
    odd.extend(large(call.function, name).filter(|_| call.driver.wants_large()));
    if most == usize::MAX as i128 {
        odd.push(MAX_ARRAY_ITEMS as i128 + 1);
    }
    odd.retain(|value| (least..=most).contains(value) && *value != usual);
    odd.sort_unstable();
    odd.dedup();
    let small = call.driver.bits().map(|bits| i128::from(bits % 16));
    let value = small.or_else(|| call.pick(name, &odd)).unwrap_or(usual);
    if call.function == "qd_world_new" && matches!(name, "width" | "height") {
        call.area = call.area.saturating_mul(value as usize);
        if name == "height" && call.area <= MAX_WORLD_TILES {
            call.longest = call.area.max(1);
        }
    }
    value
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            fn make(call: &mut Call, name: Name) -> Self {
                integer(call, name, [Self::MIN.into(), Self::MAX.into()]) as Self
            }
        }
    )*};
}
integers!(u8 u32 i32 u64 i64);

impl Argument for usize {
    fn make(call: &mut Call, name: Name) -> Self {
        let count = integer(call, name, [0, Self::MAX as i128]) as Self;
        if count <= MAX_ARRAY_ITEMS && name != "draws" {
            call.longest = call.longest.max(count);
        }
        count
    }
}

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            fn make(call: &mut Call, name: Name) -> Self {
                let usual = usual(call, name) as Self;
                if call.index >= VARIED {
                    return usual;
                }
                let odd = [
                    Self::NAN, Self::INFINITY, Self::NEG_INFINITY, Self::from_bits(1),
                    Self::MAX, Self::MIN, 0.0, -1.0, 1e-9, 1e9, 1e30,
                ];
                let any = call.driver.bits().map(|bits| Self::from_bits(bits as _));
                any.or_else(|| call.pick(name, &odd)).unwrap_or(usual)
            }
        }
    )*};
}
floats!(f32 f64);

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn make(call: &mut Call, name: Name) -> Self {
        let item = call.index;
        let items = std::array::from_fn(|place| {
            call.index = item * N + place;
            T::make(call, name)
        });
        call.index = item;
        items
    }
}
