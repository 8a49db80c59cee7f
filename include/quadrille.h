// quadrille: grids for games. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo run -p generate-bindings`; do not edit.
//
// Rules for every function:
// - A call that can fail returns a qd_status. QD_OK is 0; otherwise qd_last_error() says why, a
//   handle that it would have made is NULL, and no handle has changed. An array that it was
//   filling may be partly written. Nothing unwinds into the caller.
// - A pointer is NULL or valid for its stated length. NULL where data is needed is an error, and NULL
//   with a count of 0 is fine. An array that is written overlaps no other argument.
// - Handles are opaque, and each _free takes NULL. A handle made from another may outlive it.
// - A borrowed buffer lasts until its handle is freed or passed as non-const.
// - A const handle may be used from many threads at once.
// - Options are plain structs: fill one with its _defaults function, then change fields. Each
//   field's comment ends with its default.
// - A function that takes qd_axes reads and writes points in those axes. The others use the core's:
//   the ground is XY, and +Z is up.

#ifndef QUADRILLE_H
#define QUADRILLE_H

#include <stddef.h>
#include <stdint.h>

// The version of the ABI that this header describes. Compare it with `qd_abi_version()`.
#define QD_ABI_VERSION 1

// As `QD_PAIRING_RANDOM`, then evened out so that most vertices end up with four quads round them.
#define QD_PAIRING_BALANCED 0

// The classic: edges are shuffled, and each is dissolved if both its triangles are still free.
#define QD_PAIRING_RANDOM 1

// Each quad pulls its corners toward a square of the mean size. For meshes of quads only.
#define QD_RELAXATION_SQUARE 0

// The classic: each vertex moves toward the mean of its neighbors. For any mesh.
#define QD_RELAXATION_LAPLACIAN 1

// Nothing moves.
#define QD_RELAXATION_NONE 2

// As a number of sweeps: 12 for square relaxation, and 10 for the Laplacian.
#define QD_USUAL_ITERATIONS 4294967295

// A hexagon of equilateral triangles.
#define QD_STAGE_TRIANGLES 0

// Rhombi, and the triangles left single.
#define QD_STAGE_PAIRED 1

// Each of those split into quads.
#define QD_STAGE_QUADS 2

// The quads evened out.
#define QD_STAGE_RELAXED 3

// A spot is illegal within half the size of a tower on both axes, so squares may overlap.
#define QD_SPACING_HALF 0

// Squares may neither overlap nor touch.
#define QD_SPACING_FULL 1

// A tower may stand here.
#define QD_VERDICT_LEGAL 0

// A tower is too near.
#define QD_VERDICT_TOWER 1

// A path is too near.
#define QD_VERDICT_PATH 2

// The spot is outside the bounds.
#define QD_VERDICT_BOUNDS 3

// The class of a quad with no filled corner.
#define QD_SHAPE_EMPTY 0

// The class of a quad with one, modeled as corner 0.
#define QD_SHAPE_CORNER 1

// The class of a quad with two on an edge, modeled as corners 0 and 1.
#define QD_SHAPE_EDGE 2

// The class of a quad with two opposite, modeled as corners 0 and 2.
#define QD_SHAPE_DIAGONAL 3

// The class of a quad with three, modeled as corners 0, 1 and 2.
#define QD_SHAPE_NOTCH 4

// The class of a quad with all four.
#define QD_SHAPE_FULL 5

// The top of a block, or the ground.
#define QD_FACE_TOP 0

// The underside of a block.
#define QD_FACE_BOTTOM 1

// A wall of a block.
#define QD_FACE_SIDE 2

// Stands for "no cell", "no vertex" or "no corner".
#define QD_NONE 4294967295

// A tile of noise: water.
#define QD_NOISE_WATER 0

// A tile of noise: just above the water.
#define QD_NOISE_SHORE 1

// A tile of noise: the plains.
#define QD_NOISE_LAND 2

// A tile of noise: high ground.
#define QD_NOISE_HILLS 3

// A tile of noise: the peaks.
#define QD_NOISE_SNOW 4

// A tile of caves that can be walked on.
#define QD_CAVES_OPEN 0

// A solid tile of caves.
#define QD_CAVES_ROCK 1

// Blue water for 0 and green land for 1.
#define QD_PALETTE_WATER_LAND 0

// Colors for the `QD_NOISE_` values.
#define QD_PALETTE_LANDSCAPE 1

// Colors for the `QD_CAVES_` values.
#define QD_PALETTE_CAVES 2

// Samples at the center of each cell.
#define QD_SAMPLE_CELLS 0

// Samples at each vertex.
#define QD_SAMPLE_VERTICES 1

// Blocks on a mesh or on the infinite grid. Free it with `qd_blocks_free`.
typedef struct qd_blocks qd_blocks;

// An array of bytes that the library made, such as a file's. Free it with `qd_bytes_free`.
typedef struct qd_bytes qd_bytes;

// An array of `uint32_t` that the library made. Free it with `qd_indices_free`.
typedef struct qd_indices qd_indices;

// Vertices and the cells that they bound. Free it with `qd_mesh_free`.
typedef struct qd_mesh qd_mesh;

// An endless landscape. Free it with `qd_noise_free`.
typedef struct qd_noise qd_noise;

// The endless organic grid: hexagonal chunks of quads, with no seams between them. Free it with
// `qd_organic_free`.
typedef struct qd_organic qd_organic;

// Towers, paths and rules. Points are xyz, and their height is ignored. A tower is named by a
// `uint64_t` that is never 0 and lasts until it is removed. Free it with `qd_placement_free`.
typedef struct qd_placement qd_placement;

// A chunk's own seeded generator, lent for one call of a `qd_chunk_fn`.
typedef struct qd_random qd_random;

// Keeps track of the chunks near a camera. Free it with `qd_streamer_free`.
typedef struct qd_streamer qd_streamer;

// The tiles that draw blocks. Free it with `qd_tiles_free`.
typedef struct qd_tiles qd_tiles;

// A value for each tile of a rectangle, and perhaps a height. Free it with `qd_world_free`.
typedef struct qd_world qd_world;

// `QD_OK` or a `QD_ERROR_` code. After a failure, `qd_last_error` says why.
typedef int32_t qd_status;

// A `QD_AXES_` constant: the axes that a call's points, directions and triangles are in.
typedef uint32_t qd_axes;

// The lasting name of a cell or of a vertex of the infinite grid, fit for a save file.
typedef struct qd_id {
  // The `q` of the chunk that it belongs to.
  int32_t q;
  // The `r` of that chunk.
  int32_t r;
  // Its number within that chunk. Cells and vertices are numbered separately.
  uint32_t index;
} qd_id;

// How `qd_mesh_relax` moves vertices.
typedef struct qd_relax_options {
  // A `QD_RELAXATION_` constant: square.
  uint32_t relaxation;
  // The number of sweeps, at most 100,000: `QD_USUAL_ITERATIONS`.
  uint32_t iterations;
  // 1 keeps the vertices on the border where they are: 1.
  uint32_t pin_border;
} qd_relax_options;

// How an organic grid is made. Ids depend on the seed, `side`, `pairing` and `variety` alone.
typedef struct qd_organic_options {
  // Triangles along each side of a chunk, from 1 to 256: 4.
  uint32_t side;
  // The length of a triangle's edge, which is about two cells: 0.5.
  float edge;
  // A `QD_PAIRING_` constant: balanced.
  uint32_t pairing;
  // A `QD_RELAXATION_` constant: square.
  uint32_t relaxation;
  // The number of sweeps, at most 256: `QD_USUAL_ITERATIONS`.
  uint32_t iterations;
  // The share of chunks, from 0 to 1, that are paired in a pattern: 0.
  float variety;
  // The most bytes of chunks that the grid keeps for queries: 64 million.
  uint64_t cache_bytes;
} qd_organic_options;

// A hexagon of the infinite grid, in axial coordinates.
typedef struct qd_chunk {
  // Grows toward +X.
  int32_t q;
  // Grows toward 60 degrees counter-clockwise from +X.
  int32_t r;
} qd_chunk;

// Makes chunk (`q`, `r`): it sets `*out` to a mesh, which the library frees, and returns `QD_OK`; any
// other status fails the call that needed the chunk. It must give the same mesh each time, and may
// be called from several threads at once. It may not throw, nor use the grid that calls it.
typedef qd_status (*qd_chunk_fn)(void *user,
                                 int32_t q,
                                 int32_t r,
                                 struct qd_random *random,
                                 struct qd_mesh **out);

// Frees what `user` points to. It may be called from any thread.
typedef void (*qd_release_fn)(void *user);

// The chunks that one update of a streamer brought into range and took out of it. Both arrays are
// borrowed from the streamer.
typedef struct qd_stream_changes {
  // The chunks that entered, nearest first.
  const struct qd_chunk *entered;
  // How many entered.
  size_t entered_count;
  // The chunks that left.
  const struct qd_chunk *left;
  // How many left.
  size_t left_count;
} qd_stream_changes;

// The rules of a placement.
typedef struct qd_placement_options {
  // A `QD_SPACING_` constant: half. Where two towers differ in size, their mean counts.
  uint32_t spacing;
  // 1 measures to paths and bounds from a tower's whole square instead of its center: 0.
  uint32_t whole_square;
} qd_placement_options;

// Whether a spot is legal, and if not, why. A tower comes before a path, and that before bounds.
typedef struct qd_verdict {
  // A `QD_VERDICT_` constant.
  uint32_t reason;
  // The number of the path in the way, or `QD_NONE`.
  uint32_t path;
  // The point of that path where the segment in the way starts, or `QD_NONE`.
  uint32_t segment;
  // A small number for the tower in the way, or `QD_NONE`: the low 32 bits of `tower`. Towers
  // are numbered from 0 as they are added, and a removed tower's number is used again.
  uint32_t tower_index;
  // The tower in the way, or 0.
  uint64_t tower;
} qd_verdict;

// A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.
typedef struct qd_crossing {
  // The cell. On a mesh, `q` and `r` are 0.
  struct qd_id cell;
  // Always 0: it aligns the next field.
  uint32_t padding;
  // Where the segment first touches the cell.
  double enter;
  // Where it last does.
  double exit;
} qd_crossing;

// A half line in space.
typedef struct qd_ray {
  // Where it starts.
  double origin[3];
  // Where it points. It may have any length but 0.
  double direction[3];
  // How far it reaches. Infinity is allowed.
  double max_distance;
} qd_ray;

// Where a ray meets a cell.
typedef struct qd_hit {
  // 1 for a hit. After a miss, every field is 0.
  uint32_t found;
  // The cell. On a mesh, `q` and `r` are 0.
  struct qd_id cell;
  // How far from the ray's origin.
  double distance;
  // The point.
  double point[3];
  // The unit normal of the cell's front.
  double normal[3];
} qd_hit;

// Which tile draws some corner states, and how it lies.
typedef struct qd_tile {
  // The tile's class: below 70, or below 55 with mirroring. For a quad it is a `QD_SHAPE_` constant.
  uint8_t shape;
  // The states to model it with.
  uint8_t corners;
  // Quarter turns counter-clockwise from above: the tile's corner 0 lands on this corner of the cell.
  uint8_t rotation;
  // 1 if the tile's corners 1 and 3 are swapped before it is rotated.
  uint8_t mirrored;
} qd_tile;

// One tile in one quad.
typedef struct qd_fitting {
  // The cell. On a mesh, `q` and `r` are 0.
  struct qd_id cell;
  // Which of the tiles.
  uint32_t tile;
  // From 0 to 3, as in `qd_tile`.
  uint32_t rotation;
  // 0 or 1, as in `qd_tile`.
  uint32_t mirrored;
  // The height above the cell that the tile's height 0 goes to.
  float bottom;
  // The height that its height 1 goes to.
  float top;
} qd_fitting;

// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
// `layer + 1` layer heights above the ground.
typedef struct qd_block {
  // The vertex. On a mesh, `q` and `r` are 0.
  struct qd_id vertex;
  // From 0, on the ground, to 255.
  uint32_t layer;
} qd_block;

// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of `level`.
typedef struct qd_layered_cell {
  // The cell. On a mesh, `q` and `r` are 0.
  struct qd_id cell;
  // From 0 to 256.
  uint32_t level;
} qd_layered_cell;

// The colors of the blocks over a vertex, each as sRGB bytes: red, green, blue, alpha.
typedef struct qd_paint {
  // Replaces white in the tiles.
  uint8_t wall[4];
  // Replaces magenta.
  uint8_t roof[4];
} qd_paint;

// Where a ray meets a block or the ground.
typedef struct qd_block_hit {
  // 1 if the ray met a block or the ground.
  uint32_t found;
  // A `QD_FACE_` constant.
  uint32_t face;
  // The block that was hit, which a click would clear. If there is none, its layer is `QD_NONE`.
  struct qd_block block;
  // The empty slot against the face, which a click would fill. If there is none, its layer is
  // `QD_NONE`.
  struct qd_block empty;
  // How far from the ray's origin.
  double distance;
  // The point.
  double point[3];
  // The unit normal of the face.
  double normal[3];
} qd_block_hit;

// The options of a landscape. The shares hold over the endless map, before any island is cut out.
typedef struct qd_noise_options {
  // About how wide the largest hills and lakes are, in tiles or in a mesh's units: 32.
  float feature_size;
  // Layers of noise, each with features half as wide as the one before: 5, from 1 to 16.
  uint32_t octaves;
  // The height of each layer against the one before, from 0 to 1: 0.5.
  float roughness;
  // The share of all tiles that are water: 0.4.
  float water;
  // The share of the dry tiles that are shore: 0.1.
  float shore;
  // The share of the dry tiles that are hills: 0.22.
  float hills;
  // The share of the dry tiles that are snow: 0.06.
  float snow;
  // 1 sinks the land toward the rim of the ellipse below: 0.
  uint32_t island;
  // The island's center, in tiles to the right of the origin. To fill a map, half its width.
  double island_x;
  // The island's center, in tiles down from the origin. To fill a map, half its height.
  double island_y;
  // Half the island's width. To fill a map, `island_x - 0.5`.
  double island_radius_x;
  // Half the island's height. To fill a map, `island_y - 0.5`.
  double island_radius_y;
} qd_noise_options;

// The options of caves.
typedef struct qd_caves_options {
  // The share of tiles that start as rock: 0.47.
  float rock;
  // Steps of smoothing: 5, at most 100.
  uint32_t steps;
  // 1 digs tunnels until all open tiles are connected through shared edges: 0.
  uint32_t connected;
} qd_caves_options;

// The call succeeded.
#define QD_OK 0

// An argument, or the content of a file, breaks a rule.
#define QD_ERROR_INVALID 1

// The request is past a limit.
#define QD_ERROR_LIMIT 2

// The system refused an allocation.
#define QD_ERROR_MEMORY 3

// A file could not be read or written.
#define QD_ERROR_IO 4

// A callback reported a failure.
#define QD_ERROR_CALLBACK 5

// A bug in the library was caught.
#define QD_ERROR_INTERNAL 6

// The library's own: the ground is XY, +Z is up, and front faces are counter-clockwise.
#define QD_AXES_CORE 0

// glTF and OBJ: (x, z, -y), counter-clockwise.
#define QD_AXES_GLTF 1

// Godot in 3D: (x, z, -y), clockwise.
#define QD_AXES_GODOT 2

// Unity in 3D: (x, z, y), clockwise.
#define QD_AXES_UNITY 3

// Godot in 2D: (x, -y, z), clockwise.
#define QD_AXES_GODOT_2D 4

// Unity in 2D: (x, y, -z), clockwise.
#define QD_AXES_UNITY_2D 5

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads a scene from the `byte_count` bytes of its JSON, which is in the core's axes.
// `qd_placement_towers` then lists its towers in the order of the file.
qd_status qd_placement_read(const uint8_t *bytes, size_t byte_count, struct qd_placement **out);

// Draws the paths, the towers, the illegal area, and each of `count` xyz `spots` in green or red,
// to a .png or .svg file.
qd_status qd_placement_draw(const struct qd_placement *placement,
                            qd_axes axes,
                            const double *spots,
                            size_t count,
                            const char *path);

// Reads the `.obj` tiles of a folder, whose path is UTF-8. A file is named for the states of its
// lower and upper corners, such as `1100_1000.obj`. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_load(const char *folder, struct qd_tiles **out);

// Writes each tile to a new or empty folder, named as `qd_tiles_load` reads them.
qd_status qd_tiles_save(const struct qd_tiles *tiles, const char *folder);

// Writes a map to a .png, .svg or .json file. In a picture each tile is `scale` pixels square.
// `palette` holds `palette_count` colors of 4 bytes, RGBA, from that of value 0 up; JSON needs none.
qd_status qd_world_save(const struct qd_world *world,
                        const char *path,
                        const uint8_t *palette,
                        size_t palette_count,
                        uint32_t scale);

// Writes a map's heights as a 16-bit grayscale PNG, with a pixel for each tile.
qd_status qd_world_save_heightmap(const struct qd_world *world, const char *path);

// Why this thread's latest failed call failed: UTF-8, never NULL. It lasts until the thread's next
// failure.
const char *qd_last_error(void);

// The version of the library's ABI. It rises whenever the layout of a struct changes.
uint32_t qd_abi_version(void);

// Sets the number of threads, at most 256. 0, the default, is all cores. 1 is the caller's only,
// and joins the workers: call it before unloading the library. No answer depends on the count.
qd_status qd_set_threads(uint32_t count);

// Makes a mesh from copies of these arrays, in the core's axes. `positions` holds xyz for each
// vertex. Cell `i` has the vertices `corners[cell_offsets[i]]` up to `corners[cell_offsets[i + 1]]`,
// counter-clockwise, so `cell_offsets` holds `cell_count + 1` numbers; if it is NULL, each cell is a
// triangle. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_new(const float *positions,
                      size_t vertex_count,
                      const uint32_t *corners,
                      size_t corner_count,
                      const uint32_t *cell_offsets,
                      size_t cell_count,
                      struct qd_mesh **out);

// As `qd_mesh_new`, from an engine's buffers: in `axes`, and wound as front faces are there.
qd_status qd_mesh_new_in(qd_axes axes,
                         const float *positions,
                         size_t vertex_count,
                         const uint32_t *corners,
                         size_t corner_count,
                         const uint32_t *cell_offsets,
                         size_t cell_count,
                         struct qd_mesh **out);

// A second handle to the same mesh. It costs nothing until one of the two is changed, and that
// leaves the other as it was. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_copy(const struct qd_mesh *mesh, struct qd_mesh **out);

// Frees a mesh.
void qd_mesh_free(struct qd_mesh *mesh);

// The number of vertices; 0 for NULL.
size_t qd_mesh_vertex_count(const struct qd_mesh *mesh);

// The number of cells; 0 for NULL.
size_t qd_mesh_cell_count(const struct qd_mesh *mesh);

// The number of corners of all cells; 0 for NULL.
size_t qd_mesh_corner_count(const struct qd_mesh *mesh);

// The number of triangles that the cells are drawn with; 0 for NULL.
size_t qd_mesh_triangle_count(const struct qd_mesh *mesh);

// The xyz of each vertex in the core's axes, borrowed; NULL for NULL.
const float *qd_mesh_positions(const struct qd_mesh *mesh);

// Where each cell starts in `qd_mesh_corners`, and then where the last ends: `cell_count + 1`
// numbers, borrowed; NULL for NULL.
const uint32_t *qd_mesh_cell_offsets(const struct qd_mesh *mesh);

// The vertex of each corner, cell after cell and counter-clockwise, borrowed; NULL for NULL.
const uint32_t *qd_mesh_corners(const struct qd_mesh *mesh);

// The sRGB color and alpha of each vertex, four bytes each, borrowed; NULL if the mesh has none.
const uint8_t *qd_mesh_colors(const struct qd_mesh *mesh);

// The unit xyz normal of each vertex in the core's axes, borrowed; NULL if the mesh has none.
const float *qd_mesh_normals(const struct qd_mesh *mesh);

// The U and V of each vertex, borrowed; NULL if the mesh has none. V grows up the texture.
const float *qd_mesh_uvs(const struct qd_mesh *mesh);

// The id of each cell, borrowed; NULL unless the mesh is part of the infinite grid.
const struct qd_id *qd_mesh_cell_ids(const struct qd_mesh *mesh);

// The id of each vertex, borrowed; NULL unless the mesh is part of the infinite grid.
const struct qd_id *qd_mesh_vertex_ids(const struct qd_mesh *mesh);

// The index buffer: three vertices for each of `*triangle_count` triangles, counter-clockwise and
// cell after cell, borrowed. It is built on first use.
qd_status qd_mesh_triangles(const struct qd_mesh *mesh,
                            const uint32_t **indices,
                            size_t *triangle_count);

// The cells that share an edge with cell `i` are `neighbors[offsets[i]]` up to
// `neighbors[offsets[i + 1]]`, once each. Both arrays are borrowed, and built on first use. It is
// refused if more than 32 cells share one edge.
qd_status qd_mesh_adjacency(const struct qd_mesh *mesh,
                            const uint32_t **offsets,
                            const uint32_t **neighbors);

// For each corner, the matching corner across the edge that starts there, or `QD_NONE` on the
// border. `*out` is borrowed, and built on first use.
qd_status qd_mesh_across(const struct qd_mesh *mesh, const uint32_t **out);

// The area of all cells, each measured in its own plane.
qd_status qd_mesh_area(const struct qd_mesh *mesh, double *out);

// The number of edges that only one cell uses.
qd_status qd_mesh_border_edge_count(const struct qd_mesh *mesh, size_t *out);

// Fills an engine's buffers, in its axes and winding. Each array may be NULL. For each of
// `vertex_count` vertices, `positions` takes `dimensions` numbers (3, or 2 for a 2D engine),
// `normals` 3, `uvs` 2 and `colors` 4 bytes; `indices` takes 3 for each of `triangle_count`
// triangles. The counts are the mesh's own. A mesh without normals gives smooth ones, without UVs
// each vertex's place on the ground, and without colors white.
qd_status qd_mesh_fill(const struct qd_mesh *mesh,
                       qd_axes axes,
                       uint32_t dimensions,
                       float *positions,
                       float *normals,
                       float *uvs,
                       uint8_t *colors,
                       size_t vertex_count,
                       uint32_t *indices,
                       size_t triangle_count);

// Writes the xyz center of each of `count` cells: the mean of its corners. If `cells` is NULL,
// `count` is the number of cells in the mesh, and it is all of them.
qd_status qd_mesh_centers(const struct qd_mesh *mesh,
                          qd_axes axes,
                          const uint32_t *cells,
                          size_t count,
                          float *centers);

// Writes six numbers: the least and then the greatest xyz of the vertices, or zeros if there are none.
qd_status qd_mesh_bounds(const struct qd_mesh *mesh,
                         qd_axes axes,
                         float *out);

// Moves every vertex to the xyz given for it. Normals that the mesh had are dropped.
qd_status qd_mesh_set_positions(struct qd_mesh *mesh,
                                qd_axes axes,
                                const float *positions,
                                size_t vertex_count);

// Gives each vertex an xyz normal, which is scaled to length 1.
qd_status qd_mesh_set_normals(struct qd_mesh *mesh,
                              qd_axes axes,
                              const float *normals,
                              size_t vertex_count);

// Gives each vertex a U and a V. V grows down the texture in glTF's and Godot's axes, and otherwise up.
qd_status qd_mesh_set_uvs(struct qd_mesh *mesh,
                          qd_axes axes,
                          const float *uvs,
                          size_t vertex_count);

// Gives each vertex four bytes: an sRGB color and its alpha.
qd_status qd_mesh_set_colors(struct qd_mesh *mesh, const uint8_t *colors, size_t vertex_count);

// Joins each vertex to the earliest kept vertex that is within `tolerance` on every axis; 0 joins
// equal vertices. A cell loses the edges that shrink to nothing, and is dropped if it has under
// three vertices left. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_weld(const struct qd_mesh *mesh, float tolerance, struct qd_mesh **out);

// As `qd_mesh_weld`, and gives the new index of each old vertex and of each old cell (`QD_NONE` if it
// was dropped). Either table may be NULL; free each with `qd_indices_free`.
qd_status qd_mesh_weld_traced(const struct qd_mesh *mesh,
                              float tolerance,
                              struct qd_mesh **out,
                              struct qd_indices **vertex_remap,
                              struct qd_indices **cell_remap);

// As `qd_mesh_adjacency` for a soup of separate cells: vertices within `tolerance` count as one.
// Free `*offsets` and `*neighbors` with `qd_indices_free`.
qd_status qd_mesh_connect(const struct qd_mesh *mesh,
                          float tolerance,
                          struct qd_indices **offsets,
                          struct qd_indices **neighbors);

// The cells that use vertex `i` are `cells[offsets[i]]` up to `cells[offsets[i + 1]]`, in rising
// order. Free `*offsets` and `*cells` with `qd_indices_free`.
qd_status qd_mesh_vertex_cells(const struct qd_mesh *mesh,
                               struct qd_indices **offsets,
                               struct qd_indices **cells);

// Joins neighboring triangles into convex quads at random, by a `QD_PAIRING_` constant. Vertices
// stay as they are. `cell_remap` may be NULL; it gives the new cell of each old one. Free `*out`
// with `qd_mesh_free`, and `*cell_remap` with `qd_indices_free`.
qd_status qd_mesh_pair(const struct qd_mesh *mesh,
                       uint64_t seed,
                       uint32_t pairing,
                       struct qd_mesh **out,
                       struct qd_indices **cell_remap);

// Splits each cell at its center and the midpoints of its edges. Quad `i` starts at old corner `i`;
// the vertices are the old ones, then the centers, then the midpoints. Either table may be NULL:
// `vertex_sources` gives for each of those the old vertex, the cell, or the corner where the edge
// starts, and `cell_sources` the old cell of each quad. Free `*out` with `qd_mesh_free`, and each
// table with `qd_indices_free`.
qd_status qd_mesh_ortho(const struct qd_mesh *mesh,
                        struct qd_mesh **out,
                        struct qd_indices **vertex_sources,
                        struct qd_indices **cell_sources);

// Fills `*out` with the default options of relaxation.
qd_status qd_relax_defaults(struct qd_relax_options *out);

// Moves vertices so that cells become even. NULL `options` are the defaults. The `pinned_count`
// vertices in `pinned` stay where they are.
qd_status qd_mesh_relax(struct qd_mesh *mesh,
                        const struct qd_relax_options *options,
                        const uint32_t *pinned,
                        size_t pinned_count);

// Fills `*out` with the default options of the organic grid.
qd_status qd_organic_defaults(struct qd_organic_options *out);

// Makes the endless grid of `seed`. NULL `options` are the defaults. No chunk is made until it is
// asked for.
qd_status qd_organic_new(uint64_t seed,
                         const struct qd_organic_options *options,
                         struct qd_organic **out);

// Frees a grid. Meshes and other handles made from it stay valid.
void qd_organic_free(struct qd_organic *grid);

// The chunks within `radius` steps of chunk (`q`, `r`) as one mesh, with ids and adjacency: radius 0
// is one chunk, and 1 is seven. Positions count from the center of chunk (`origin_q`, `origin_r`),
// which must be near enough for `float` to place them. Free `*out` with `qd_mesh_free`.
qd_status qd_organic_region(const struct qd_organic *grid,
                            int32_t q,
                            int32_t r,
                            uint32_t radius,
                            int32_t origin_q,
                            int32_t origin_r,
                            struct qd_mesh **out);

// As `qd_organic_region`, for a rectangle of `columns` by `rows` chunks that has chunk (`q`, `r`) at
// its least X and Y in the core's axes.
qd_status qd_organic_rectangle(const struct qd_organic *grid,
                               int32_t q,
                               int32_t r,
                               uint32_t columns,
                               uint32_t rows,
                               int32_t origin_q,
                               int32_t origin_r,
                               struct qd_mesh **out);

// As `qd_organic_region`, for any `count` chunks. Their cells come in this order; repeats count once.
qd_status qd_organic_chunks(const struct qd_organic *grid,
                            const struct qd_chunk *chunks,
                            size_t count,
                            int32_t origin_q,
                            int32_t origin_r,
                            struct qd_mesh **out);

// One finite hexagon with its border pinned, centered on the origin, at a `QD_STAGE_`. It is paired
// as chunk (`q`, `r`) of the endless grid is. NULL `options` are the defaults, and here `side` and
// `iterations` may pass 256. Free `*out` with `qd_mesh_free`.
qd_status qd_organic_hexagon(uint64_t seed,
                             const struct qd_organic_options *options,
                             int32_t q,
                             int32_t r,
                             uint32_t stage,
                             struct qd_mesh **out);

// The distance between the centers of neighboring chunks; 0 for NULL.
double qd_organic_chunk_width(const struct qd_organic *grid);

// The bytes that the grid's cache counts now, at most `cache_bytes`; 0 for NULL.
size_t qd_organic_cached_bytes(const struct qd_organic *grid);

// Writes the xyz center of each of `count` chunks: where to draw its mesh. Points are counted from
// the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_organic_chunk_centers(const struct qd_organic *grid,
                                   qd_axes axes,
                                   int32_t origin_q,
                                   int32_t origin_r,
                                   const struct qd_chunk *chunks,
                                   size_t count,
                                   double *centers);

// Writes the chunk whose hexagon holds each of `count` xyz points, seen from above. Near a border,
// the cell there may be the next chunk's. Points are counted as in `qd_organic_chunk_centers`.
qd_status qd_organic_chunks_at(const struct qd_organic *grid,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const double *points,
                               size_t count,
                               struct qd_chunk *chunks);

// Writes the xyz center of each of `count` cells. Points are counted as in `qd_organic_chunk_centers`.
qd_status qd_organic_cell_centers(const struct qd_organic *grid,
                                  qd_axes axes,
                                  int32_t origin_q,
                                  int32_t origin_r,
                                  const struct qd_id *cells,
                                  size_t count,
                                  double *centers);

// Writes the xyz position of each of `count` vertices. Points are counted as in
// `qd_organic_chunk_centers`.
qd_status qd_organic_vertex_positions(const struct qd_organic *grid,
                                      qd_axes axes,
                                      int32_t origin_q,
                                      int32_t origin_r,
                                      const struct qd_id *vertices,
                                      size_t count,
                                      double *positions);

// The cell across each edge of each of `count` cells, in other chunks too. Those of cell `i` are
// `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`, so `offsets` has room for `count + 1`.
// At most `capacity` are written, and `offsets[count]` is how many there are: four for each cell,
// unless the chunks are a user's own.
qd_status qd_organic_cell_neighbors(const struct qd_organic *grid,
                                    const struct qd_id *cells,
                                    size_t count,
                                    struct qd_id *neighbors,
                                    size_t capacity,
                                    uint32_t *offsets);

// As `qd_organic_cell_neighbors`, for the vertices of each cell, counter-clockwise from above. The
// edge from vertex `k` to the next leads to neighbor `k`.
qd_status qd_organic_cell_vertices(const struct qd_organic *grid,
                                   const struct qd_id *cells,
                                   size_t count,
                                   struct qd_id *vertices,
                                   size_t capacity,
                                   uint32_t *offsets);

// As `qd_organic_cell_vertices`, for their xyz positions: `corners` has room for `capacity` points.
// Points are counted as in `qd_organic_chunk_centers`.
qd_status qd_organic_cell_corners(const struct qd_organic *grid,
                                  qd_axes axes,
                                  int32_t origin_q,
                                  int32_t origin_r,
                                  const struct qd_id *cells,
                                  size_t count,
                                  double *corners,
                                  size_t capacity,
                                  uint32_t *offsets);

// As `qd_organic_cell_neighbors`, for the cells round each of `count` vertices, counter-clockwise
// from above: three to six, unless the chunks are a user's own.
qd_status qd_organic_vertex_cells(const struct qd_organic *grid,
                                  const struct qd_id *vertices,
                                  size_t count,
                                  struct qd_id *cells,
                                  size_t capacity,
                                  uint32_t *offsets);

// 64 random bits, the same in every release; 0 for NULL.
uint64_t qd_random_bits(struct qd_random *random);

// A random number below `count`, the same in every release; 0 for NULL or a count of 0.
uint32_t qd_random_below(struct qd_random *random, uint32_t count);

// A random number from 0 up to 1, the same in every release; 0 for NULL.
float qd_random_unit(struct qd_random *random);

// As `qd_organic_new`, with the chunks that `make` gives, joined and relaxed with exact seams. Each
// fills the pointy-topped hexagon of radius `side * edge` round the origin, in the core's XY plane,
// and has the same vertices along each side as the chunk next to it. `pairing` and `variety` are
// not used. `release` may be NULL; it is called once the grid and every handle made from it are
// freed, and not if this call fails.
qd_status qd_organic_with_chunks(uint64_t seed,
                                 const struct qd_organic_options *options,
                                 qd_chunk_fn make,
                                 qd_release_fn release,
                                 void *user,
                                 struct qd_organic **out);

// Makes a streamer with no chunk in range.
qd_status qd_streamer_new(const struct qd_organic *grid, struct qd_streamer **out);

// Moves the camera to the xyz point `camera`, counted from the center of the chunk (`origin_q`,
// `origin_r`). A chunk enters once any of it may be within the distance `range`, seen from above,
// and leaves when it is half a chunk's width farther, so none flickers. No chunk is made here.
qd_status qd_streamer_update(struct qd_streamer *streamer,
                             qd_axes axes,
                             int32_t origin_q,
                             int32_t origin_r,
                             const double *camera,
                             double range,
                             struct qd_stream_changes *out);

// Frees a streamer.
void qd_streamer_free(struct qd_streamer *streamer);

// Gives a mesh for each of `count` chunks, counted from that chunk's own center. They go through the
// grid's cache, and those not in it are made together, which costs far less than one by one. Any
// thread may call this. Free each of `meshes` with `qd_mesh_free`; on failure all are NULL.
qd_status qd_organic_chunk_meshes(const struct qd_organic *grid,
                                  const struct qd_chunk *chunks,
                                  size_t count,
                                  struct qd_mesh **meshes);

// Fills `*out` with the default rules.
qd_status qd_placement_defaults(struct qd_placement_options *out);

// Makes a placement with no towers and no paths. `tower_size` is the side of the usual tower, for
// which checks are fastest. NULL `options` are the defaults. `bounds` is NULL, or two opposite xyz
// corners of where towers may stand, border included.
qd_status qd_placement_new(double tower_size,
                           const struct qd_placement_options *options,
                           qd_axes axes,
                           const double *bounds,
                           struct qd_placement **out);

// Frees a placement.
void qd_placement_free(struct qd_placement *placement);

// Adds `count` towers at xyz `centers`, all or none, without checking that their spots are legal.
// `sizes` holds a size for each, or is NULL for the usual one. It writes `count` handles to `towers`.
qd_status qd_placement_add_towers(struct qd_placement *placement,
                                  qd_axes axes,
                                  const double *centers,
                                  const double *sizes,
                                  size_t count,
                                  uint64_t *towers);

// Moves a tower to an xyz `center`, without checking that the spot is legal.
qd_status qd_placement_move_tower(struct qd_placement *placement,
                                  uint64_t tower,
                                  qd_axes axes,
                                  const double *center);

// Removes a tower. From then on its handle is an error.
qd_status qd_placement_remove_tower(struct qd_placement *placement, uint64_t tower);

// Writes a tower's xyz `center`, at height 0, and its `size`.
qd_status qd_placement_tower(const struct qd_placement *placement,
                             uint64_t tower,
                             qd_axes axes,
                             double *center,
                             double *size);

// Lists at most `capacity` towers; `*count` is how many there are.
qd_status qd_placement_towers(const struct qd_placement *placement,
                              uint64_t *towers,
                              size_t capacity,
                              size_t *count);

// Adds a polyline of `count` xyz `points` that towers must stay further than `radius` from.
// `*out` is its number, counted from 0.
qd_status qd_placement_add_path(struct qd_placement *placement,
                                qd_axes axes,
                                const double *points,
                                size_t count,
                                double radius,
                                uint32_t *out);

// Removes every path.
qd_status qd_placement_clear_paths(struct qd_placement *placement);

// Writes a verdict for each of `count` xyz `spots`. `moving` is the tower being moved, which does
// not block itself, or 0. A `size` of 0 is that tower's size, or else the usual one.
qd_status qd_placement_check(const struct qd_placement *placement,
                             double size,
                             uint64_t moving,
                             qd_axes axes,
                             const double *spots,
                             size_t count,
                             struct qd_verdict *verdicts);

// As `qd_placement_check`, at the center of each of the `count` cells of a mesh. `origin` is the
// xyz point where the mesh's own origin lies; NULL is (0, 0, 0).
qd_status qd_placement_check_cells(const struct qd_placement *placement,
                                   double size,
                                   uint64_t moving,
                                   const struct qd_mesh *mesh,
                                   qd_axes axes,
                                   const double *origin,
                                   size_t count,
                                   struct qd_verdict *verdicts);

// Finds the nearest legal spot to the xyz `cursor` with `clearance` to spare. `*found` is 1 if
// there is one within `max_distance`, and the xyz `spot` is then that, at the cursor's height;
// otherwise they are 0 and the cursor. `size` and `moving` are as for `qd_placement_check`. With no
// clearance the spot is only just legal, so give a little if it will be rounded to `float`.
qd_status qd_placement_snap(const struct qd_placement *placement,
                            double size,
                            uint64_t moving,
                            qd_axes axes,
                            const double *cursor,
                            double clearance,
                            double max_distance,
                            double *spot,
                            uint32_t *found);

// The cell at each of `count` xyz points, seen from above, or `QD_NONE`. There are no gaps: a point on
// an edge gets one of the cells that touch it, the same every time. `cells` has room for `count`.
qd_status qd_mesh_cells_at(const struct qd_mesh *mesh,
                           qd_axes axes,
                           const float *points,
                           size_t count,
                           uint32_t *cells);

// As `qd_mesh_cells_at`, but gives the vertex whose quarter of the cell holds each point: the one
// whose tile is drawn there.
qd_status qd_mesh_vertices_at(const struct qd_mesh *mesh,
                              qd_axes axes,
                              const float *points,
                              size_t count,
                              uint32_t *vertices);

// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
qd_status qd_mesh_cells_in_box(const struct qd_mesh *mesh,
                               qd_axes axes,
                               const float *a,
                               const float *b,
                               uint32_t *cells,
                               size_t capacity,
                               size_t *count);

// As `qd_mesh_cells_in_box`, for the circle round the xyz point `center`.
qd_status qd_mesh_cells_in_circle(const struct qd_mesh *mesh,
                                  qd_axes axes,
                                  const float *center,
                                  float radius,
                                  uint32_t *cells,
                                  size_t capacity,
                                  size_t *count);

// As `qd_mesh_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
// come once each, in the order that it enters them.
qd_status qd_mesh_cells_along(const struct qd_mesh *mesh,
                              qd_axes axes,
                              const float *start,
                              const float *end,
                              struct qd_crossing *cells,
                              size_t capacity,
                              size_t *count);

// Where each of `count` rays first meets the mesh, from either side. `hits` has room for `count`.
qd_status qd_mesh_raycast(const struct qd_mesh *mesh,
                          qd_axes axes,
                          const struct qd_ray *rays,
                          size_t count,
                          struct qd_hit *hits);

// The cell at each of `count` xyz points, seen from above. There are no gaps: a point on
// an edge gets one of the cells that touch it, the same every time. `cells` has room for `count`.
// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_organic_cells_at(const struct qd_organic *grid,
                              qd_axes axes,
                              int32_t origin_q,
                              int32_t origin_r,
                              const double *points,
                              size_t count,
                              struct qd_id *cells);

// As `qd_organic_cells_at`, but gives the vertex whose quarter of the cell holds each point: the one
// whose tile is drawn there.
qd_status qd_organic_vertices_at(const struct qd_organic *grid,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 const double *points,
                                 size_t count,
                                 struct qd_id *vertices);

// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_organic_cells_in_box(const struct qd_organic *grid,
                                  qd_axes axes,
                                  int32_t origin_q,
                                  int32_t origin_r,
                                  const double *a,
                                  const double *b,
                                  struct qd_id *cells,
                                  size_t capacity,
                                  size_t *count);

// As `qd_organic_cells_in_box`, for the circle round the xyz point `center`.
qd_status qd_organic_cells_in_circle(const struct qd_organic *grid,
                                     qd_axes axes,
                                     int32_t origin_q,
                                     int32_t origin_r,
                                     const double *center,
                                     double radius,
                                     struct qd_id *cells,
                                     size_t capacity,
                                     size_t *count);

// As `qd_organic_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
// come once each, in the order that it enters them.
qd_status qd_organic_cells_along(const struct qd_organic *grid,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 const double *start,
                                 const double *end,
                                 struct qd_crossing *cells,
                                 size_t capacity,
                                 size_t *count);

// Where each of `count` rays first meets the grid, from either side. `hits` has room for `count`.
// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_organic_raycast(const struct qd_organic *grid,
                             qd_axes axes,
                             int32_t origin_q,
                             int32_t origin_r,
                             const struct qd_ray *rays,
                             size_t count,
                             struct qd_hit *hits);

// The tile for each of `count` corner states. Bits 0 to 3 are a quad's corners, or a layered cell's
// lower ones, and bits 4 to 7 its upper ones. If `mirror` is 1, a tile also stands for its mirror
// image. `tiles` has room for `count`.
qd_status qd_classify_corners(const uint8_t *corners,
                              size_t count,
                              uint32_t mirror,
                              struct qd_tile *tiles);

// Stretches tiles over quads, as `count` fittings say, and joins them into one mesh with normals.
// Each of the `tile_count` tiles is modeled over the unit square of the core's axes, with its
// corners 0 to 3 at (0, 0), (1, 0), (1, 1) and (0, 1). Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_fit_tiles(const struct qd_mesh *mesh,
                            const struct qd_mesh *const *tiles,
                            size_t tile_count,
                            const struct qd_fitting *fittings,
                            size_t count,
                            struct qd_mesh **out);

// As `qd_mesh_fit_tiles`. The mesh is counted from the center of the chunk (`origin_q`, `origin_r`).
qd_status qd_organic_fit_tiles(const struct qd_organic *grid,
                               const struct qd_mesh *const *tiles,
                               size_t tile_count,
                               const struct qd_fitting *fittings,
                               size_t count,
                               int32_t origin_q,
                               int32_t origin_r,
                               struct qd_mesh **out);

// Makes a set with no tiles. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_new(struct qd_tiles **out);

// Makes the built-in set: stone quays on layer 0 and houses above, for layers about as high as a
// cell is wide. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_built_in(struct qd_tiles **out);

// Adds a copy of a tile that is modeled in the unit cube with the states `corners`, from 1 to 255.
// It is rotated and mirrored as needed. It serves only `level`, or any if that is `QD_NONE`.
// Several tiles for the same states are variants.
qd_status qd_tiles_add(struct qd_tiles *tiles,
                       uint32_t corners,
                       uint32_t level,
                       const struct qd_mesh *mesh);

// Frees a tile set.
void qd_tiles_free(struct qd_tiles *tiles);

// Makes room for blocks on a mesh, with each layer `layer_height` high. Free `*out` with
// `qd_blocks_free`.
qd_status qd_blocks_on_mesh(const struct qd_mesh *mesh, float layer_height, struct qd_blocks **out);

// As `qd_blocks_on_mesh`, on the infinite grid. With the default grid, 0.22 suits the built-in tiles.
qd_status qd_blocks_on_organic(const struct qd_organic *grid,
                               float layer_height,
                               struct qd_blocks **out);

// Frees blocks.
void qd_blocks_free(struct qd_blocks *blocks);

// Fills `count` slots if `filled` is 1, or clears them if it is 0.
//
// `*redraw` borrows the `*redraw_count` cells whose tiles changed, once each and sorted, so that
// those of a chunk are together. Either may be NULL.
qd_status qd_blocks_set(struct qd_blocks *blocks,
                        const struct qd_block *slots,
                        size_t count,
                        uint32_t filled,
                        const struct qd_layered_cell **redraw,
                        size_t *redraw_count);

// Sets the colors of the blocks over one vertex. `redraw` is as in `qd_blocks_set`.
qd_status qd_blocks_paint(struct qd_blocks *blocks,
                          const struct qd_id *vertex,
                          const struct qd_paint *paint,
                          const struct qd_layered_cell **redraw,
                          size_t *redraw_count);

// For each of `count` slots, 1 in `filled` if it is filled or else 0, and its colors in `paints`.
// Each of those has room for `count`, or is NULL.
qd_status qd_blocks_get(const struct qd_blocks *blocks,
                        const struct qd_block *slots,
                        size_t count,
                        uint8_t *filled,
                        struct qd_paint *paints);

// Every filled block, in rising order: what to save. It writes at most `capacity` of them to
// `slots`, and how many there are to `*count`.
qd_status qd_blocks_filled(const struct qd_blocks *blocks,
                           struct qd_block *slots,
                           size_t capacity,
                           size_t *count);

// Grows an island town of at most `layers` layers on the chunks within `radius` of (`q`, `r`). On a
// mesh it covers the mesh, and those three are ignored.
qd_status qd_blocks_grow_town(struct qd_blocks *blocks,
                              uint64_t seed,
                              uint32_t layers,
                              int32_t q,
                              int32_t r,
                              uint32_t radius);

// The first block that each of `count` rays enters, or else where it comes down on the ground.
// `hits` has room for `count`. On the infinite grid, points are counted from the center of the
// chunk (`origin_q`, `origin_r`).
qd_status qd_blocks_raycast(const struct qd_blocks *blocks,
                            qd_axes axes,
                            int32_t origin_q,
                            int32_t origin_r,
                            const struct qd_ray *rays,
                            size_t count,
                            struct qd_block_hit *hits);

// The chunks that have something to draw, in rising order; a mesh is the one chunk (0, 0). It
// writes at most `capacity` of them to `chunks`, and how many there are to `*count`.
qd_status qd_blocks_chunks(const struct qd_blocks *blocks,
                           struct qd_chunk *chunks,
                           size_t capacity,
                           size_t *count);

// The states of the eight corners of each of `count` layered quads, for `qd_classify_corners`.
// `corners` has room for `count`.
qd_status qd_blocks_corners(const struct qd_blocks *blocks,
                            const struct qd_layered_cell *cells,
                            size_t count,
                            uint8_t *corners);

// The tiles of the whole town as one mesh, with normals and colors. On the infinite grid it is
// counted from the center of the chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
qd_status qd_blocks_mesh(const struct qd_blocks *blocks,
                         const struct qd_tiles *tiles,
                         int32_t origin_q,
                         int32_t origin_r,
                         struct qd_mesh **out);

// As `qd_blocks_mesh`, for the cells of the chunk (`q`, `r`). With nothing to draw there, the mesh
// is empty. With the chunk itself as the origin, it stays valid when the world's origin moves.
qd_status qd_blocks_mesh_chunk(const struct qd_blocks *blocks,
                               const struct qd_tiles *tiles,
                               int32_t q,
                               int32_t r,
                               int32_t origin_q,
                               int32_t origin_r,
                               struct qd_mesh **out);

// As `qd_blocks_mesh`, for `count` layered cells, such as those that a change lent.
qd_status qd_blocks_mesh_cells(const struct qd_blocks *blocks,
                               const struct qd_tiles *tiles,
                               const struct qd_layered_cell *cells,
                               size_t count,
                               int32_t origin_q,
                               int32_t origin_r,
                               struct qd_mesh **out);

// The number of indices; 0 for NULL.
size_t qd_indices_count(const struct qd_indices *indices);

// The indices, borrowed; NULL for NULL.
const uint32_t *qd_indices_data(const struct qd_indices *indices);

// Frees an array of indices.
void qd_indices_free(struct qd_indices *indices);

// The number of bytes; 0 for NULL.
size_t qd_bytes_count(const struct qd_bytes *bytes);

// The bytes, borrowed; NULL for NULL.
const uint8_t *qd_bytes_data(const struct qd_bytes *bytes);

// Frees an array of bytes.
void qd_bytes_free(struct qd_bytes *bytes);

// Fills `*out` with the default options of a landscape.
qd_status qd_noise_defaults(struct qd_noise_options *out);

// Makes the landscape of `seed`. NULL `options` are the defaults.
qd_status qd_noise_new(uint64_t seed,
                       const struct qd_noise_options *options,
                       struct qd_noise **out);

// Frees a landscape.
void qd_noise_free(struct qd_noise *noise);

// Writes 4 floats: the heights at which shore, land, hills and snow begin.
qd_status qd_noise_thresholds(const struct qd_noise *noise, float *out);

// Makes the part of the endless map whose top left tile is (`x`, `y`), with heights. Tile (x, y)
// is the point (x + 0.5, -y - 0.5) in the core's axes, and neighboring windows agree.
qd_status qd_noise_window(const struct qd_noise *noise,
                          int64_t x,
                          int64_t y,
                          uint32_t width,
                          uint32_t height,
                          struct qd_world **out);

// Samples the landscape under `count` xyz `points`. It writes `count` heights from 0 to 1 and
// `count` `QD_NOISE_` values; either array may be NULL. Given `heights`, it allocates nothing.
qd_status qd_noise_sample(const struct qd_noise *noise,
                          qd_axes axes,
                          const double *points,
                          size_t count,
                          float *heights,
                          uint8_t *tiles);

// As `qd_noise_sample`, at the cells or the vertices of a mesh: `at` is a `QD_SAMPLE_` constant,
// and `count` is the number of them. `origin` is the xyz point where the mesh's own origin lies,
// such as the center of a region's origin chunk; NULL is (0, 0, 0).
qd_status qd_noise_sample_mesh(const struct qd_noise *noise,
                               const struct qd_mesh *mesh,
                               uint32_t at,
                               qd_axes axes,
                               const double *origin,
                               size_t count,
                               float *heights,
                               uint8_t *tiles);

// Fills `*out` with the default options of caves.
qd_status qd_caves_defaults(struct qd_caves_options *out);

// Makes a map of caves. NULL `options` are the defaults.
qd_status qd_world_caves(uint64_t seed,
                         const struct qd_caves_options *options,
                         uint32_t width,
                         uint32_t height,
                         struct qd_world **out);

// Makes a map whose tiles are each 0 or 1, evenly.
qd_status qd_world_random(uint64_t seed, uint32_t width, uint32_t height, struct qd_world **out);

// Makes caves on any mesh. It writes a `QD_CAVES_` value for each of its `count` cells.
qd_status qd_world_caves_on(uint64_t seed,
                            const struct qd_caves_options *options,
                            const struct qd_mesh *mesh,
                            uint8_t *tiles,
                            size_t count);

// Writes 0 or 1, evenly, for each of the `count` cells of a mesh.
qd_status qd_world_random_on(uint64_t seed,
                             const struct qd_mesh *mesh,
                             uint8_t *tiles,
                             size_t count);

// Makes a map from a copy of `width * height` tiles, row after row from the top, and of as many
// heights from 0 to 1, unless `heights` is NULL.
qd_status qd_world_new(uint32_t width,
                       uint32_t height,
                       const uint8_t *tiles,
                       const float *heights,
                       struct qd_world **out);

// Makes the map that at most 100 `steps` of the cave rule turn `world` into. Every value but 0
// counts as rock.
qd_status qd_world_step_caves(const struct qd_world *world, uint32_t steps, struct qd_world **out);

// Tiles across; 0 for NULL.
uint32_t qd_world_width(const struct qd_world *world);

// Tiles down; 0 for NULL.
uint32_t qd_world_height(const struct qd_world *world);

// The `width * height` tiles, row after row from the top, borrowed; NULL for NULL.
const uint8_t *qd_world_tiles(const struct qd_world *world);

// The height of each tile, from 0 to 1, borrowed; NULL if the map has none.
const float *qd_world_heights(const struct qd_world *world);

// Frees a map.
void qd_world_free(struct qd_world *world);

// Lists the colors of a `QD_PALETTE_` constant, from that of value 0 up. `palette` has room for
// `capacity` colors of 4 bytes, RGBA; `*count` is how many there are, at most 5.
qd_status qd_palette_preset(uint32_t preset, uint8_t *palette, size_t capacity, size_t *count);

// Writes a color of 4 bytes, RGBA, for each of `count` tiles. `palette` holds `palette_count`
// such colors, from that of value 0 up. A value with no color is an error that names it.
qd_status qd_palette_paint(const uint8_t *palette,
                           size_t palette_count,
                           const uint8_t *tiles,
                           size_t count,
                           uint8_t *colors);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUADRILLE_H */
