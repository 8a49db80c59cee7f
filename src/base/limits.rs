//! The most that a caller may ask for. A request past a limit is refused before any work is done.

/// Cells in one mesh.
pub const MAX_CELLS: usize = 100_000_000;
/// Vertices in one mesh.
pub const MAX_VERTICES: usize = 100_000_000;
/// Corners in one mesh: enough for the most cells when each is a hexagon.
pub const MAX_CORNERS: usize = 600_000_000;
/// Cells on one edge, for adjacency: their links grow with the square of this.
pub const MAX_CELLS_ON_EDGE: usize = 32;
/// Corners of one concave cell that is triangulated: the time grows with the square of this.
pub const MAX_CONCAVE_CORNERS: usize = 2048;
/// Cells in a regular grid, which stores none: as many as a `u32` can number.
pub const MAX_REGULAR_CELLS: usize = u32::MAX as usize;
/// Columns, or rows, of a regular grid.
pub const MAX_REGULAR_SIDE: usize = 1_000_000_000;
/// The size of a cell's coordinate in C: no result then passes an `i32`.
pub const MAX_CELL_COORDINATE: usize = 100_000_000;
/// Cells in one ring, range, spiral or line in C, or within some steps of a cell of a grid.
pub const MAX_LISTED_CELLS: usize = 10_000_000;
/// Random walls drawn in one call.
pub const MAX_WALL_DRAWS: usize = 100_000_000;
/// The least size of an edge, a cell or a shape.
pub const MIN_LENGTH: f32 = 1e-9;
/// The greatest size of an edge, a cell or a shape.
pub const MAX_LENGTH: f32 = 1e9;
/// Sweeps of one relaxation of a finite mesh.
pub const MAX_SWEEPS: usize = 100_000;
/// Cells times sweeps in one relaxation.
pub const MAX_CELL_SWEEPS: u64 = 10_000_000_000;
/// Triangles along one side of a chunk of the infinite grid.
pub const MAX_CHUNK_SIDE: usize = 256;
/// Cells in a chunk of a repeating tiling, which holds at least four of its units.
pub const MAX_TILING_CHUNK_CELLS: usize = 1 << 20;
/// Sweeps on the infinite grid, where the halo grows with them.
pub const MAX_INFINITE_SWEEPS: usize = 256;
/// The frequency of a planet: the Earth has about 500,000 at a cell to the meter.
pub const MAX_PLANET_FREQUENCY: usize = 10_000_000;
/// Sweeps on a planet. Many more would shrink a small one faster than it evens out.
pub const MAX_PLANET_SWEEPS: usize = 32;
/// The size of a chunk's `q` and `r`. It leaves room in an `i32` for any halo.
pub const MAX_CHUNK_COORDINATE: i32 = 2_147_000_000;
/// Edges between a request's origin and its farthest vertex: `f32` places it within 1% of an edge.
pub const MAX_EDGES_FROM_ORIGIN: usize = 160_000;
/// Chunks in a streamer's range.
pub const MAX_STREAMED_CHUNKS: usize = 1_000_000;
/// Cells that one search of the infinite grid may expand.
pub const MAX_SEARCH_BUDGET: usize = 10_000_000;
/// Links from one cell of an `InfiniteMap`.
pub const MAX_LINKS_FROM_CELL: usize = 1024;
/// Cells, or convex parts of cells, within a walker's radius of one.
pub const MAX_RADIUS_CELLS: usize = 16_384;
/// Pixels along one side of a picture.
pub const MAX_PICTURE_SIDE: usize = 32_768;
/// Pixels in one picture.
pub const MAX_PICTURE_PIXELS: usize = 1 << 28;
/// How many times over the cells of a mesh may cover its picture.
pub const MAX_OVERDRAW: usize = 200;
/// Bytes in a name or a path in a glTF file.
pub const MAX_NAME_BYTES: usize = 4096;
/// Bytes in a file that is read, or in a save.
pub const MAX_FILE_BYTES: usize = 2_000_000_000;
/// Items in an array that crosses the C ABI.
pub const MAX_ARRAY_ITEMS: usize = MAX_CORNERS;
/// Threads.
pub const MAX_THREADS: usize = 256;

// Picking and towns.

/// Chunks that one box, circle or segment may reach on the infinite grid.
pub const MAX_QUERY_CHUNKS: usize = 10_000;
/// Widths of a chunk that a ray may pass among heights, or among the blocks of a world that wraps.
pub const MAX_RAY_CHUNKS: usize = 1_000;
/// The size of a coordinate, a radius or a direction in a query: more than any `f32`.
pub const MAX_QUERY_COORDINATE: f64 = 1e39;
/// The range of sight on a planet, in its radii: 80 degrees of arc.
pub const MAX_SIGHT_ON_PLANET: f64 = 1.4;
/// Layers of blocks.
pub const MAX_LAYERS: usize = 256;
/// Tiles in one tile set.
pub const MAX_TILES: usize = 10_000;
/// Tiles of one set that are parts of pieces.
pub const MAX_PARTS: usize = 500;
/// Slots in a closed yard. A larger space is no yard.
pub const MAX_YARD: usize = 24;
/// Vertices of the ground that a town is grown on.
pub const MAX_TOWN_VERTICES: usize = 100_000;

// Layers, terrain and saves.

/// Bytes in one value of a layer.
pub const MAX_VALUE_BYTES: usize = 4096;
/// Layers of values in one world.
pub const MAX_WORLD_LAYERS: usize = 1024;
/// Colors of one terrain.
pub const MAX_TERRAIN_COLORS: usize = 256;

// World maps.

/// Tiles in one world map.
pub const MAX_WORLD_TILES: usize = 1 << 28;
/// Octaves of noise.
pub const MAX_OCTAVES: usize = 16;
/// How far from the origin noise is sampled, in features of its finest octave, or in units if
/// those are smaller. Further out, `f64` could not tell neighboring samples apart.
pub const MAX_NOISE_REACH: f64 = 1e13;
/// Steps of the cave automaton in one map.
pub const MAX_CAVE_STEPS: usize = 100;
/// Maps that one `world` command makes.
pub const MAX_WORLD_COUNT: usize = 10_000;
/// Tiles, or pixels, in all the maps that one `world` command makes.
pub const MAX_WORLD_BATCH: u64 = 10_000_000_000;

// Tower placement.

/// Towers in one placement.
pub const MAX_TOWERS: usize = 10_000_000;
/// Segments in all the paths of one placement, and paths.
pub const MAX_PATH_SEGMENTS: usize = 10_000_000;
/// How far from the origin a tower, a path or a spot may be along an axis; also the greatest
/// radius or clearance.
pub const MAX_PLACEMENT_COORDINATE: f64 = 1e12;
/// Towers and segments that one snap may have to get past.
pub const MAX_SNAP_OBSTACLES: usize = 4096;
/// Spots that one snap may have waiting to be tried.
pub const MAX_SNAP_SPOTS: usize = 1 << 20;
/// How many times over the towers and paths of a placement may cover its PNG.
pub const MAX_SCENE_OVERDRAW: usize = 2000;

// The solver.

/// Variants of tiles in one set of rules.
pub const MAX_VARIANTS: usize = 4096;
/// Sides of one tile in a set of rules.
pub const MAX_TILE_SIDES: usize = 14;
/// Sides, tops and bottoms in one set of rules that differ in what they meet.
pub const MAX_SIDE_KINDS: usize = 8192;
/// Listed pairs in one set of rules.
pub const MAX_PAIRS: usize = 1_000_000;
/// Cells times layers in one solution. With more than 64 variants, a cell counts once for each 64.
pub const MAX_SOLVED_CELLS: usize = 1 << 26;
/// Steps of repair for each cell.
pub const MAX_REPAIR_BUDGET: usize = 100_000;
/// Bytes in a file of rules.
pub const MAX_RULE_BYTES: usize = 64_000_000;
