// quadrille: grids for games. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo run -p generate-bindings`; do not edit.
//
// Rules for every function:
// - A call that can fail returns a qd_status. QD_OK is 0; otherwise qd_last_error() says why, a
//   handle that it would have made is NULL, and nothing has changed. Only running out of memory, or
//   a user's chunks that fail, can leave an array partly written. Nothing unwinds into the caller.
// - A pointer is NULL or valid for its stated length. NULL where data is needed is an error, and NULL
//   with a count of 0 is fine. An array that is written overlaps no other argument.
// - Handles are opaque, and each _free takes NULL. A handle made from another may outlive it.
// - A list comes in one of two ways. Into the caller's array: at most `capacity` items are written
//   and the full length is reported, so a capacity of 0 asks for it. Or borrowed: it lasts until its
//   handle is freed or passed as non-const.
// - A qd_cell or a qd_vertex is a lasting id in a grid. A uint32_t is an index into one mesh or map.
// - A const handle may be used from many threads at once.
// - Options are plain structs: fill one with its _defaults function, then change fields. Each
//   field's comment ends with its default.
// - A function that takes qd_axes reads and writes points in those axes. The others use the core's:
//   the ground is XY, and +Z is up.
//
// Contents:
//   1. Basics
//   2. Meshes
//   3. Grids
//   4. Regular grids
//   5. Tilings, wrapping and planets
//   6. Picking
//   7. Tiles and blocks
//   8. Paths
//   9. World maps
//  10. Terrain, layers and saves
//  11. The solver
//  12. Tower placement
//  13. Pictures and files

#ifndef QUADRILLE_H
#define QUADRILLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// 1. Basics
// =================================================================================================

// --- Codes, plain structs and the bytes that many functions share.

// `QD_OK` or a `QD_ERROR_` code. After a failure, `qd_last_error` says why.
typedef int32_t qd_status;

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

// Stands for "no cell", "no vertex" or "no corner".
#define QD_NONE 4294967295

// A `QD_AXES_` constant: the axes that a call's points, directions and triangles are in.
typedef uint32_t qd_axes;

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

// A part of a grid that is made and drawn as one. A finite grid is the one chunk (0, 0).
typedef struct {
  // Grows toward +X, or within 60 degrees of it.
  int32_t q;
  // Grows a quarter turn counter-clockwise from `q`, or 60 degrees where chunks are hexagons.
  int32_t r;
} qd_chunk;

// The lasting name of a cell, fit for a save file.
typedef struct {
  // The `q` of the chunk that it belongs to.
  int32_t q;
  // The `r` of that chunk.
  int32_t r;
  // Its number within that chunk, which is no index into a mesh; `QD_NONE` for none.
  uint32_t index;
} qd_cell;

// The lasting name of a vertex, fit for a save file.
typedef struct {
  // The `q` of the chunk that it belongs to.
  int32_t q;
  // The `r` of that chunk.
  int32_t r;
  // Its number within that chunk, which is no index into a mesh; `QD_NONE` for none.
  uint32_t index;
} qd_vertex;

// An edge, as one of its cells sees it.
typedef struct {
  // The cell.
  qd_cell cell;
  // Which of its sides: side `k` starts at its corner `k`.
  uint32_t side;
} qd_edge;

// An array of bytes that the library made, such as a file's. Free it with `qd_bytes_free`.
typedef struct qd_bytes qd_bytes;

// The number of bytes; 0 for NULL.
size_t qd_bytes_count(const qd_bytes *bytes);

// The bytes, borrowed; NULL for NULL.
const uint8_t *qd_bytes_data(const qd_bytes *bytes);

// Frees an array of bytes.
void qd_bytes_free(qd_bytes *bytes);

// --- Errors, the version and threads.

// The version of the ABI that this header describes. Compare it with `qd_abi_version()`.
#define QD_ABI_VERSION 2

// Why this thread's latest failed call failed: UTF-8, never NULL. It lasts until the thread's next
// failure.
const char *qd_last_error(void);

// The version of the library's ABI. It rises whenever the layout of a struct changes.
uint32_t qd_abi_version(void);

// Sets the number of threads, at most 256. 0, the default, is all cores. 1 is the caller's only,
// and joins the workers: call it before unloading the library. No answer depends on the count.
qd_status qd_set_threads(uint32_t count);

// --- What a caller's functions get back with each call.

// Frees what `user` points to. It may be called from any thread.
typedef void (*qd_release_fn)(void *user);

// =================================================================================================
// 2. Meshes
// =================================================================================================

// --- Making and freeing meshes.

// Vertices and the cells that they bound. Free it with `qd_mesh_free`.
typedef struct qd_mesh qd_mesh;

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
                      qd_mesh **out);

// As `qd_mesh_new`, from an engine's buffers: in `axes`, and wound as front faces are there.
qd_status qd_mesh_new_in(qd_axes axes,
                         const float *positions,
                         size_t vertex_count,
                         const uint32_t *corners,
                         size_t corner_count,
                         const uint32_t *cell_offsets,
                         size_t cell_count,
                         qd_mesh **out);

// A second handle to the same mesh, without its trace. It costs nothing until one of the two is
// changed, and that leaves the other as it was. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_copy(const qd_mesh *mesh, qd_mesh **out);

// Frees a mesh.
void qd_mesh_free(qd_mesh *mesh);

// --- A mesh's own buffers, borrowed, and its measures.

// The number of vertices; 0 for NULL.
size_t qd_mesh_vertex_count(const qd_mesh *mesh);

// The number of cells; 0 for NULL.
size_t qd_mesh_cell_count(const qd_mesh *mesh);

// The number of corners of all cells; 0 for NULL.
size_t qd_mesh_corner_count(const qd_mesh *mesh);

// The number of triangles that the cells are drawn with; 0 for NULL.
size_t qd_mesh_triangle_count(const qd_mesh *mesh);

// The xyz of each vertex in the core's axes, borrowed; NULL for NULL.
const float *qd_mesh_positions(const qd_mesh *mesh);

// Where each cell starts in `qd_mesh_corners`, and then where the last ends: `cell_count + 1`
// numbers, borrowed; NULL for NULL.
const uint32_t *qd_mesh_cell_offsets(const qd_mesh *mesh);

// The vertex of each corner, cell after cell and counter-clockwise, borrowed; NULL for NULL.
const uint32_t *qd_mesh_corners(const qd_mesh *mesh);

// The sRGB color and alpha of each vertex, four bytes each, borrowed; NULL if the mesh has none.
const uint8_t *qd_mesh_colors(const qd_mesh *mesh);

// The unit xyz normal of each vertex in the core's axes, borrowed; NULL if the mesh has none.
const float *qd_mesh_normals(const qd_mesh *mesh);

// The U and V of each vertex, borrowed; NULL if the mesh has none. V grows up the texture.
const float *qd_mesh_uvs(const qd_mesh *mesh);

// The id of each cell of a mesh that came from a grid of chunks, borrowed. For any other mesh it is
// NULL, and cell `i` has the id (0, 0, `i`).
const qd_cell *qd_mesh_cell_ids(const qd_mesh *mesh);

// As `qd_mesh_cell_ids`, for vertices.
const qd_vertex *qd_mesh_vertex_ids(const qd_mesh *mesh);

// For the dual of part of a grid: the grid's vertex that each cell lies round, and the grid's cell
// that each vertex lies in. Both are borrowed, and NULL for any other mesh.
qd_status qd_mesh_dual_ids(const qd_mesh *mesh,
                           const qd_vertex **of_cells,
                           const qd_cell **of_vertices);

// Writes the index in the mesh of each of `count` cells, or `QD_NONE` if it has no such cell.
qd_status qd_mesh_cell_indices(const qd_mesh *mesh,
                               const qd_cell *cells,
                               size_t count,
                               uint32_t *indices);

// As `qd_mesh_cell_indices`, for vertices.
qd_status qd_mesh_vertex_indices(const qd_mesh *mesh,
                                 const qd_vertex *vertices,
                                 size_t count,
                                 uint32_t *indices);

// The index buffer: three vertices for each of `*triangle_count` triangles, counter-clockwise and
// cell after cell, borrowed. It is built on first use.
qd_status qd_mesh_triangles(const qd_mesh *mesh, const uint32_t **indices, size_t *triangle_count);

// The cells that share an edge with cell `i` are `neighbors[offsets[i]]` up to
// `neighbors[offsets[i + 1]]`, once each. Both arrays are borrowed, and built on first use. It is
// refused if more than 32 cells share one edge.
qd_status qd_mesh_adjacency(const qd_mesh *mesh,
                            const uint32_t **offsets,
                            const uint32_t **neighbors);

// For each corner, the matching corner across the edge that starts there, or `QD_NONE` on the
// border. `*out` is borrowed, and built on first use.
qd_status qd_mesh_across(const qd_mesh *mesh, const uint32_t **out);

// The area of all cells, each measured in its own plane.
qd_status qd_mesh_area(const qd_mesh *mesh, double *out);

// The number of edges that only one cell uses.
qd_status qd_mesh_border_edge_count(const qd_mesh *mesh, size_t *out);

// --- A mesh's vertices and cells in an engine's axes.

// Fills an engine's buffers, in its axes and winding. Each array may be NULL. For each of
// `vertex_count` vertices, `positions` takes `dimensions` numbers (3, or 2 for a 2D engine),
// `normals` 3, `uvs` 2 and `colors` 4 bytes; `indices` takes 3 for each of `triangle_count`
// triangles. The counts are the mesh's own. A mesh without normals gives smooth ones, without UVs
// each vertex's place on the ground, and without colors white. To keep seams and to draw each
// material, fill from the mesh that `qd_mesh_split_for_drawing` gives.
qd_status qd_mesh_fill(const qd_mesh *mesh,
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
qd_status qd_mesh_centers(const qd_mesh *mesh,
                          qd_axes axes,
                          const uint32_t *cells,
                          size_t count,
                          float *centers);

// Writes six numbers: the least and then the greatest xyz of the vertices, or zeros if there are none.
qd_status qd_mesh_bounds(const qd_mesh *mesh,
                         qd_axes axes,
                         float *out);

// Moves every vertex to the xyz given for it. Normals that the mesh had are dropped.
qd_status qd_mesh_set_positions(qd_mesh *mesh,
                                qd_axes axes,
                                const float *positions,
                                size_t vertex_count);

// Gives each vertex an xyz normal, which is scaled to length 1.
qd_status qd_mesh_set_normals(qd_mesh *mesh,
                              qd_axes axes,
                              const float *normals,
                              size_t vertex_count);

// Gives each vertex a U and a V. V grows down the texture in glTF's and Godot's axes, and otherwise up.
qd_status qd_mesh_set_uvs(qd_mesh *mesh,
                          qd_axes axes,
                          const float *uvs,
                          size_t vertex_count);

// Gives each vertex four bytes: an sRGB color and its alpha.
qd_status qd_mesh_set_colors(qd_mesh *mesh, const uint8_t *colors, size_t vertex_count);

// Writes the absolute xyz point that the mesh's positions count from: the center of a chunk, a point
// near a model that lies far out, or else zero.
qd_status qd_mesh_origin(const qd_mesh *mesh,
                         qd_axes axes,
                         double *point);

// --- The materials and objects of a mesh.

// Cells in a row that have one material: an engine's submesh or surface. Its texts are UTF-8 with
// no zero at the end. They and the picture are borrowed from the mesh, and NULL where there is none.
typedef struct {
  // The number of the material, which steps keep; `QD_NONE` for cells without one.
  uint32_t index;
  // The first cell.
  uint32_t first_cell;
  // The number of cells.
  uint32_t cell_count;
  // The first of their triangles.
  uint32_t first_triangle;
  // The number of their triangles.
  uint32_t triangle_count;
  // Linear red, green and blue, and the opacity, from 0 to 1; white without a material.
  float color[4];
  // The material's name.
  const char *name;
  // The number of bytes in `name`.
  size_t name_length;
  // The path of its texture as the model's file gives it, or the name of an embedded one. It is
  // somebody else's text, so check it before you open it.
  const char *texture_path;
  // The number of bytes in `texture_path`.
  size_t texture_path_length;
  // The texture's PNG or JPEG file, if it was embedded or lay in the model's folder.
  const uint8_t *texture_bytes;
  // The number of bytes in `texture_bytes`.
  size_t texture_byte_count;
} qd_material_run;

// Cells in a row that belong to one object.
typedef struct {
  // The number of the object, which steps keep; `QD_NONE` for cells outside all.
  uint32_t index;
  // The first cell.
  uint32_t first_cell;
  // The number of cells.
  uint32_t cell_count;
  // The object's name as UTF-8 with no zero at the end, borrowed from the mesh; or NULL.
  const char *name;
  // The number of bytes in `name`.
  size_t name_length;
} qd_object_run;

// The mesh as an engine draws it. A vertex whose corners differ in color, normal or UV gets a copy
// for each further side, after the last vertex, so `qd_mesh_fill` loses nothing. Cells are sorted by
// material, so each has one run. The trace has the old index of each vertex and of each cell. Free
// `*out` with `qd_mesh_free`.
qd_status qd_mesh_split_for_drawing(const qd_mesh *mesh,
                                    qd_mesh **out);

// Lists the runs of cells with one material, in order; together they are all cells. It writes at
// most `capacity` of them, and their full number to `*count`.
qd_status qd_mesh_material_runs(const qd_mesh *mesh,
                                qd_material_run *runs,
                                size_t capacity,
                                size_t *count);

// As `qd_mesh_material_runs`, for the runs of cells that belong to one object.
qd_status qd_mesh_object_runs(const qd_mesh *mesh,
                              qd_object_run *runs,
                              size_t capacity,
                              size_t *count);

// --- Weld, connect, pair, ortho and relax.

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

// How the vertices and cells of a step's result correspond to those that it was given, so that the
// caller's own arrays can follow. Each step says what its tables hold.
typedef struct {
  // The table for vertices.
  const uint32_t *vertices;
  // Its length.
  size_t vertex_count;
  // The table for cells.
  const uint32_t *cells;
  // Its length.
  size_t cell_count;
} qd_trace;

// The trace of the step that made a mesh, borrowed. It is empty for a mesh that no step made.
qd_status qd_mesh_trace(const qd_mesh *mesh, qd_trace *out);

// Joins each vertex to the earliest kept vertex that is within `tolerance` on every axis; 0 joins
// equal vertices. A cell loses the edges that shrink to nothing, and is dropped if it has under
// three vertices left. The trace has the new index of each old vertex and of each old cell, or
// `QD_NONE` if it was dropped. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_weld(const qd_mesh *mesh, float tolerance, qd_mesh **out);

// As `qd_mesh_adjacency` for a soup of separate cells: vertices within `tolerance` count as one.
// `offsets` has room for `cell_count + 1`. At most `capacity` neighbors are written, and
// `offsets[cell_count]` is how many there are: no more than the corners, unless over two cells share
// an edge.
qd_status qd_mesh_connect(const qd_mesh *mesh,
                          float tolerance,
                          size_t cell_count,
                          uint32_t *neighbors,
                          size_t capacity,
                          uint32_t *offsets);

// Joins neighboring triangles into convex quads at random, by a `QD_PAIRING_` constant. Vertices
// stay as they are. The trace has the new cell of each old one. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_pair(const qd_mesh *mesh, uint64_t seed, uint32_t pairing, qd_mesh **out);

// Splits each cell at its center and the midpoints of its edges, into a quad for each corner. A cell
// with no point that sees all its corners is first cut into convex parts. The vertices are the old
// ones, then the centers, then the midpoints. The trace has for each of those the old vertex, the
// cell, or the corner where the edge starts; and the old cell of each quad. Free `*out` with
// `qd_mesh_free`.
qd_status qd_mesh_ortho(const qd_mesh *mesh,
                        qd_mesh **out);

// How `qd_mesh_relax` moves vertices.
typedef struct {
  // A `QD_RELAXATION_` constant: square.
  uint32_t relaxation;
  // The number of sweeps, at most 100,000: `QD_USUAL_ITERATIONS`.
  uint32_t iterations;
  // 1 keeps the vertices on the border where they are: 1.
  uint32_t pin_border;
} qd_relax_options;

// Fills `*out` with the default options of relaxation.
qd_status qd_relax_defaults(qd_relax_options *out);

// Moves vertices so that cells become even. NULL `options` are the defaults. The `pinned_count`
// vertices in `pinned` stay where they are.
qd_status qd_mesh_relax(qd_mesh *mesh,
                        const qd_relax_options *options,
                        const uint32_t *pinned,
                        size_t pinned_count);

// Counts the positions from an origin near them, which `qd_mesh_origin` gives, if they lie so far out that
// `float` would round the vertices that steps make. Any other mesh stays as it is. Without this, ortho,
// relax and dual are refused where they would be off by over 1% of an edge.
qd_status qd_mesh_recenter(qd_mesh *mesh);

// --- Steps on any mesh: heights, bending, colors, dual, triangles, parts, outlines and walls.

// Sets how far above the ground each vertex is, and gives the mesh smooth normals.
qd_status qd_mesh_set_heights(qd_mesh *mesh, const float *heights, size_t vertex_count);

// Moves each vertex along its smooth normal, and gives the mesh new normals: heights for a mesh that
// is already bent. A seam stays closed if both its sides get the same heights.
qd_status qd_mesh_displace(qd_mesh *mesh,
                           const float *heights,
                           size_t vertex_count);

// Changes `count` xyz points in place and returns `QD_OK`; any other status fails the call. It may
// not throw, nor use the mesh that is being bent.
typedef qd_status (*qd_bend_fn)(void *user, float *points, size_t count);

// Moves the vertices as `bend` says, and gives the mesh smooth normals. `bend` is called once, on
// this thread, with `user` and a copy of all positions in `axes`.
qd_status qd_mesh_bend(qd_mesh *mesh, qd_axes axes, qd_bend_fn bend, void *user);

// Gives each vertex the mean normal of its cells, weighted by their areas. Border vertices at one
// point share a normal, so a seam does not show.
qd_status qd_mesh_smooth_normals(qd_mesh *mesh);

// Gives each vertex a random color. Vertices at one point get the same.
qd_status qd_mesh_color_randomly(qd_mesh *mesh, uint64_t seed);

// Colors each vertex as a relief map does, from water at the least of `heights` to snow at the
// greatest.
qd_status qd_mesh_color_by_heights(qd_mesh *mesh, const float *heights, size_t vertex_count);

// Makes the dual: vertex `i` lies in old cell `i`, and there is a cell round each inner vertex. The
// trace has the old cell of each vertex and the old vertex of each cell; for their ids, see
// `qd_mesh_dual_ids`. It is refused if more than two cells share an edge. Free `*out` with
// `qd_mesh_free`.
qd_status qd_mesh_dual(const qd_mesh *mesh, qd_mesh **out);

// Makes a mesh with the same vertices, whose cells are the triangles of `qd_mesh_triangles`. The
// trace has the old cell of each triangle. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_triangulate(const qd_mesh *mesh, qd_mesh **out);

// The cell that each of `count` triangles of `qd_mesh_triangles` draws, such as those that an
// engine's raycasts hit. `cells` has room for `count`.
qd_status qd_mesh_cells_of_triangles(const qd_mesh *mesh,
                                     const uint32_t *triangles,
                                     size_t count,
                                     uint32_t *cells);

// Makes a mesh of `count` chosen cells, in that order; one that is listed twice counts once. The trace
// has the old index of each vertex and of each cell. Free `*out` with `qd_mesh_free`.
qd_status qd_mesh_submesh(const qd_mesh *mesh,
                          const uint32_t *cells,
                          size_t count,
                          qd_mesh **out);

// The outline of `cell_count` chosen cells; that of all cells is the mesh's border. Each loop lists
// its vertices once, and then `QD_NONE`. Seen from the front, outer loops run counter-clockwise and
// holes clockwise. It writes at most `capacity` numbers to `vertices`, and how many there are to
// `*count`. Twice the corners of the cells are always enough.
qd_status qd_mesh_outline(const qd_mesh *mesh,
                          const uint32_t *cells,
                          size_t cell_count,
                          uint32_t *vertices,
                          size_t capacity,
                          size_t *count);

// Walls are the caller's own array, with a byte for each cell that is 0 if the cell is open. This
// sets a random one to 1, `draws` times; a cell may be drawn twice.
qd_status qd_walls_draw(uint8_t *walls, size_t cell_count, size_t draws, uint64_t seed);

// Each pair of open cells that share an edge, once: two indices for each link, the lesser first.
// `walls` has a byte for each cell that is 0 if it is open; with a `cell_count` of 0, all are. It
// writes at most `capacity` links to `links`, which has room for `2 * capacity` numbers, and how many
// there are to `*count`.
qd_status qd_mesh_links(const qd_mesh *mesh,
                        const uint8_t *walls,
                        size_t cell_count,
                        uint32_t *links,
                        size_t capacity,
                        size_t *count);

// =================================================================================================
// 3. Grids
// =================================================================================================

// --- The one handle for every kind of grid, and meshes of it.

// Any grid: a set of chunks, each a flat mesh that knows its place and its neighbors. It is made by
// `qd_organic_new`, `qd_tiling_new`, `qd_planet_new`, `qd_mesh_grid` and others. Free it with
// `qd_grid_free`.
typedef struct qd_grid qd_grid;

// Makes a grid of one chunk from a mesh, in constant time. It keeps the mesh as it is now. Its points
// are the mesh's own, whatever origin chunk a call names, and its ids are those of
// `qd_mesh_cell_ids` and `qd_mesh_vertex_ids`. Free `*out` with `qd_grid_free`.
qd_status qd_mesh_grid(const qd_mesh *mesh,
                       qd_grid **out);

// Frees a grid. Meshes and other handles made from it stay valid.
void qd_grid_free(qd_grid *grid);

// The chunks within `radius` steps of chunk (`q`, `r`) as one mesh, with ids: radius 0 is one
// chunk, and each more adds those that touch them. Positions count from the center of chunk
// (`origin_q`, `origin_r`), which must be near enough for `float` to place them. A grid of one chunk
// gives its whole mesh. Free `*out` with `qd_mesh_free`.
qd_status qd_grid_region(const qd_grid *grid,
                         int32_t q,
                         int32_t r,
                         uint32_t radius,
                         int32_t origin_q,
                         int32_t origin_r,
                         qd_mesh **out);

// As `qd_grid_region`, for a rectangle of `columns` by `rows` chunks that has chunk (`q`, `r`) at
// its least X and Y in the core's axes.
qd_status qd_grid_rectangle(const qd_grid *grid,
                            int32_t q,
                            int32_t r,
                            uint32_t columns,
                            uint32_t rows,
                            int32_t origin_q,
                            int32_t origin_r,
                            qd_mesh **out);

// As `qd_grid_region`, for any `count` chunks. Their cells come in this order; repeats count once.
qd_status qd_grid_chunks(const qd_grid *grid,
                         const qd_chunk *chunks,
                         size_t count,
                         int32_t origin_q,
                         int32_t origin_r,
                         qd_mesh **out);

// The least distance between the centers of two chunks, which is infinite on a grid of one chunk;
// 0 for NULL.
double qd_grid_chunk_width(const qd_grid *grid);

// The bytes that the grid's cache counts now; 0 for NULL. They pass its budget only where that is
// too small for one query.
size_t qd_grid_cached_bytes(const qd_grid *grid);

// --- The organic grid.

// A hexagon of equilateral triangles.
#define QD_STAGE_TRIANGLES 0

// Rhombi, and the triangles left single.
#define QD_STAGE_PAIRED 1

// Each of those split into quads.
#define QD_STAGE_QUADS 2

// The quads evened out.
#define QD_STAGE_RELAXED 3

// How an organic grid is made. Ids depend on the seed, `side`, `pairing` and `variety` alone.
typedef struct {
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
  // How far above or below 0 a user's own chunks may reach, in edges: 128.
  float relief;
  // Always 0: it aligns the next field.
  uint32_t padding;
  // The most bytes of chunks that the grid keeps for queries: 64 million.
  uint64_t cache_bytes;
} qd_organic_options;

// Fills `*out` with the default options of the organic grid.
qd_status qd_organic_defaults(qd_organic_options *out);

// Makes the endless organic grid of `seed`: hexagonal chunks of quads, with no seams between them.
// NULL `options` are the defaults. No chunk is made until it is asked for. Free `*out` with
// `qd_grid_free`.
qd_status qd_organic_new(uint64_t seed, const qd_organic_options *options, qd_grid **out);

// One finite hexagon with its border pinned, centered on the origin, at a `QD_STAGE_`. It is paired
// as chunk (`q`, `r`) of the endless grid is. NULL `options` are the defaults, and here `side` and
// `iterations` may pass 256. Free `*out` with `qd_mesh_free`.
qd_status qd_organic_hexagon(uint64_t seed,
                             const qd_organic_options *options,
                             int32_t q,
                             int32_t r,
                             uint32_t stage,
                             qd_mesh **out);

// --- A user's own chunks.

// A chunk's own seeded generator, lent for one call of a `qd_chunk_fn`.
typedef struct qd_random qd_random;

// 64 random bits, the same in every release; 0 for NULL.
uint64_t qd_random_bits(qd_random *random);

// A random number below `count`, the same in every release; 0 for NULL or a count of 0.
uint32_t qd_random_below(qd_random *random, uint32_t count);

// A random number from 0 up to 1, the same in every release; 0 for NULL.
float qd_random_unit(qd_random *random);

// Makes chunk (`q`, `r`): it sets `*out` to a mesh, which the library frees, and returns `QD_OK`; any
// other status fails the call that needed the chunk. It must give the same mesh each time, and may
// be called from several threads at once. It may not throw, nor use the grid that calls it.
typedef qd_status (*qd_chunk_fn)(void *user, int32_t q, int32_t r, qd_random *random, qd_mesh **out);

// As `qd_organic_new`, with the chunks that `make` gives, joined and relaxed with exact seams. Each
// fills the pointy-topped hexagon of radius `side * edge` round the origin, in the core's axes,
// and has the same vertices along each side as the chunk next to it. It may hold any cells, and
// keeps its heights and attributes. `pairing` and `variety` are not used. `release` may be NULL; it
// is called once the grid and every handle made from it are freed, and not if this call fails.
qd_status qd_organic_with_chunks(uint64_t seed,
                                 const qd_organic_options *options,
                                 qd_chunk_fn make,
                                 qd_release_fn release,
                                 void *user,
                                 qd_grid **out);

// --- Streaming chunks round a camera.

// Keeps track of the chunks near a camera. Free it with `qd_streamer_free`.
typedef struct qd_streamer qd_streamer;

// A streamer that also makes the chunks: on the library's workers, and ahead of the camera. Free it
// with `qd_loader_free`.
typedef struct qd_loader qd_loader;

// The chunks that one update of a streamer or a loader brought into range and took out of it. Both
// arrays are borrowed from it.
typedef struct {
  // The chunks that entered, nearest first.
  const qd_chunk *entered;
  // How many entered.
  size_t entered_count;
  // The chunks that left.
  const qd_chunk *left;
  // How many left.
  size_t left_count;
} qd_stream_changes;

// Makes a streamer with no chunk in range.
qd_status qd_streamer_new(const qd_grid *grid, qd_streamer **out);

// Moves the camera to the xyz point `camera`, counted from the center of the chunk (`origin_q`,
// `origin_r`). A chunk enters once any of it may be within the distance `range`, seen from above,
// and leaves when it is half a chunk's width farther, so none flickers. No chunk is made here.
qd_status qd_streamer_update(qd_streamer *streamer,
                             qd_axes axes,
                             int32_t origin_q,
                             int32_t origin_r,
                             const double *camera,
                             double range,
                             qd_stream_changes *out);

// Frees a streamer.
void qd_streamer_free(qd_streamer *streamer);

// Makes a loader with no chunk in range.
qd_status qd_loader_new(const qd_grid *grid, qd_loader **out);

// As `qd_streamer_update`, but a chunk enters only once it is made and triangulated, so that
// `qd_grid_chunk_meshes` gives it at once. Up to `most` enter. With `wait` 0 they are those that the
// workers have ready; with 1, or with one thread, the call makes them. `*pending`, unless it is NULL,
// gets how many chunks are in range and have not entered. After a failure, the next update tells of
// all changes.
qd_status qd_loader_update(qd_loader *loader,
                           qd_axes axes,
                           int32_t origin_q,
                           int32_t origin_r,
                           const double *camera,
                           double range,
                           uint32_t most,
                           uint32_t wait,
                           size_t *pending,
                           qd_stream_changes *out);

// Frees a loader, after the workers have finished what they had begun of its chunks.
void qd_loader_free(qd_loader *loader);

// Gives a mesh for each of `count` chunks, counted from that chunk's own center. They go through the
// grid's cache, and those not in it are made together, which costs far less than one by one. Any
// thread may call this. Free each of `meshes` with `qd_mesh_free`; on failure all are NULL.
qd_status qd_grid_chunk_meshes(const qd_grid *grid,
                               const qd_chunk *chunks,
                               size_t count,
                               qd_mesh **meshes);

// --- Questions about the chunks, cells and vertices of a grid, by their ids.

// Writes the xyz center of each of `count` chunks: where to draw its mesh. Points are counted from
// the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_grid_chunk_centers(const qd_grid *grid,
                                qd_axes axes,
                                int32_t origin_q,
                                int32_t origin_r,
                                const qd_chunk *chunks,
                                size_t count,
                                double *centers);

// Writes the chunk whose outline holds each of `count` xyz points, seen from above. Near a border,
// the cell there may be the next chunk's. Points are counted as in `qd_grid_chunk_centers`.
qd_status qd_grid_chunks_at(const qd_grid *grid,
                            qd_axes axes,
                            int32_t origin_q,
                            int32_t origin_r,
                            const double *points,
                            size_t count,
                            qd_chunk *chunks);

// Writes the xyz center of each of `count` cells. Points are counted as in `qd_grid_chunk_centers`.
qd_status qd_grid_cell_centers(const qd_grid *grid,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const qd_cell *cells,
                               size_t count,
                               double *centers);

// Writes the xyz position of each of `count` vertices. Points are counted as in
// `qd_grid_chunk_centers`.
qd_status qd_grid_vertex_positions(const qd_grid *grid,
                                   qd_axes axes,
                                   int32_t origin_q,
                                   int32_t origin_r,
                                   const qd_vertex *vertices,
                                   size_t count,
                                   double *positions);

// The cell across each edge of each of `count` cells, in other chunks too. Those of cell `i` are
// `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`, so `offsets` has room for `count + 1`.
// At most `capacity` are written, and `offsets[count]` is how many there are. Across the border of a
// grid, the `index` is `QD_NONE`.
qd_status qd_grid_cell_neighbors(const qd_grid *grid,
                                 const qd_cell *cells,
                                 size_t count,
                                 qd_cell *neighbors,
                                 size_t capacity,
                                 uint32_t *offsets);

// As `qd_grid_cell_neighbors`, for the vertices of each cell, counter-clockwise from above. The
// edge from vertex `k` to the next leads to neighbor `k`.
qd_status qd_grid_cell_vertices(const qd_grid *grid,
                                const qd_cell *cells,
                                size_t count,
                                qd_vertex *vertices,
                                size_t capacity,
                                uint32_t *offsets);

// As `qd_grid_cell_vertices`, for their xyz positions: `corners` has room for `capacity` points.
// Points are counted as in `qd_grid_chunk_centers`.
qd_status qd_grid_cell_corners(const qd_grid *grid,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const qd_cell *cells,
                               size_t count,
                               double *corners,
                               size_t capacity,
                               uint32_t *offsets);

// As `qd_grid_cell_neighbors`, for the cells round each of `count` vertices, counter-clockwise
// from above.
qd_status qd_grid_vertex_cells(const qd_grid *grid,
                               const qd_vertex *vertices,
                               size_t count,
                               qd_cell *cells,
                               size_t capacity,
                               uint32_t *offsets);

// As `qd_grid_vertex_cells`, for the vertices that an edge joins to each of `count` vertices.
qd_status qd_grid_vertex_neighbors(const qd_grid *grid,
                                   const qd_vertex *vertices,
                                   size_t count,
                                   qd_vertex *neighbors,
                                   size_t capacity,
                                   uint32_t *offsets);

// As `qd_grid_cell_neighbors`, for each edge as the neighbor sees it: that cell, and the side by
// which a step enters it.
qd_status qd_grid_cell_across(const qd_grid *grid,
                              const qd_cell *cells,
                              size_t count,
                              qd_edge *edges,
                              size_t capacity,
                              uint32_t *offsets);

// Writes the x and y of each of `count` cells, in constant time. `coordinates` has room for
// `2 * count`. It is refused unless `qd_tiling_new` or `qd_regular_grid` made the grid.
qd_status qd_grid_coordinates(const qd_grid *grid,
                              const qd_cell *cells,
                              size_t count,
                              int64_t *coordinates);

// The reverse of `qd_grid_coordinates`: writes the cell that has each of `count` pairs of x and y.
// Outside a finite grid, the `index` is `QD_NONE`.
qd_status qd_grid_cells_with(const qd_grid *grid,
                             const int64_t *coordinates,
                             size_t count,
                             qd_cell *cells);

// =================================================================================================
// 4. Regular grids
// =================================================================================================

// --- Triangle, square and hex grids.

// Triangles. In a rectangle, cell (x, y) points up unless `x + y` is odd.
#define QD_TILING_TRIANGLE 0

// Squares, or boxes.
#define QD_TILING_SQUARE 1

// Hexes with a corner at the top. In a rectangle, odd rows lie half a cell to the right.
#define QD_TILING_POINTY_HEX 2

// Hexes with an edge at the top. In a rectangle, odd columns lie half a cell lower.
#define QD_TILING_FLAT_HEX 3

// A triangle, square or hex grid. It stores no cells, and answers in constant time. Its cells have
// the same indices as in its mesh. Free it with `qd_regular_free`.
typedef struct qd_regular qd_regular;

// Makes `rows` rows of `columns` cells of a `QD_TILING_` constant, with the top left at the origin
// and rows that run toward the core's -Y. Cell (x, y) has the index `y * columns + x`. Each cell
// fills a box of `cell_width` by `cell_height`; if `cell_height` is 0, it is a regular polygon whose
// edges are `cell_width` long.
qd_status qd_regular_rectangle(uint32_t tiling,
                               uint32_t columns,
                               uint32_t rows,
                               float cell_width,
                               float cell_height,
                               qd_regular **out);

// Makes a hexagon round the origin: `size` triangles to a side, or `size` rings of hexes round the
// middle one, in axial coordinates. The size of a cell is as for `qd_regular_rectangle`.
qd_status qd_regular_hexagon(uint32_t tiling,
                             uint32_t size,
                             float cell_width,
                             float cell_height,
                             qd_regular **out);

// Makes an endless grid of a `QD_TILING_` constant. The size of a cell is as for
// `qd_regular_rectangle`. Squares and triangles have the coordinates and places of a rectangle's,
// and hexes those of a hexagon's: see `qd_grid_coordinates`. Free `*out` with `qd_grid_free`.
qd_status qd_tiling_new(uint32_t tiling, float cell_width, float cell_height, qd_grid **out);

// Moves the grid along the ground, so that the middle of its bounds is under the xyz `point`.
qd_status qd_regular_center_on(qd_regular *grid, qd_axes axes, const float *point);

// Frees a regular grid.
void qd_regular_free(qd_regular *grid);

// The number of cells; 0 for NULL.
size_t qd_regular_cell_count(const qd_regular *grid);

// The number of corners, and so of edges, that each cell has: 3, 4 or 6; 0 for NULL.
size_t qd_regular_corners_per_cell(const qd_regular *grid);

// Writes six numbers: the least and then the greatest xyz of the grid.
qd_status qd_regular_bounds(const qd_regular *grid, qd_axes axes, float *out);

// Makes the grid's mesh. Free `*out` with `qd_mesh_free`.
qd_status qd_regular_mesh(const qd_regular *grid, qd_mesh **out);

// Makes the grid's mesh into a `qd_grid` whose cells have coordinates. The `index` in each id is
// the cell's index here. Free `*out` with `qd_grid_free`.
qd_status qd_regular_grid(const qd_regular *grid, qd_grid **out);

// The cell at each of `count` pairs of x and y, or `QD_NONE` if the grid has none there.
qd_status qd_regular_indices(const qd_regular *grid,
                             const int32_t *coordinates,
                             size_t count,
                             uint32_t *cells);

// The x and y of each of `count` cells. `coordinates` has room for `2 * count`.
qd_status qd_regular_coordinates(const qd_regular *grid,
                                 const uint32_t *cells,
                                 size_t count,
                                 int32_t *coordinates);

// The xyz center of each of `count` cells. `centers` has room for `3 * count`.
qd_status qd_regular_centers(const qd_regular *grid,
                             qd_axes axes,
                             const uint32_t *cells,
                             size_t count,
                             float *centers);

// For each of `count` cells, the cell across each of its edges, counter-clockwise, or `QD_NONE` on
// the border. `neighbors` has room for `count * qd_regular_corners_per_cell(grid)`.
qd_status qd_regular_neighbors(const qd_regular *grid,
                               const uint32_t *cells,
                               size_t count,
                               uint32_t *neighbors);

// The fewest steps across edges from each of `count` cells in `from` to the matching one in `to`,
// were the grid endless and without walls. They may cross a join. `distances` has room for `count`.
qd_status qd_regular_distances(const qd_regular *grid,
                               const uint32_t *from,
                               const uint32_t *to,
                               size_t count,
                               uint32_t *distances);

// The cell at each of `count` xyz points, seen from above, or `QD_NONE`. A point on an edge gets one
// of the cells that touch it, the same every time. `cells` has room for `count`.
qd_status qd_regular_cells_at(const qd_regular *grid,
                              qd_axes axes,
                              const float *points,
                              size_t count,
                              uint32_t *cells);

// --- From each of an array of cells to one answer.

// A `QD_COORDS_` constant: how a pair of `int32_t` names a cell. The first number grows to the right
// and the second down the rows. The `qd_coords_` functions take pairs within 100 million of (0, 0),
// and allocate nothing. One that turns pairs into pairs may write over its input.
typedef uint32_t qd_coords;

// Writes each of `count` cells in `coordinates` plus the matching one in `others`, or with `subtract`
// at 1, less it. Hexes in an offset form add as the axial ones that they stand for. A shape of
// triangles keeps its form only when moved by a pair whose sum is even.
qd_status qd_coords_add(qd_coords kind,
                        const int32_t *coordinates,
                        const int32_t *others,
                        size_t count,
                        uint32_t subtract,
                        int32_t *results);

// Writes each of `count` hexes in another form: axial, or one of the four offset forms.
qd_status qd_coords_convert(qd_coords kind,
                            const int32_t *coordinates,
                            size_t count,
                            qd_coords new_kind,
                            int32_t *results);

// Writes three cube coordinates for each of `count` hexes or triangles. Their sum is 0, or -1 for a
// triangle that points down. `cubes` has room for `3 * count`.
qd_status qd_coords_to_cubes(qd_coords kind,
                             const int32_t *coordinates,
                             size_t count,
                             int32_t *cubes);

// The reverse of `qd_coords_to_cubes`. `results` has room for `2 * count`.
qd_status qd_coords_from_cubes(qd_coords kind,
                               const int32_t *cubes,
                               size_t count,
                               int32_t *results);

// Writes the fewest steps from each of `count` cells in `coordinates` to the matching one in `others`.
qd_status qd_coords_distances(qd_coords kind,
                              const int32_t *coordinates,
                              const int32_t *others,
                              size_t count,
                              uint32_t *distances);

// Writes the cell across one side of each of `count` cells. Sides count counter-clockwise: from the
// bottom of a square or of a triangle that points up, from the right of one that points down, and from
// the lower left of a pointy hex. A flat hex is a pointy one turned 30 degrees clockwise.
qd_status qd_coords_across(qd_coords kind,
                           const int32_t *coordinates,
                           size_t count,
                           uint32_t side,
                           int32_t *results);

// Turns `count` cells counter-clockwise round the center of the cell (x, y), if `corner` is `QD_NONE`.
// A full circle then has one turn for each side. Otherwise it turns them round that corner of the
// cell, and a full circle has one turn for each cell that meets there. Negative turns are clockwise.
qd_status qd_coords_rotate(qd_coords kind,
                           const int32_t *coordinates,
                           size_t count,
                           int32_t x,
                           int32_t y,
                           uint32_t corner,
                           int32_t turns,
                           int32_t *results);

// Reflects `count` cells in a mirror through the center of the cell (x, y). Mirror 0 swaps left and
// right, and each next one lies half a turn further counter-clockwise. There is one for each side.
qd_status qd_coords_reflect(qd_coords kind,
                            const int32_t *coordinates,
                            size_t count,
                            int32_t x,
                            int32_t y,
                            int32_t mirror,
                            int32_t *results);

// --- Joins, ranges and places on a regular grid, and the cells within some steps on any grid.

// A `QD_WRAP_` constant: the borders of a rectangle that are joined.
typedef uint32_t qd_wrap;

// None.
#define QD_WRAP_NONE 0

// The left and the right.
#define QD_WRAP_X 1

// The top and the bottom.
#define QD_WRAP_Y 2

// Both pairs.
#define QD_WRAP_BOTH 3

// Joins opposite borders of a rectangle. Its queries then cross the join, and so do the meshes, grids
// and path maps that are made from it afterward. A joined axis needs at least 3 cells, and an even
// number where they are staggered: the rows of pointy hexes, the columns of flat ones, and both for
// triangles.
qd_status qd_regular_wrap(qd_regular *grid,
                          qd_wrap wrap);

// Writes three numbers: how far apart the copies of the world lie along each axis, or 0 where it
// does not wrap.
qd_status qd_regular_period(const qd_regular *grid, qd_axes axes, float *out);

// The x and y of the copy of each of `count` cells that is nearest the cell `other`. Where the grid
// wraps they may lie beyond the join. `coordinates` has room for `2 * count`.
qd_status qd_regular_nearest_copies(const qd_regular *grid,
                                    const uint32_t *cells,
                                    size_t count,
                                    uint32_t other,
                                    int32_t *coordinates);

// The xyz center of the cell at each of `count` pairs of x and y, which may lie outside the grid.
// `centers` has room for `3 * count`.
qd_status qd_regular_positions(const qd_regular *grid,
                               qd_axes axes,
                               const int32_t *coordinates,
                               size_t count,
                               float *centers);

// The xyz corners of the cell at each of `cell_count` pairs of x and y, counter-clockwise. The cells
// may lie outside the grid. It writes at most `capacity` points, and how many there are to `*count`.
qd_status qd_regular_corners(const qd_regular *grid,
                             qd_axes axes,
                             const int32_t *coordinates,
                             size_t cell_count,
                             float *points,
                             size_t capacity,
                             size_t *count);

// The cells of the grid that are at most `radius` steps from `cell`, once each, across joins too. It
// writes at most `capacity`, and how many there are to `*count`.
qd_status qd_regular_range(const qd_regular *grid,
                           uint32_t cell,
                           uint32_t radius,
                           uint32_t *cells,
                           size_t capacity,
                           size_t *count);

// The cells of any grid that at most `radius` steps across edges lead to from `center`, from the
// nearest out, and the steps to each. It writes at most `capacity` of both, and how many there are to
// `*count`. `steps` may be NULL.
qd_status qd_grid_cells_within(const qd_grid *grid,
                               const qd_cell *center,
                               uint32_t radius,
                               qd_cell *cells,
                               uint32_t *steps,
                               size_t capacity,
                               size_t *count);

// --- The kinds of coordinates, and reading and writing each.

// Triangles, as a rectangle and the endless tiling have them.
#define QD_COORDS_TRIANGLE 0

// Squares, where a step crosses an edge.
#define QD_COORDS_SQUARE 1

// Squares, where a step may also be diagonal. They still have four sides.
#define QD_COORDS_SQUARE_8 2

// Hexes in axial coordinates, as a hexagon and the endless tiling have them.
#define QD_COORDS_HEX 3

// Columns and rows of pointy hexes whose odd rows lie to the right, as a rectangle has them.
#define QD_COORDS_HEX_ODD_ROWS 4

// Columns and rows of pointy hexes whose even rows lie to the right.
#define QD_COORDS_HEX_EVEN_ROWS 5

// Columns and rows of flat hexes whose odd columns lie lower, as a rectangle has them.
#define QD_COORDS_HEX_ODD_COLUMNS 6

// Columns and rows of flat hexes whose even columns lie lower.
#define QD_COORDS_HEX_EVEN_COLUMNS 7

// --- Rings, ranges, spirals and lines, and what touches a cell, an edge or a corner.

// The cells at exactly a distance, in order round the ring.
#define QD_AROUND_RING 0

// The cells at that distance or less, one straight run after another.
#define QD_AROUND_RANGE 1

// The same cells from the nearest out: the center, then each ring.
#define QD_AROUND_SPIRAL 2

// A cell: its x and y, and a number that is 0.
#define QD_PART_CELL 0

// An edge: the x and y of a cell, and the number of its side.
#define QD_PART_EDGE 1

// A corner: the x and y of a cell, and the number of its corner. Side `k` starts at corner `k`.
#define QD_PART_CORNER 2

// The cells that a `QD_AROUND_` constant names, round the cell (x, y). It writes at most `capacity`
// pairs, and how many there are to `*count`.
qd_status qd_coords_around(qd_coords kind,
                           uint32_t around,
                           int32_t x,
                           int32_t y,
                           uint32_t radius,
                           int32_t *results,
                           size_t capacity,
                           size_t *count);

// A line one cell wide from the cell (x, y) to another, with both ends. It has the same cells from
// either end. It writes at most `capacity` pairs, and how many there are to `*count`.
qd_status qd_coords_line(qd_coords kind,
                         int32_t x,
                         int32_t y,
                         int32_t to_x,
                         int32_t to_y,
                         int32_t *results,
                         size_t capacity,
                         size_t *count);

// For each of `part_count` cells, edges or corners, those of a `wanted` sort that touch it. `part` and
// `wanted` are `QD_PART_` constants, and each item is three numbers. Every item has equally many
// answers, and those of a cell or a corner run counter-clockwise. Cells touch across edges, edges at
// their ends, and corners along edges.
//
// An edge or a corner may come in under the name of any of its cells, and always goes out under the
// same one. It writes at most `capacity` items, and how many there are to `*count`.
qd_status qd_coords_touching(qd_coords kind,
                             uint32_t part,
                             const int32_t *parts,
                             size_t part_count,
                             uint32_t wanted,
                             int32_t *results,
                             size_t capacity,
                             size_t *count);

// --- The plane, flat or rolled up.

// The plane as it is: from the origin to (width, height, 0).
#define QD_SHAPE_FLAT 0

// An open tube round the Z axis, from 0 to the height. The width is its circumference.
#define QD_SHAPE_CYLINDER 1

// An open base at Z = 0 and a tip at the height. The width is the base's circumference.
#define QD_SHAPE_CONE 2

// A sphere round the origin. The width is its circumference.
#define QD_SHAPE_SPHERE 3

// A torus round the origin. The width is the hole's circumference, and the height the tube's.
#define QD_SHAPE_TORUS 4

// Makes a plane of triangles with normals and UVs, flat or rolled into a `QD_SHAPE_` constant. It has
// `lon_count` vertices along X and `lat_count` along Y, at least 2 each; vertex (lon, lat) has the
// index `lat * lon_count + lon`. Welding with a tolerance of 0 closes a shape's seams. Free `*out`
// with `qd_mesh_free`.
qd_status qd_plane_mesh(float width,
                        float height,
                        uint32_t lon_count,
                        uint32_t lat_count,
                        uint32_t shape,
                        qd_mesh **out);

// =================================================================================================
// 5. Tilings, wrapping and planets
// =================================================================================================

// --- Tilings that repeat, and Voronoi cells.

// Pentagons with four long edges and a short one.
#define QD_PATTERN_CAIRO 0

// Hexagons, with a triangle on each of their sides.
#define QD_PATTERN_TRIHEX 1

// Rhombi, three to a hexagon, like a stack of cubes.
#define QD_PATTERN_RHOMBILLE 2

// Squares and triangles, with two of the one and three of the other at each vertex.
#define QD_PATTERN_SNUB_SQUARE 3

// Makes the endless tiling of a `QD_PATTERN_` constant, with edges of the length `edge`. Cairo's
// short ones are 0.73 of it. Free `*out` with `qd_grid_free`.
qd_status qd_pattern_new(uint32_t pattern, float edge, qd_grid **out);

// Makes the endless tiling in which the cells of `mesh` repeat along the xyz vectors `first` and
// `second`, seen from above. The copies must cover the plane once and meet corner to corner. They keep
// the mesh's heights, colors and materials, and the cell with an id is a copy of its cell
// `index % qd_mesh_cell_count`. Free `*out` with `qd_grid_free`.
qd_status qd_mesh_repeating(const qd_mesh *mesh,
                            qd_axes axes,
                            const double *first,
                            const double *second,
                            qd_grid **out);

// How a Voronoi grid is made. Ids depend on the seed and `wildness` alone.
typedef struct {
  // The usual distance between the centers of neighbors: 1.
  float spacing;
  // How far sites stray, from 0 for regular hexes to 1: 0.8.
  float wildness;
  // How far each vertex moves toward the middle of its three sites, from 0 to 1, which opens the
  // shortest edges: 0.3. At 0 the cells are Voronoi's exactly.
  float evenness;
} qd_voronoi_options;

// Fills `*out` with the default options of the Voronoi grid.
qd_status qd_voronoi_defaults(qd_voronoi_options *out);

// Makes the endless Voronoi grid of `seed`: hexagonal chunks of 256 cells, with no seams between
// them. NULL `options` are the defaults. Free `*out` with `qd_grid_free`.
qd_status qd_voronoi_new(uint64_t seed, const qd_voronoi_options *options, qd_grid **out);

// --- Worlds that wrap.

// Makes a world that repeats after `columns` by `rows` chunks of an endless grid. Along an axis given
// as 0 it stays endless. Hexagonal chunks join only after an even number of rows.
//
// The world repeats over the whole plane: any point picks a cell, and a chunk's `q` and `r` name one
// copy of it, so a streamer's chunks lie round the camera. Ids, and the positions that calls give for
// them, are those of the copy nearest (0, 0). Free `*out` with `qd_grid_free`.
qd_status qd_grid_wrapped(const qd_grid *grid,
                          uint32_t columns,
                          uint32_t rows,
                          qd_grid **out);

// Writes 2 doubles: the size of the world along the core's X and Y, or 0 where it does not wrap.
qd_status qd_grid_period(const qd_grid *grid, double *out);

// Writes the xyz way from each of `count` xyz points in `starts` to the nearest copy of the matching
// one in `ends`. Where nothing wraps, that is their difference.
qd_status qd_grid_offsets(const qd_grid *grid,
                          qd_axes axes,
                          const double *starts,
                          const double *ends,
                          size_t count,
                          double *offsets);

// An endless landscape. Free it with `qd_noise_free`.
typedef struct qd_noise qd_noise;

// Makes a landscape of the same kind that repeats after `period_x` and `period_y`, in the core's axes
// or in tiles, with no seam. Along an axis given as 0 it does not repeat. Pass what `qd_grid_period`
// gives, or the size of a map. Free `*out` with `qd_noise_free`.
qd_status qd_noise_wrapped(const qd_noise *noise,
                           double period_x,
                           double period_y,
                           qd_noise **out);

// --- The organic grid on a planet.

// Makes the organic grid on a sphere round the origin, with its north pole up. It has 10 x
// `frequency` x `frequency` + 2 chunks, and none is made until it is asked for. NULL `options` are
// the defaults. Free `*out` with `qd_grid_free`.
//
// Every call that takes a grid takes it, and "seen from above" then means toward its center. It has
// no chunk (0, 0): as an origin that stands for its center, and anywhere else for its north pole.
qd_status qd_planet_new(uint64_t seed,
                        uint32_t frequency,
                        const qd_organic_options *options,
                        qd_grid **out);

// Writes the frequency at which a planet with these `options` has most nearly this `radius`.
qd_status qd_planet_frequency(double radius, const qd_organic_options *options, uint32_t *out);

// Writes the radius of a planet, without its terrain. Any other grid is an error.
qd_status qd_planet_radius(const qd_grid *grid, double *out);

// Writes the xyz point of a planet's sphere at each of `count` pairs of latitude and longitude, in
// degrees. Longitude 0 is toward the core's +X, and 90 toward its +Y. Points are counted as in
// `qd_grid_cells_at`.
qd_status qd_planet_points(const qd_grid *grid,
                           qd_axes axes,
                           int32_t origin_q,
                           int32_t origin_r,
                           const double *degrees,
                           size_t count,
                           double *points);

// The reverse of `qd_planet_points`, for points of any height: `degrees` has room for `count` pairs.
qd_status qd_planet_degrees(const qd_grid *grid,
                            qd_axes axes,
                            int32_t origin_q,
                            int32_t origin_r,
                            const double *points,
                            size_t count,
                            double *degrees);

// A cheap, closed mesh of a whole planet and its terrain, with about 2,000 x `frequency` x
// `frequency` quads, counted from its center. It has no ids, and does not show what was sculpted.
// Free `*out` with `qd_mesh_free`.
qd_status qd_planet_distant_mesh(const qd_grid *grid, uint32_t frequency, qd_mesh **out);

// Writes the xyz unit vector that points up at each of `count` xyz points: the same everywhere on
// a plane, and outward on a planet. Points are counted as in `qd_grid_cells_at`.
qd_status qd_grid_ups(const qd_grid *grid,
                      qd_axes axes,
                      int32_t origin_q,
                      int32_t origin_r,
                      const double *points,
                      size_t count,
                      double *ups);

// =================================================================================================
// 6. Picking
// =================================================================================================

// --- What lies at a point, in an area or along a line.

// A half line in space.
typedef struct {
  // Where it starts.
  double origin[3];
  // Where it points. It may have any length but 0.
  double direction[3];
  // How far it reaches. Infinity is allowed.
  double max_distance;
} qd_ray;

// Where a ray meets a cell.
typedef struct {
  // 1 for a hit. After a miss, every field is 0.
  uint32_t found;
  // The cell.
  qd_cell cell;
  // How far from the ray's origin.
  double distance;
  // The point.
  double point[3];
  // The unit normal of the cell's front.
  double normal[3];
} qd_hit;

// A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.
typedef struct {
  // The cell.
  qd_cell cell;
  // Always 0: it aligns the next field.
  uint32_t padding;
  // Where the segment first touches the cell.
  double enter;
  // Where it last does.
  double exit;
} qd_crossing;

// The cell at each of `count` xyz points, seen from above. There are no gaps: a point on an edge
// gets one of the cells that touch it, the same every time. Outside a finite grid, the `index` is
// `QD_NONE`. `cells` has room for `count`. Points are counted from the center of the chunk
// (`origin_q`, `origin_r`); (0, 0) makes them absolute.
qd_status qd_grid_cells_at(const qd_grid *grid,
                           qd_axes axes,
                           int32_t origin_q,
                           int32_t origin_r,
                           const double *points,
                           size_t count,
                           qd_cell *cells);

// As `qd_grid_cells_at`, but gives the vertex whose part of the cell holds each point: the one
// whose tile is drawn there.
qd_status qd_grid_vertices_at(const qd_grid *grid,
                              qd_axes axes,
                              int32_t origin_q,
                              int32_t origin_r,
                              const double *points,
                              size_t count,
                              qd_vertex *vertices);

// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
// Points are counted as in `qd_grid_cells_at`.
qd_status qd_grid_cells_in_box(const qd_grid *grid,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const double *a,
                               const double *b,
                               qd_cell *cells,
                               size_t capacity,
                               size_t *count);

// As `qd_grid_cells_in_box`, for the circle round the xyz point `center`.
qd_status qd_grid_cells_in_circle(const qd_grid *grid,
                                  qd_axes axes,
                                  int32_t origin_q,
                                  int32_t origin_r,
                                  const double *center,
                                  double radius,
                                  qd_cell *cells,
                                  size_t capacity,
                                  size_t *count);

// As `qd_grid_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
// come once each, in the order that it enters them.
qd_status qd_grid_cells_along(const qd_grid *grid,
                              qd_axes axes,
                              int32_t origin_q,
                              int32_t origin_r,
                              const double *start,
                              const double *end,
                              qd_crossing *cells,
                              size_t capacity,
                              size_t *count);

// Where each of `count` rays first meets the grid, from either side. `hits` has room for `count`.
// Points are counted as in `qd_grid_cells_at`. A ray that passes 1,000 chunks among their heights, and has
// neither met them nor ended, is an error; `hits` may then be partly written.
qd_status qd_grid_raycast(const qd_grid *grid,
                          qd_axes axes,
                          int32_t origin_q,
                          int32_t origin_r,
                          const qd_ray *rays,
                          size_t count,
                          qd_hit *hits);

// The index of the cell of a mesh at each of `count` xyz points, seen from above, or `QD_NONE`: what
// its path map takes. `cells` has room for `count`. For the other queries, use `qd_mesh_grid`, and
// `qd_mesh_cell_indices` on their answers.
qd_status qd_mesh_cells_at(const qd_mesh *mesh,
                           qd_axes axes,
                           const float *points,
                           size_t count,
                           uint32_t *cells);

// =================================================================================================
// 7. Tiles and blocks
// =================================================================================================

// --- Tile classes, tile sets and fitting.

// The class of a quad with no filled corner.
#define QD_TILE_EMPTY 0

// The class of a quad with one, modeled as corner 0.
#define QD_TILE_CORNER 1

// The class of a quad with two on an edge, modeled as corners 0 and 1.
#define QD_TILE_EDGE 2

// The class of a quad with two opposite, modeled as corners 0 and 2.
#define QD_TILE_DIAGONAL 3

// The class of a quad with three, modeled as corners 0, 1 and 2.
#define QD_TILE_NOTCH 4

// The class of a quad with all four.
#define QD_TILE_FULL 5

// Which tile draws some corner states, and how it lies.
typedef struct {
  // The tile's class: below 70, or below 55 with mirroring. For a quad it is a `QD_TILE_` constant.
  uint8_t shape;
  // The states to model it with.
  uint8_t corners;
  // Quarter turns counter-clockwise from above: the tile's corner 0 lands on this corner of the cell.
  uint8_t rotation;
  // 1 if the tile's corners 1 and 3 are swapped before it is rotated.
  uint8_t mirrored;
} qd_tile;

// One tile in one quad.
typedef struct {
  // The cell.
  qd_cell cell;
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

// The tile for each of `count` corner states. Bits 0 to 3 are a quad's corners, or a layered cell's
// lower ones, and bits 4 to 7 its upper ones. If `mirror` is 1, a tile also stands for its mirror
// image. `tiles` has room for `count`.
qd_status qd_classify_corners(const uint8_t *corners,
                              size_t count,
                              uint32_t mirror,
                              qd_tile *tiles);

// Stretches tiles over quads, as `count` fittings say, and joins them into one mesh with normals.
// Each of the `tile_count` tiles is modeled over the unit square of the core's axes, with its
// corners 0 to 3 at (0, 0), (1, 0), (1, 1) and (0, 1); `qd_mesh_new_in` converts from an
// engine's axes. A tile without normals gets flat faces. The mesh is counted from the center of the
// chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
qd_status qd_grid_fit_tiles(const qd_grid *grid,
                            const qd_mesh *const *tiles,
                            size_t tile_count,
                            const qd_fitting *fittings,
                            size_t count,
                            int32_t origin_q,
                            int32_t origin_r,
                            qd_mesh **out);

// The tiles that draw blocks. Free it with `qd_tiles_free`.
typedef struct qd_tiles qd_tiles;

// Makes a set with no tiles. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_new(qd_tiles **out);

// Adds a copy of a tile that is modeled in the unit cube with the states `corners`, from 1 to 255.
// It is rotated and mirrored as needed. It serves only `level`, or any if that is `QD_NONE`.
// Several tiles for the same states are variants.
qd_status qd_tiles_add(qd_tiles *tiles, uint32_t corners, uint32_t level, const qd_mesh *mesh);

// Frees a tile set.
void qd_tiles_free(qd_tiles *tiles);

// --- Filling and painting blocks.

// The kind of block that is a house, or a quay. Kinds 5 to 11 are a game's own, and solid like this.
#define QD_BLOCK_HOUSE 1

// The kind that is a town wall.
#define QD_BLOCK_WALL 2

// The kind that is a road. It is flat: it lies on the bottom of its slot.
#define QD_BLOCK_ROAD 3

// The kind that is a field. Kinds 12 to 15 are a game's own, and flat like this.
#define QD_BLOCK_FIELD 4

// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
// `layer + 1` layer heights above the ground.
typedef struct {
  // The vertex.
  qd_vertex vertex;
  // From 0, on the ground, to 255.
  uint32_t layer;
} qd_block;

// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of `level`.
typedef struct {
  // The cell.
  qd_cell cell;
  // From 0 to 256. On a terrain it counts from the lowest floor of the corners, so it may be more.
  uint32_t level;
} qd_layered_cell;

// The colors of the blocks over a vertex, each as sRGB bytes: red, green, blue, alpha.
typedef struct {
  // Replaces white in the tiles.
  uint8_t wall[4];
  // Replaces magenta.
  uint8_t roof[4];
} qd_paint;

// Blocks on any grid. Free it with `qd_blocks_free`.
typedef struct qd_blocks qd_blocks;

// Makes room for blocks on a grid, with each layer `layer_height` high. On the default organic grid,
// 0.22 suits the built-in tiles. The grid may be freed afterward. Free `*out` with `qd_blocks_free`.
qd_status qd_blocks_new(const qd_grid *grid,
                        float layer_height,
                        qd_blocks **out);

// Frees blocks.
void qd_blocks_free(qd_blocks *blocks);

// The height of each layer, as in a world that was loaded; 0 for NULL.
float qd_blocks_layer_height(const qd_blocks *blocks);

// Fills `count` slots with the kind `filled`, from `QD_BLOCK_HOUSE` to 15, or clears them if it is 0.
//
// `*redraw` borrows the `*redraw_count` cells whose tiles may change, once each and sorted, so that
// those of a chunk are together. They last until the next change. Either may be NULL.
qd_status qd_blocks_set(qd_blocks *blocks,
                        const qd_block *slots,
                        size_t count,
                        uint32_t filled,
                        const qd_layered_cell **redraw,
                        size_t *redraw_count);

// Gives the blocks over each of `count` vertices, present and future, the colors at the same place
// in `paints`. `redraw` is as in `qd_blocks_set`.
qd_status qd_blocks_paint(qd_blocks *blocks,
                          const qd_vertex *vertices,
                          const qd_paint *paints,
                          size_t count,
                          const qd_layered_cell **redraw,
                          size_t *redraw_count);

// For each of `count` slots, its kind in `filled`, or 0 if it is empty, and its colors in `paints`.
// Each of those has room for `count`, or is NULL.
qd_status qd_blocks_get(const qd_blocks *blocks,
                        const qd_block *slots,
                        size_t count,
                        uint8_t *filled,
                        qd_paint *paints);

// Every filled block, in rising order: what to save. It writes at most `capacity` of them to
// `slots`, and how many there are to `*count`.
qd_status qd_blocks_filled(const qd_blocks *blocks,
                           qd_block *slots,
                           size_t capacity,
                           size_t *count);

// --- Tiles by name, and lists of placed tiles.

// One tile in its place.
typedef struct {
  // The cell that draws it, which may draw several.
  qd_layered_cell cell;
  // Its number for `qd_tiles_name`, or `QD_NONE` for the plate of a flat kind that has no tile.
  uint32_t tile;
  // From 0 to 3, as in `qd_tile`. `corners` and `paints` are turned already.
  uint32_t rotation;
  // 1 if it is mirrored, so that its faces need rewinding.
  uint32_t mirrored;
  // Where the corners of the tile's own cube go, as xyz: 0 to 3 at its bottom, and 4 to 7 over them.
  float corners[24];
  // The wall colors at its own corners 0 to 3, as in `qd_paint`.
  uint8_t walls[16];
  // The roof colors there.
  uint8_t roofs[16];
} qd_placed_tile;

// Adds a copy of any tile, as its name describes it: `1100_1000_level2_balcony`. docs/tiles.md gives
// the words. A name that is taken gets a number.
qd_status qd_tiles_add_named(qd_tiles *tiles,
                             const char *tile_name,
                             const qd_mesh *mesh);

// The number of tiles in a set; 0 for NULL.
size_t qd_tiles_count(const qd_tiles *tiles);

// The name of a tile in UTF-8. Tiles count from 0 as they were added. Free `*out` with `qd_bytes_free`.
qd_status qd_tiles_name(const qd_tiles *tiles,
                        uint32_t tile,
                        qd_bytes **out);

// A copy of a tile's mesh, in the unit cube. Free `*out` with `qd_mesh_free`.
qd_status qd_tiles_mesh(const qd_tiles *tiles, uint32_t tile, qd_mesh **out);

// The tiles that `qd_blocks_mesh_chunk` joins, for a game that bends them in a shader or spawns
// objects on them. It writes at most `capacity` of them to `placed`, and how many there are to `*count`.
qd_status qd_blocks_placed_chunk(const qd_blocks *blocks,
                                 const qd_tiles *tiles,
                                 int32_t q,
                                 int32_t r,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 qd_placed_tile *placed,
                                 size_t capacity,
                                 size_t *count);

// As `qd_blocks_placed_chunk`, for `cell_count` layered cells, such as those that a change lent.
qd_status qd_blocks_placed_cells(const qd_blocks *blocks,
                                 const qd_tiles *tiles,
                                 const qd_layered_cell *cells,
                                 size_t cell_count,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 qd_placed_tile *placed,
                                 size_t capacity,
                                 size_t *count);

// --- Picking blocks.

// The top of a block, or the ground.
#define QD_FACE_TOP 0

// The underside of a block.
#define QD_FACE_BOTTOM 1

// A wall of a block.
#define QD_FACE_SIDE 2

// Where a ray meets a block or the ground.
typedef struct {
  // 1 if the ray met a block or the ground.
  uint32_t found;
  // A `QD_FACE_` constant.
  uint32_t face;
  // The block that was hit, which a click would clear. If there is none, its layer is `QD_NONE`.
  qd_block block;
  // The empty slot against the face, which a click would fill. If there is none, its layer is
  // `QD_NONE`.
  qd_block empty;
  // How far from the ray's origin.
  double distance;
  // The point.
  double point[3];
  // The unit normal of the face.
  double normal[3];
} qd_block_hit;

// The first block that each of `count` rays enters, or else where it comes down on the ground.
// `hits` has room for `count`. Points are counted from the center of the chunk (`origin_q`,
// `origin_r`). The limit of `qd_grid_raycast` holds, and also among the blocks of a world that wraps.
qd_status qd_blocks_raycast(const qd_blocks *blocks,
                            qd_axes axes,
                            int32_t origin_q,
                            int32_t origin_r,
                            const qd_ray *rays,
                            size_t count,
                            qd_block_hit *hits);

// --- Drawing blocks.

// The chunks that have something to draw, in rising order. It writes at most `capacity` of them to
// `chunks`, and how many there are to `*count`.
qd_status qd_blocks_chunks(const qd_blocks *blocks,
                           qd_chunk *chunks,
                           size_t capacity,
                           size_t *count);

// The states of the eight corners of each of `count` layered quads, for `qd_classify_corners`.
// `corners` has room for `count`.
qd_status qd_blocks_corners(const qd_blocks *blocks,
                            const qd_layered_cell *cells,
                            size_t count,
                            uint8_t *corners);

// The tiles of all blocks as one mesh, with normals and colors. It is counted from the center of
// the chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
qd_status qd_blocks_mesh(const qd_blocks *blocks,
                         const qd_tiles *tiles,
                         int32_t origin_q,
                         int32_t origin_r,
                         qd_mesh **out);

// As `qd_blocks_mesh`, for the cells of the chunk (`q`, `r`). With nothing to draw there, the mesh
// is empty. With the chunk itself as the origin, it stays valid when the world's origin moves.
qd_status qd_blocks_mesh_chunk(const qd_blocks *blocks,
                               const qd_tiles *tiles,
                               int32_t q,
                               int32_t r,
                               int32_t origin_q,
                               int32_t origin_r,
                               qd_mesh **out);

// As `qd_blocks_mesh`, for `count` layered cells, such as those that a change lent.
qd_status qd_blocks_mesh_cells(const qd_blocks *blocks,
                               const qd_tiles *tiles,
                               const qd_layered_cell *cells,
                               size_t count,
                               int32_t origin_q,
                               int32_t origin_r,
                               qd_mesh **out);

// --- The built-in tiles, the town grower and the sea. A library built without the feature `town` lacks
//     these.

// Makes the built-in set: quays, houses, walls, roads, fields and gardens, for layers about as high
// as a cell is wide. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_built_in(qd_tiles **out);

// Grows an island town of at most `layers` layers on the chunks within `radius` of (`q`, `r`). On a
// grid of one chunk it covers that, and those three are ignored.
qd_status qd_blocks_grow_town(qd_blocks *blocks,
                              uint64_t seed,
                              uint32_t layers,
                              int32_t q,
                              int32_t r,
                              uint32_t radius);

// Adds walls with gates, fields, roads and arches to the town on the same chunks. It changes no block
// that is there.
qd_status qd_blocks_furnish_town(qd_blocks *blocks,
                                 uint64_t seed,
                                 int32_t q,
                                 int32_t r,
                                 uint32_t radius);

// As `qd_blocks_mesh`, with a slab of water that covers the chunks that have blocks, or the whole
// of a grid of one chunk. It is counted from chunk (0, 0).
qd_status qd_blocks_mesh_with_sea(const qd_blocks *blocks, const qd_tiles *tiles, qd_mesh **out);

// =================================================================================================
// 8. Paths
// =================================================================================================

// --- The walls and costs of a finite map.

// A `QD_STEP_` constant: how long a step is. It costs its length times the cost of the cell that
// it enters.
typedef uint32_t qd_step;

// The distance between the centers of its cells.
#define QD_STEP_DISTANCE 0

// Always 1.
#define QD_STEP_ONE 1

// Cells with walls and costs, ready to be searched. Free it with `qd_path_map_free`.
typedef struct qd_path_map qd_path_map;

// A map of the cells of a mesh, with a step across each shared edge. All are open and cost 1.
// The mesh may be freed or changed afterward.
qd_status qd_path_map_new(const qd_mesh *mesh, qd_step step, qd_path_map **out);

// A map of unit squares. Cell `row * columns + column` has its center at (column + 0.5,
// -row - 0.5) in the core's axes. `neighbors` is 4 or 8; a diagonal never cuts a wall's corner.
qd_status qd_path_map_squares(uint32_t columns,
                              uint32_t rows,
                              uint32_t neighbors,
                              qd_step step,
                              qd_path_map **out);

// A map of the cells of a regular grid, with a step across each edge and no mesh behind them. They
// have the grid's indices and centers, and steps cross its joins. With `diagonals` at 1, squares have
// 8 neighbors, and a diagonal never cuts a wall's corner. The grid may be freed or changed afterward.
qd_status qd_path_map_regular(const qd_regular *grid,
                              uint32_t diagonals,
                              qd_step step,
                              qd_path_map **out);

// Frees a map.
void qd_path_map_free(qd_path_map *map);

// The number of cells; 0 for NULL.
size_t qd_path_map_cell_count(const qd_path_map *map);

// The columns of a map of squares; 0 for any other, and for NULL.
uint32_t qd_path_map_columns(const qd_path_map *map);

// The rows of a map of squares; 0 for any other, and for NULL.
uint32_t qd_path_map_rows(const qd_path_map *map);

// Writes the xyz center of each of `count` cells to `points`, which has room for `3 * count`.
qd_status qd_path_map_centers(const qd_path_map *map,
                              qd_axes axes,
                              const uint32_t *cells,
                              size_t count,
                              float *points);

// A byte for each cell, borrowed: 1 for a wall and 0 for an open cell. NULL for NULL.
const uint8_t *qd_path_map_walls(const qd_path_map *map);

// Sets all walls from a byte for each cell: 0 is open, and anything else is a wall.
qd_status qd_path_map_set_walls(qd_path_map *map, const uint8_t *walls, size_t count);

// Makes walls of `count` cells if `wall` is 1, or opens them if it is 0.
qd_status qd_path_map_set_walls_at(qd_path_map *map,
                                   const uint32_t *cells,
                                   size_t count,
                                   uint32_t wall);

// Writes the cost of each of `count` cells to `costs`. A wall keeps its cost for when it is opened.
qd_status qd_path_map_costs_at(const qd_path_map *map,
                               const uint32_t *cells,
                               size_t count,
                               float *costs);

// Gives each of `count` cells the matching one of `count` costs: what each unit of length costs on a
// step into it. A cost is any finite number above 0.
qd_status qd_path_map_set_costs_at(qd_path_map *map,
                                   const uint32_t *cells,
                                   const float *costs,
                                   size_t count);

// Makes later searches faster, on a map that rarely changes. Adding a wall or raising a cost keeps
// the preparation; whatever makes a step cheaper drops it. Paths are the cheapest either way.
qd_status qd_path_map_prepare(qd_path_map *map);

// 1 if searches use what `qd_path_map_prepare` made; otherwise, and for NULL, 0.
uint32_t qd_path_map_is_prepared(const qd_path_map *map);

// Writes the connected part of each cell to `parts`, and their number to `*part_count`. Parts count
// from 0, and a wall gets `QD_NONE`. `count` is the number of cells.
qd_status qd_path_map_parts(const qd_path_map *map,
                            uint32_t *parts,
                            size_t count,
                            size_t *part_count);

// Turns the `cell_count` cells of a path into a short polyline that, seen from above, stays inside
// open cells. It writes at most `capacity` xyz points, and how many there are to `*count`.
// `2 * cell_count` points are always enough. Where the world wraps, the line runs on across the join.
qd_status qd_path_map_smooth(const qd_path_map *map,
                             qd_axes axes,
                             const uint32_t *cells,
                             size_t cell_count,
                             float *points,
                             size_t capacity,
                             size_t *count);

// --- Searches, one at a time or many at once.

// How to search. `qd_search_defaults` fills it.
typedef struct {
  // The most cells to expand. 0, the default, is no limit on a `qd_path_map` and 250,000 on a
  // `qd_infinite_map`.
  uint32_t budget;
  // 1: if no path is found, give the one to the searched cell nearest the goal. The default is 0.
  uint32_t partial;
  // 1, the default: use jump-point search with no budget on squares of one cost with 8 neighbors,
  // `QD_STEP_DISTANCE` and no edges, slopes or links.
  uint32_t jump;
  // The share by which the path may cost more than the cheapest: 0.1 is 10%. The default is 0.
  float slack;
  // 1: go on with the searcher's last search, if that was the same and ran out of its budget. An
  // edit that bears on it makes it start over. The default is 0, and a batch takes no other.
  uint32_t resume;
} qd_search;

// A `QD_OUTCOME_` constant: how a search ended.
typedef uint32_t qd_outcome;

// It found a cheapest path, or one within the slack.
#define QD_OUTCOME_FOUND 0

// There is no path.
#define QD_OUTCOME_UNREACHABLE 1

// It reached its budget before it knew.
#define QD_OUTCOME_OUT_OF_BUDGET 2

// The answer to a search.
typedef struct {
  // The cost of going through its cells; infinite if it has none.
  double cost;
  // How the search ended.
  qd_outcome outcome;
  // 1 if this is the partial path of a search that found no whole one.
  uint32_t partial;
  // The number of its cells, both ends included. 0 if there is no path, whole or partial.
  uint32_t cell_count;
  // How many cells the search expanded, which is what a budget limits.
  uint32_t expanded;
} qd_path;

// Fills `*out` with the default way to search.
qd_status qd_search_defaults(qd_search *out);

// The buffers of a search. Keep one for each thread: once they have grown, a query allocates
// nothing. It serves any number of maps. Free it with `qd_searcher_free`.
typedef struct qd_searcher qd_searcher;

// A searcher with empty buffers.
qd_status qd_searcher_new(qd_searcher **out);

// Frees a searcher.
void qd_searcher_free(qd_searcher *searcher);

// Finds a cheapest path from the cell `start` to the cell `goal`. "No path" is an answer, not an
// error. `search` may be NULL for the defaults. `*cells` gets the path's `cell_count` cells,
// borrowed from the searcher until its next use.
qd_status qd_searcher_find(qd_searcher *searcher,
                           const qd_path_map *map,
                           uint32_t start,
                           uint32_t goal,
                           const qd_search *search,
                           qd_path *path,
                           const uint32_t **cells);

// The cells that can be reached from `start` for at most `limit`, from the cheapest up. It writes at
// most `capacity` of them to `cells`, their costs to `costs` unless that is NULL, and how many there
// are to `*count`.
qd_status qd_searcher_within(qd_searcher *searcher,
                             const qd_path_map *map,
                             uint32_t start,
                             double limit,
                             uint32_t *cells,
                             double *costs,
                             size_t capacity,
                             size_t *count);

// Any grid, endless or not, with walls and costs, ready to be searched. Free it with
// `qd_infinite_map_free`.
typedef struct qd_infinite_map qd_infinite_map;

// As `qd_searcher_within`, on a `qd_infinite_map`. `start` points to one id.
qd_status qd_searcher_within_infinite(qd_searcher *searcher,
                                      const qd_infinite_map *map,
                                      const qd_cell *start,
                                      double limit,
                                      qd_cell *cells,
                                      double *costs,
                                      size_t capacity,
                                      size_t *count);

// Sets `*out` to a `QD_SITE_` constant for a building on all of `count` cells: whether they are free,
// and whether it would cut the route from one of the `spawns` to the `goals`. The map stays as it is.
qd_status qd_searcher_footprint(qd_searcher *searcher,
                                const qd_path_map *map,
                                const uint32_t *spawns,
                                size_t spawn_count,
                                const uint32_t *goals,
                                size_t goal_count,
                                const uint32_t *cells,
                                size_t count,
                                uint32_t *out);

// Runs many searches on the library's threads. Keep it from frame to frame, and it reuses its
// buffers. Free it with `qd_batch_free`.
typedef struct qd_batch qd_batch;

// A batch with empty buffers.
qd_status qd_batch_new(qd_batch **out);

// Frees a batch.
void qd_batch_free(qd_batch *batch);

// Finds `count` paths. `queries` holds a start and a goal for each, and `paths` has room for
// `count`. `search` may be NULL for the defaults. `*cells` gets the cells of all paths, one path
// after another, borrowed from the batch until its next use.
qd_status qd_batch_find(qd_batch *batch,
                        const qd_path_map *map,
                        const uint32_t *queries,
                        size_t count,
                        const qd_search *search,
                        qd_path *paths,
                        const uint32_t **cells);

// As `qd_batch_find`, on a `qd_infinite_map`.
qd_status qd_batch_find_infinite(qd_batch *batch,
                                 const qd_infinite_map *map,
                                 const qd_cell *queries,
                                 size_t count,
                                 const qd_search *search,
                                 qd_path *paths,
                                 const qd_cell **cells);

// --- The part of any grid within a range, as a finite map.

// The cells that touch the circle round the xyz point `center`, as a finite map with their walls,
// costs, edges, links, slopes, heights and sea. Whatever takes a `qd_path_map` thus works on any
// grid. It is a copy, which later edits miss.
//
// `center` counts from the chunk (`origin_q`, `origin_r`). The map's own points count from under
// `center`, and on a planet are turned so that up is as on a plane: see `qd_path_map_convert`. The
// ids of its cells are those of `qd_path_map_mesh`.
qd_status qd_infinite_map_around(const qd_infinite_map *map,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 const double *center,
                                 double range,
                                 qd_path_map **out);

// The shapes of a map's cells, which have the same indices there, and their ids. The first call for
// squares or a regular grid makes it, and no other copies anything. Free `*out` with `qd_mesh_free`.
qd_status qd_path_map_mesh(const qd_path_map *map,
                           qd_mesh **out);

// Converts `count` xyz points in place: from a map's coordinates to the absolute ones of the grid
// that it is a part of if `to_grid` is 1, and back if it is 0. Only those of a map made by
// `qd_infinite_map_around` differ.
qd_status qd_path_map_convert(const qd_path_map *map,
                              qd_axes axes,
                              uint32_t to_grid,
                              double *points,
                              size_t count);

// --- Edges, links and slopes, on either kind of map.

// A `QD_BETWEEN_` constant: one of the numbers that a pair of cells has.
typedef uint32_t qd_between;

// 1 for a wall on the edge between two neighbors, and otherwise 0. It holds both ways. Nothing walks
// or sees through it, and no diagonal step passes its ends.
#define QD_BETWEEN_WALL 0

// What crossing from the first cell to its neighbor adds to the step: 0 at first. Infinity bars it,
// which makes a one-way step of the way back.
#define QD_BETWEEN_COST 1

// The whole cost of a link, such as a ladder or a portal, from the first cell to any other: 0 or
// more, or infinity for none.
#define QD_BETWEEN_LINK 2

// Gives each of `count` pairs of cells the matching one of `count` values. `pairs` holds two cells
// for each. If one is refused, none is set.
qd_status qd_path_map_set_between(qd_path_map *map,
                                  qd_between between,
                                  const uint32_t *pairs,
                                  const float *values,
                                  size_t count);

// Writes the value of each of `count` pairs of cells to `values`.
qd_status qd_path_map_between(const qd_path_map *map,
                              qd_between between,
                              const uint32_t *pairs,
                              size_t count,
                              float *values);

// Writes at most `capacity` of the pairs whose value was set to `pairs`, two cells for each and in
// rising order, and how many there are to `*count`. A wall comes once.
qd_status qd_path_map_pairs(const qd_path_map *map,
                            qd_between between,
                            uint32_t *pairs,
                            size_t capacity,
                            size_t *count);

// As `qd_path_map_set_between`, by id.
qd_status qd_infinite_map_set_between(qd_infinite_map *map,
                                      qd_between between,
                                      const qd_cell *pairs,
                                      const float *values,
                                      size_t count);

// As `qd_path_map_between`, by id.
qd_status qd_infinite_map_between(const qd_infinite_map *map,
                                  qd_between between,
                                  const qd_cell *pairs,
                                  size_t count,
                                  float *values);

// As `qd_path_map_pairs`, by id.
qd_status qd_infinite_map_pairs(const qd_infinite_map *map,
                                qd_between between,
                                qd_cell *pairs,
                                size_t capacity,
                                size_t *count);

// A limit and a cost for slopes. A step's slope is its rise over its run, between the centers of its
// cells: 1 is 45 degrees. `qd_slopes_defaults` fills it.
typedef struct {
  // The steepest step up. The default is infinity.
  float max_up;
  // The steepest step down. The default is infinity.
  float max_down;
  // What each unit of height that a step climbs adds to its cost. The default is 0.
  float up_cost;
  // What each unit of height that it descends adds. The default is 0.
  float down_cost;
} qd_slopes;

// Fills `*out` with the slopes of a new map, on which any is free.
qd_status qd_slopes_defaults(qd_slopes *out);

// Sets the limit and the cost of slopes, which do not apply to links. NULL is the defaults.
qd_status qd_path_map_set_slopes(qd_path_map *map, const qd_slopes *options);

// As `qd_path_map_set_slopes`.
qd_status qd_infinite_map_set_slopes(qd_infinite_map *map, const qd_slopes *options);

// Gives each cell a height in place of its center's, which is how squares and regular grids get
// slopes. `count` is the number of cells, or 0 to take the heights away.
qd_status qd_path_map_set_heights(qd_path_map *map, const float *heights, size_t count);

// --- Crowds.

// A `QD_UNIT_` constant: what a unit did in its last step.
typedef uint32_t qd_unit_state;

// It is on its way.
#define QD_UNIT_WALKING 0

// It stands at the center of a goal.
#define QD_UNIT_ARRIVED 1

// No way leads from where it is to a goal, or it is off the map. It did not move.
#define QD_UNIT_STUCK 2

// It is on its way, and took a link: draw it at its new place, and not between the two.
#define QD_UNIT_JUMPED 3

// A point that a `qd_crowd` moves. Set its position and its speed; the rest may start as 0.
typedef struct {
  // Where it stands. A game may change it at any time.
  float position[3];
  // How far it walks in a second, along the ground.
  float speed;
  // The cell that it is in, or `QD_NONE` off the map. Each move writes it, and looks it up again if
  // it does not hold the position.
  uint32_t cell;
  // What it did in its last step.
  qd_unit_state state;
} qd_unit;

// A flow field that has a direction at every point, and moves any number of units along it, in straight
// lines that turn at corners. Each call first catches up with its map, and makes the field anew if that
// has changed. Free it with `qd_crowd_free`.
typedef struct qd_crowd qd_crowd;

// The field that leads to the center of the nearest of `count` goals. A goal on a wall counts once it
// is opened. Units pass the corners of walls about `margin` away, which may be 0 and closes no gap.
qd_status qd_crowd_new(const qd_path_map *map,
                       const uint32_t *goals,
                       size_t count,
                       float margin,
                       qd_crowd **out);

// Frees a crowd.
void qd_crowd_free(qd_crowd *crowd);

// Makes the field anew for `count` other goals, in the same buffers.
qd_status qd_crowd_set_goals(qd_crowd *crowd,
                             const qd_path_map *map,
                             const uint32_t *goals,
                             size_t count);

// For each of `count` xyz points, writes the xyz unit vector along the ground in which to walk. It is
// zero where there is no way, at the center of a goal, and where a link starts.
qd_status qd_crowd_directions(qd_crowd *crowd,
                              const qd_path_map *map,
                              qd_axes axes,
                              const float *points,
                              size_t count,
                              float *directions);

// Walks each of `count` units for some time, however long, and leaves it on the ground. None enters a
// wall or takes a barred step. One that a wall is built on walks out of it, if an open neighbor has a
// way. A link takes no time.
qd_status qd_crowd_advance(qd_crowd *crowd,
                           const qd_path_map *map,
                           qd_axes axes,
                           qd_unit *units,
                           size_t count,
                           float seconds);

// Moves each of `count` units by its xyz offset along the ground, as a blow or a neighbor pushes it. It
// slides along walls and barred steps, and takes no link. Its state stays, unless it is off the map.
qd_status qd_crowd_push(qd_crowd *crowd,
                        const qd_path_map *map,
                        qd_axes axes,
                        qd_unit *units,
                        size_t count,
                        const float *offsets);

// --- Flow fields.

// For every cell, the cost of reaching the nearest goal and the cell to step to next. Free it with
// `qd_flow_field_free`.
typedef struct qd_flow_field qd_flow_field;

// The field that leads to the nearest of `count` goals. A goal on a wall counts once it is opened.
qd_status qd_flow_field_new(const qd_path_map *map,
                            const uint32_t *goals,
                            size_t count,
                            qd_flow_field **out);

// Frees a field.
void qd_flow_field_free(qd_flow_field *field);

// Makes the field anew for `count` other goals, in the same buffers.
qd_status qd_flow_field_set_goals(qd_flow_field *field,
                                  const qd_path_map *map,
                                  const uint32_t *goals,
                                  size_t count);

// Catches up with every change of `map` since the field was made or updated, and repairs only the
// cells that they affect. After more than 1,024 changes, or given another map, it starts anew.
qd_status qd_flow_field_update(qd_flow_field *field, const qd_path_map *map);

// The number of cells; 0 for NULL.
size_t qd_flow_field_cell_count(const qd_flow_field *field);

// For each cell, the cost of its cheapest path to a goal, or infinity. Borrowed; NULL for NULL.
const double *qd_flow_field_distances(const qd_flow_field *field);

// For each cell, the next one on that path: itself at a goal, and `QD_NONE` if it has no path.
// Borrowed; NULL for NULL.
const uint32_t *qd_flow_field_next(const qd_flow_field *field);

// --- Paths on any grid, by id.

// A map on which the sea is a wall, and all other cells are open and cost 1. The grid may be freed
// afterward.
qd_status qd_infinite_map_new(const qd_grid *grid, qd_step step, qd_infinite_map **out);

// Frees a map.
void qd_infinite_map_free(qd_infinite_map *map);

// Writes at most `capacity` of the walls that were set to `cells`, in rising order, and how many
// there are to `*count`.
qd_status qd_infinite_map_walls(const qd_infinite_map *map,
                                qd_cell *cells,
                                size_t capacity,
                                size_t *count);

// Writes a byte for each of `count` cells to `walls`: 1 for a wall, and otherwise 0.
qd_status qd_infinite_map_walls_at(const qd_infinite_map *map,
                                   const qd_cell *cells,
                                   size_t count,
                                   uint8_t *walls);

// Makes walls of `count` cells if `wall` is 1, or opens them if it is 0.
qd_status qd_infinite_map_set_walls_at(qd_infinite_map *map,
                                       const qd_cell *cells,
                                       size_t count,
                                       uint32_t wall);

// Writes the cost of each of `count` cells to `costs`.
qd_status qd_infinite_map_costs_at(const qd_infinite_map *map,
                                   const qd_cell *cells,
                                   size_t count,
                                   float *costs);

// Gives each of `count` cells the matching one of `count` costs, each finite and above 0.
qd_status qd_infinite_map_set_costs_at(qd_infinite_map *map,
                                       const qd_cell *cells,
                                       const float *costs,
                                       size_t count);

// As `qd_path_map_smooth`. Points are counted from the center of the chunk (`origin_q`,
// `origin_r`); (0, 0) makes them absolute.
qd_status qd_infinite_map_smooth(const qd_infinite_map *map,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 const qd_cell *cells,
                                 size_t cell_count,
                                 double *points,
                                 size_t capacity,
                                 size_t *count);

// As `qd_searcher_find`, on a `qd_infinite_map`, where there is always a budget. `start` and
// `goal` each point to one id.
qd_status qd_searcher_find_infinite(qd_searcher *searcher,
                                    const qd_infinite_map *map,
                                    const qd_cell *start,
                                    const qd_cell *goal,
                                    const qd_search *search,
                                    qd_path *path,
                                    const qd_cell **cells);

// --- Straight routes from point to point.

// A line over the ground from one point to another.
typedef struct {
  // The length that is walked, which leaves out links; infinite if there is no route.
  double length;
  // The length in each cell times its cost, plus the costs of edges, slopes and links.
  double cost;
  // How the search ended.
  qd_outcome outcome;
  // The number of its points, both ends included; 0 if there is no route.
  uint32_t point_count;
  // The number of links that it takes.
  uint32_t link_count;
  // How many crossings of edges the search tried, which is what a budget limits.
  uint32_t expanded;
} qd_route;

// Finds a straight route between the xyz points `start` and `goal`. It turns only at corners,
// follows the ground, and keeps `radius` from walls. Each end is put on the floor that it stands
// on, and moved clear of a wall that is too near. "No route" is an answer, not an error. A `budget`
// of 0 is no limit. `*points` gets `point_count` xyz points and `*links`, unless `links` is NULL,
// the numbers of the `link_count` points from which a link leads to the next. Both are borrowed
// from the searcher until its next use.
qd_status qd_searcher_route(qd_searcher *searcher,
                            const qd_path_map *map,
                            qd_axes axes,
                            const double *start,
                            const double *goal,
                            float radius,
                            uint32_t budget,
                            qd_route *route,
                            const double **points,
                            const uint32_t **links);

// As `qd_searcher_route`, on any grid. Points are counted from the center of the chunk
// (`origin_q`, `origin_r`), and a `budget` of 0 is 250,000.
qd_status qd_searcher_route_infinite(qd_searcher *searcher,
                                     const qd_infinite_map *map,
                                     qd_axes axes,
                                     int32_t origin_q,
                                     int32_t origin_r,
                                     const double *start,
                                     const double *goal,
                                     float radius,
                                     uint32_t budget,
                                     qd_route *route,
                                     const double **points,
                                     const uint32_t **links);

// As `qd_searcher_route_infinite`, over the ground and the roofs that blocks make as they are now.
// No step up or down is higher than `step_height`, and there is `headroom` over every floor: half a
// layer and one layer are usual. `bare_ground` is 1 to walk on that too, or 0 to keep to blocks.
// `map` is NULL, or a map of the blocks' grid with the walls and the costs of the ground.
qd_status qd_searcher_route_town(qd_searcher *searcher,
                                 const qd_blocks *blocks,
                                 const qd_infinite_map *map,
                                 float step_height,
                                 float headroom,
                                 uint32_t bare_ground,
                                 qd_axes axes,
                                 int32_t origin_q,
                                 int32_t origin_r,
                                 const double *start,
                                 const double *goal,
                                 float radius,
                                 uint32_t budget,
                                 qd_route *route,
                                 const double **points,
                                 const uint32_t **links);

// Makes later routes on a map faster, until it is next edited.
qd_status qd_path_map_prepare_routes(qd_path_map *map);

// Writes the cell that each of `count` xyz points stands on to `cells`, or `QD_NONE`: of those
// under and over it, the nearest in height. One above it counts as four times as far.
qd_status qd_mesh_floors_at(const qd_mesh *mesh,
                            qd_axes axes,
                            const float *points,
                            size_t count,
                            uint32_t *cells);

// Writes a byte for each of the mesh's `count` cells to `walls`: 1 if it is steeper than `degrees`,
// from 0 to 90, or faces down, and otherwise 0. They suit `qd_path_map_set_walls`.
qd_status qd_mesh_steep_cells(const qd_mesh *mesh, double degrees, uint8_t *walls, size_t count);

// --- Lines of sight, and the cells that a cell sees.

// What hides things besides the walls on cells and edges, which always do, at any height.
// `qd_view_defaults` fills it.
typedef struct {
  // The height of the eye over the point or the cell that looks. With one, hills hide what lies
  // behind them, and so does the curve of a planet. The default, -1, is none.
  double eye;
  // The height of what is looked for. The default, -1, is that of the eye; with another, sight is
  // not mutual.
  double target;
  // 1: the border of the grid and of its holes is a wall, as on a level's navigation mesh. The
  // default is 0.
  uint32_t border;
} qd_view;

// Fills `*out` with the view in which only walls hide things.
qd_status qd_view_defaults(qd_view *out);

// For each of `count` lines, which are two xyz points each, writes to `seen` 1 if the first sees the
// second and else 0. To touch a wall's corner is to meet it, and a wall that holds either point hides
// nothing. `view` may be NULL for the defaults. `blocks`, which need an eye, may be NULL for none.
qd_status qd_path_map_sees(const qd_path_map *map,
                           qd_axes axes,
                           const double *lines,
                           size_t count,
                           const qd_view *view,
                           const qd_blocks *blocks,
                           uint8_t *seen);

// As `qd_path_map_sees`, for points counted from the center of the chunk (`origin_q`, `origin_r`).
// The sea hides nothing.
qd_status qd_infinite_map_sees(const qd_infinite_map *map,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const double *lines,
                               size_t count,
                               const qd_view *view,
                               const qd_blocks *blocks,
                               uint8_t *seen);

// The buffers for finding the cells that a cell sees. Keep one for each thread; it serves any number
// of maps. Free it with `qd_sight_free`.
typedef struct qd_sight qd_sight;

// Empty buffers.
qd_status qd_sight_new(qd_sight **out);

// Frees them.
void qd_sight_free(qd_sight *sight);

// The cells whose centers are within `range` of that of the cell `from` and are seen from it, and the
// walls there that show it a side, in no particular order. `from` is among them, and may be a wall. It
// writes at most `capacity` to `cells`, and how many there are to `*count`. `view` and `blocks` are as
// in `qd_path_map_sees`.
qd_status qd_sight_cells(qd_sight *sight,
                         const qd_path_map *map,
                         uint32_t from,
                         double range,
                         const qd_view *view,
                         const qd_blocks *blocks,
                         uint32_t *cells,
                         size_t capacity,
                         size_t *count);

// As `qd_sight_cells`, on a `qd_infinite_map`. `from` points to one id.
qd_status qd_sight_cells_infinite(qd_sight *sight,
                                  const qd_infinite_map *map,
                                  const qd_cell *from,
                                  double range,
                                  const qd_view *view,
                                  const qd_blocks *blocks,
                                  qd_cell *cells,
                                  size_t capacity,
                                  size_t *count);

// =================================================================================================
// 9. World maps
// =================================================================================================

// --- World maps.

// A value for each tile of a rectangle, and perhaps a height. Free it with `qd_world_free`.
typedef struct qd_world qd_world;

// Makes a map from a copy of `width * height` tiles, row after row from the top, and of as many
// heights from 0 to 1, unless `heights` is NULL. This is how a generator of one's own gets pictures
// and cave steps.
qd_status qd_world_new(uint32_t width,
                       uint32_t height,
                       const uint8_t *tiles,
                       const float *heights,
                       qd_world **out);

// Makes a map whose tiles are each 0 or 1, evenly.
qd_status qd_world_random(uint64_t seed, uint32_t width, uint32_t height, qd_world **out);

// Writes 0 or 1, evenly, for each of the `count` cells of a mesh.
qd_status qd_world_random_on(uint64_t seed, const qd_mesh *mesh, uint8_t *tiles, size_t count);

// Tiles across; 0 for NULL.
uint32_t qd_world_width(const qd_world *world);

// Tiles down; 0 for NULL.
uint32_t qd_world_height(const qd_world *world);

// The `width * height` tiles, row after row from the top, borrowed; NULL for NULL.
const uint8_t *qd_world_tiles(const qd_world *world);

// The height of each tile, from 0 to 1, borrowed; NULL if the map has none.
const float *qd_world_heights(const qd_world *world);

// Frees a map.
void qd_world_free(qd_world *world);

// --- The generators on any grid, by id.

// Each cell is 0 or 1, evenly.
#define QD_GENERATOR_RANDOM 0

// Each cell has a `QD_NOISE_` value.
#define QD_GENERATOR_NOISE 1

// Each cell has a `QD_CAVES_` value.
#define QD_GENERATOR_CAVES 2

// The options of a landscape. The shares hold over the endless map, before any island is cut out.
typedef struct {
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
typedef struct {
  // The share of tiles that start as rock: 0.47.
  float rock;
  // Steps of smoothing: 5, at most 100.
  uint32_t steps;
  // 1 digs tunnels until all open tiles are connected through shared edges: 0.
  uint32_t connected;
} qd_caves_options;

// Writes the tile value that a `QD_GENERATOR_` constant gives each of `count` cells. A cell gets the
// same whatever is asked for with it, so there are no seams. Only that generator's options are read,
// and NULL is the defaults. On a grid of many chunks, caves cannot be `connected`.
qd_status qd_grid_generate(const qd_grid *grid,
                           uint32_t generator,
                           uint64_t seed,
                           const qd_noise_options *noise,
                           const qd_caves_options *caves,
                           const qd_cell *cells,
                           size_t count,
                           uint8_t *tiles);

// --- Caves.

// A tile of caves that can be walked on.
#define QD_CAVES_OPEN 0

// A solid tile of caves.
#define QD_CAVES_ROCK 1

// Fills `*out` with the default options of caves.
qd_status qd_caves_defaults(qd_caves_options *out);

// Makes a map of caves. NULL `options` are the defaults.
qd_status qd_world_caves(uint64_t seed,
                         const qd_caves_options *options,
                         uint32_t width,
                         uint32_t height,
                         qd_world **out);

// Makes caves on any mesh. It writes a `QD_CAVES_` value for each of its `count` cells.
qd_status qd_world_caves_on(uint64_t seed,
                            const qd_caves_options *options,
                            const qd_mesh *mesh,
                            uint8_t *tiles,
                            size_t count);

// Makes the map that at most 100 `steps` of the cave rule turn `world` into. Every value but 0
// counts as rock.
qd_status qd_world_step_caves(const qd_world *world, uint32_t steps, qd_world **out);

// --- The endless landscape.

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

// Samples at the center of each cell.
#define QD_SAMPLE_CELLS 0

// Samples at each vertex.
#define QD_SAMPLE_VERTICES 1

// Fills `*out` with the default options of a landscape.
qd_status qd_noise_defaults(qd_noise_options *out);

// Makes the landscape of `seed`. NULL `options` are the defaults.
qd_status qd_noise_new(uint64_t seed, const qd_noise_options *options, qd_noise **out);

// Frees a landscape.
void qd_noise_free(qd_noise *noise);

// Writes 4 floats: the heights at which shore, land, hills and snow begin.
qd_status qd_noise_thresholds(const qd_noise *noise, float *out);

// Makes the part of the endless map whose top left tile is (`x`, `y`), with heights. Tile (x, y)
// is the point (x + 0.5, -y - 0.5) in the core's axes, and neighboring windows agree.
qd_status qd_noise_window(const qd_noise *noise,
                          int64_t x,
                          int64_t y,
                          uint32_t width,
                          uint32_t height,
                          qd_world **out);

// Samples the landscape under `count` xyz `points`. It writes `count` heights from 0 to 1 and
// `count` `QD_NOISE_` values; either array may be NULL. Given `heights`, it allocates nothing.
qd_status qd_noise_sample(const qd_noise *noise,
                          qd_axes axes,
                          const double *points,
                          size_t count,
                          float *heights,
                          uint8_t *tiles);

// As `qd_noise_sample`, at the cells or the vertices of a mesh: `at` is a `QD_SAMPLE_` constant,
// and `count` is the number of them. `origin` is the xyz point where the mesh lies. NULL is its own
// origin, so that the chunks of a grid show one landscape.
qd_status qd_noise_sample_mesh(const qd_noise *noise,
                               const qd_mesh *mesh,
                               uint32_t at,
                               qd_axes axes,
                               const double *origin,
                               size_t count,
                               float *heights,
                               uint8_t *tiles);

// --- From tile values to colors.

// Blue water for 0 and green land for 1.
#define QD_PALETTE_WATER_LAND 0

// Colors for the `QD_NOISE_` values.
#define QD_PALETTE_LANDSCAPE 1

// Colors for the `QD_CAVES_` values.
#define QD_PALETTE_CAVES 2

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

// =================================================================================================
// 10. Terrain, layers and saves
// =================================================================================================

// --- Terrain, layers, and a game's world.

// --- Heights on any grid.

// Noise that has water gets a sea at height 0, and any other terrain gets none.
#define QD_SEA_USUAL 0

// There is no sea.
#define QD_SEA_NONE 1

// The sea stands at `sea_level`.
#define QD_SEA_AT_LEVEL 2

// The sea and the look of a terrain.
typedef struct {
  // A `QD_SEA_` constant: `QD_SEA_USUAL`. Meshes and rays show the sea's surface in place of the
  // ground below, and to paths it is a wall.
  uint32_t sea;
  // Its height, for `QD_SEA_AT_LEVEL`: 0.
  float sea_level;
  // The distance over which UVs repeat: 1.
  float texture_size;
  // Rising heights. The ground has a color at each, and blends between them.
  const float *color_heights;
  // Four bytes of RGBA for each of those.
  const uint8_t *colors;
  // How many there are: 0, with which noise has colors of its own and other terrain none.
  size_t color_count;
} qd_terrain_options;

// Fills `*out` with the default options of a terrain.
qd_status qd_terrain_defaults(qd_terrain_options *out);

// Makes a grid with the same ids whose vertices are lifted by noise, with `height` between its lowest
// and its highest ground. The shore begins at 0. Its meshes have normals, UVs and colors. NULL
// `noise` and `options` are the defaults. Free `*out` with `qd_grid_free`.
qd_status qd_grid_with_noise(const qd_grid *grid,
                             uint64_t seed,
                             const qd_noise_options *noise,
                             float height,
                             const qd_terrain_options *options,
                             qd_grid **out);

// Writes a height for each of `count` absolute xyz points and returns `QD_OK`; any other status fails
// the call that needed them. It must give a point the same height each time, and may be called from
// several threads at once. It may not throw, nor use the grid that calls it.
typedef qd_status (*qd_heights_fn)(void *user, const double *points, size_t count, float *heights);

// As `qd_grid_with_noise`, with the heights of a function, which lie from `least` to `greatest`. A NULL
// one is level ground, to be sculpted. `release` is as for `qd_organic_with_chunks`.
qd_status qd_grid_with_heights(const qd_grid *grid,
                               qd_axes axes,
                               float least,
                               float greatest,
                               qd_heights_fn sample,
                               qd_release_fn release,
                               void *user,
                               const qd_terrain_options *options,
                               qd_grid **out);

// Writes the height of the ground at each of `count` vertices. Under the sea it is that of the bed.
qd_status qd_grid_vertex_heights(const qd_grid *grid,
                                 const qd_vertex *vertices,
                                 size_t count,
                                 float *heights);

// --- A game's world: its edits, its history and its saves.

// A grid and all that a player can change on it: heights, blocks, walls, costs and layers. For threads,
// it and the handles to its parts count as one handle. Free it with `qd_game_world_free`; its parts
// stay valid.
typedef struct qd_game_world qd_game_world;

// Raises the middle of a circle by an amount, and the rest less. Below 0 it digs.
#define QD_BRUSH_RAISE 0

// Brings a circle to a height.
#define QD_BRUSH_LEVEL 1

// Takes away the edits to heights in a circle.
#define QD_BRUSH_RESET 2

// Makes a world with no edits on a grid, with its terrain if it has one. Each layer of blocks is
// `layer_height` high. From now on use the grid that `qd_game_world_parts` gives: only that
// one shows the edits to heights.
qd_status qd_game_world_new(const qd_grid *grid, float layer_height, qd_game_world **out);

// Frees a world.
void qd_game_world_free(qd_game_world *world);

// Gives handles to the world's grid, its blocks, and its walls and costs. Any may be NULL. They work
// as others of their types do, and are freed as those are; their edits are saved and undone with the
// world. The grid may be read on any thread at any time.
qd_status qd_game_world_parts(qd_game_world *world,
                              qd_grid **grid,
                              qd_blocks **blocks,
                              qd_infinite_map **map);

// Changes the ground within `radius` of the xyz point `center`, with a `QD_BRUSH_` constant and its
// `amount` or height. The grid needs a terrain.
//
// `*redraw` borrows the `*redraw_count` chunks whose ground and blocks changed, sorted. They last until
// the next call that gives such chunks. Either may be NULL.
qd_status qd_game_world_sculpt(qd_game_world *world,
                               qd_axes axes,
                               int32_t origin_q,
                               int32_t origin_r,
                               const double *center,
                               double radius,
                               uint32_t brush,
                               float amount,
                               const qd_chunk **redraw,
                               size_t *redraw_count);

// As `qd_game_world_sculpt`, with a height for each of `count` vertices.
qd_status qd_game_world_set_heights(qd_game_world *world,
                                    const qd_vertex *vertices,
                                    const float *heights,
                                    size_t count,
                                    const qd_chunk **redraw,
                                    size_t *redraw_count);

// Ends the group of edits, which is one step to undo. If it has any, what was undone can no longer be
// redone.
qd_status qd_game_world_commit(qd_game_world *world);

// Keeps only so many groups to undo: 1,000 at first. 0 forgets them all.
qd_status qd_game_world_set_undo_limit(qd_game_world *world, uint32_t groups);

// Ends the group of edits and takes back the last, or if `redo` is 1 makes again the last that was
// taken back. `*done` is 0 if there was none, and otherwise 1. `*redraw` is as for
// `qd_game_world_sculpt`, with the chunks in which the ground, a block or a value changed.
qd_status qd_game_world_undo(qd_game_world *world,
                             uint32_t redo,
                             uint32_t *done,
                             const qd_chunk **redraw,
                             size_t *redraw_count);

// Saves the grid's recipe and all edits, as bytes that depend on no order of edits. Free `*out` with
// `qd_bytes_free`.
qd_status qd_game_world_encode(const qd_game_world *world,
                               qd_bytes **out);

// Makes the world that `byte_count` bytes saved. Its layers come back as they are made again. A world
// on a mesh, on a user's chunks or with a function for heights or for costs is refused, and needs
// `qd_game_world_restore`.
qd_status qd_game_world_read(const uint8_t *bytes,
                             size_t byte_count,
                             qd_game_world **out);

// Replaces all edits with those of a save of the same grid, and forgets the history. Redraw everything.
// If the saved map had a function for its costs, call `qd_infinite_map_set_base` first.
qd_status qd_game_world_restore(qd_game_world *world,
                                const uint8_t *bytes,
                                size_t byte_count);

// As `qd_game_world_restore`, for a world whose settings were changed on purpose: its hills, its
// functions and the size and shape of its cells may differ from the save's. If its ids differ, nothing
// changes and `*done` is 0; otherwise it is 1.
qd_status qd_game_world_carry_over(qd_game_world *world,
                                   const uint8_t *bytes,
                                   size_t byte_count,
                                   uint32_t *done);

// --- A value for each cell, vertex or edge.

// A layer with a value for each cell.
#define QD_LAYER_CELLS 0

// A layer with a value for each vertex.
#define QD_LAYER_VERTICES 1

// A layer with a value for each edge. A chunk's array has one for each corner, where an edge starts.
#define QD_LAYER_EDGES 2

// Values of one size for the cells, the vertices or the edges of a world. Only edits take lasting
// memory. Free it with `qd_layer_free`, which leaves the values in the world.
typedef struct qd_layer qd_layer;

// Writes `count` values for chunk (`q`, `r`), in the order of its `mesh`, and returns `QD_OK`; any other
// status fails the call that needed them. `heights` has the ground's at each vertex, or is NULL without
// a terrain. Both are lent for the call. It is asked again once the cache has dropped the chunk or its
// ground was edited, must give the same for the same ground, and may be called from several threads at
// once. It may not throw, nor use the world or the map that calls it.
typedef qd_status (*qd_fill_fn)(void *user,
                                int32_t q,
                                int32_t r,
                                const qd_mesh *mesh,
                                const float *heights,
                                void *values,
                                size_t count);

// Adds a layer with a `QD_LAYER_` constant and a UTF-8 `name` to a world. Each value has `value_size`
// bytes. It starts as what `base` points to, or as zeros if that is NULL, and `fill`, unless it is NULL,
// may then change it. If a save that was loaded has a layer of this name, the edits come back.
// `release` is as for `qd_organic_with_chunks`.
qd_status qd_game_world_add_layer(qd_game_world *world,
                                  const char *name,
                                  uint32_t kind,
                                  uint32_t value_size,
                                  const uint8_t *base,
                                  qd_fill_fn fill,
                                  qd_release_fn release,
                                  void *user,
                                  qd_layer **out);

// Frees the handle of a layer.
void qd_layer_free(qd_layer *layer);

// Some places of a layer: the array of a chunk, or else ids of the layer's kind. The other arrays of
// ids are not read.
typedef struct {
  // One chunk, or NULL. Its array follows its mesh.
  const qd_chunk *chunk;
  // Cells.
  const qd_cell *cells;
  // Vertices.
  const qd_vertex *vertices;
  // Edges. Each has one value, whichever of its cells names it.
  const qd_edge *edges;
  // The number of ids.
  size_t count;
} qd_places;

// Reads the value at each of some places. It writes at most `capacity` bytes to `values`, and the
// number of bytes of them all to `*byte_count`.
qd_status qd_layer_get(const qd_layer *layer,
                       const qd_places *places,
                       uint8_t *values,
                       size_t capacity,
                       size_t *byte_count);

// Gives each of some places its value, in order, from `byte_count` bytes in all. If `values` is NULL,
// they get their base back. A value that equals a constant base takes no memory. In a chunk's array only
// the items that differ from their present values are edits, so it is enough to change one of an edge's two.
qd_status qd_layer_set(qd_layer *layer,
                       const qd_places *places,
                       const uint8_t *values,
                       size_t byte_count);

// Gives all cells of a map their costs by a function of the chunk, so that a search knows ground that
// nobody has looked at. Edits stay on top, and the sea stays a wall. `fill` gets a `float` of 1 for each
// cell, and leaves a cost of at least `least`, or infinity for a wall. `release` is as for
// `qd_organic_with_chunks`.
qd_status qd_infinite_map_set_base(qd_infinite_map *map,
                                   float least,
                                   qd_fill_fn fill,
                                   qd_release_fn release,
                                   void *user);

// =================================================================================================
// 11. The solver
// =================================================================================================

// --- The solver: a tile for each cell, such that all neighbors fit.

// --- A solution without end.

// Tiles for every cell of any grid. They depend on the seed and on what is wished for now: not on the
// order of requests, the threads or earlier edits. Free it with `qd_endless_solver_free`.
typedef struct qd_endless_solver qd_endless_solver;

// Sets what the weight of each of `count` variants is multiplied by in a cell, and returns `QD_OK`; any
// other status fails the call that needed them. All `factors` start as 1. It must give the same until
// the cell is refreshed, may be called from several threads at once, and may not throw or use the solver.
// A variant at 0 is never picked there; 0 for that of the plain solution is refused.
typedef qd_status (*qd_weights_fn)(void *user,
                                   const qd_cell *cell,
                                   uint32_t layer,
                                   float *factors,
                                   size_t count);

// Writes the variant that a plain solution has in a cell. The rules of a `qd_weights_fn` hold for it.
typedef qd_status (*qd_plain_fn)(void *user, const qd_cell *cell, uint32_t layer, uint32_t *variant);

// The variants of a book's tiles, and which may meet. Free it with `qd_tile_rules_free`.
typedef struct qd_tile_rules qd_tile_rules;

// Makes an endless solver. `floor` and `ceiling` are `QD_BEYOND_` constants, each followed by its label
// or tile. The functions may be NULL; without `plain`, it is refused unless each layer has a tile that fits
// itself on every side. If it succeeds, `release` is called with `user` when the solver is freed.
qd_status qd_endless_solver_new(const qd_tile_rules *rules,
                                const qd_grid *grid,
                                uint64_t seed,
                                uint32_t layers,
                                uint32_t floor,
                                const char *floor_name,
                                uint32_t ceiling,
                                const char *ceiling_name,
                                qd_weights_fn weights,
                                qd_plain_fn plain,
                                qd_release_fn release,
                                void *user,
                                qd_endless_solver **out);

// Frees an endless solver.
void qd_endless_solver_free(qd_endless_solver *solver);

// Writes the variant of each of `count` cells in one layer. Chunks that are asked for together share
// their work, and the threads. It is refused if the wish of one of these cells is unmet.
qd_status qd_endless_solver_variants(const qd_endless_solver *solver,
                                     const qd_cell *cells,
                                     size_t count,
                                     uint32_t layer,
                                     uint32_t *variants);

// Makes a `QD_WISH_` about `variant_count` variants in one cell. It writes at most `capacity` of the chunks
// that may have changed, and their number, at most 121, to `*count`.
qd_status qd_endless_solver_wish(qd_endless_solver *solver,
                                 uint32_t wish,
                                 const qd_cell *cell,
                                 uint32_t layer,
                                 const uint32_t *variants,
                                 size_t variant_count,
                                 qd_chunk *changed,
                                 size_t capacity,
                                 size_t *count);

// The cells whose wishes fit nothing nearby, in rising order. Reading one is an error until it is released
// or has room. It writes at most `capacity` of them to `cells`, their layers to `layers` unless that is
// NULL, and how many there are to `*count`.
qd_status qd_endless_solver_unmet(const qd_endless_solver *solver,
                                  qd_cell *cells,
                                  uint32_t *layers,
                                  size_t capacity,
                                  size_t *count);

// --- Solving a finite set of cells.

// Cells to fill with tiles, and what is asked of them. A place is a cell in a layer:
// `layer * cells + cell`. Free it with `qd_solver_free`.
typedef struct qd_solver qd_solver;

// Why no solution was found. Free it with `qd_conflict_free`.
typedef struct qd_conflict qd_conflict;

// No seed can give an answer.
#define QD_TROUBLE_IMPOSSIBLE 0

// Repairs used up the budget.
#define QD_TROUBLE_OUT_OF_BUDGET 1

// The budget was used up before all ways were joined.
#define QD_TROUBLE_DISCONNECTED 2

// The steps of repair for each place that a solver starts with.
#define QD_USUAL_REPAIR_BUDGET 200

// Makes a solver for squares, row after row from the top, whose sides are bottom, right, top and left.
// `wrap_x` and `wrap_y` are 1 where opposite borders must fit.
qd_status qd_solver_rectangle(const qd_tile_rules *rules,
                              uint32_t columns,
                              uint32_t rows,
                              uint32_t wrap_x,
                              uint32_t wrap_y,
                              uint32_t layers,
                              qd_solver **out);

// Makes a solver for `chunk_count` chunks of any grid, with the cells in the order of `qd_grid_chunks`.
// For a mesh, pass its `qd_mesh_grid` and the chunk (0, 0).
qd_status qd_solver_new(const qd_tile_rules *rules,
                        const qd_grid *grid,
                        const qd_chunk *chunks,
                        size_t chunk_count,
                        uint32_t layers,
                        qd_solver **out);

// Frees a solver.
void qd_solver_free(qd_solver *solver);

// The number of cells times the number of layers; 0 for NULL.
size_t qd_solver_place_count(const qd_solver *solver);

// Makes a `QD_WISH_` about `variant_count` variants in each of the `count` places in `targets`.
qd_status qd_solver_wish(qd_solver *solver,
                         uint32_t wish,
                         const uint32_t *targets,
                         size_t count,
                         const uint32_t *variants,
                         size_t variant_count);

// Multiplies the weight of `variant_count` variants by a factor for each of all `count` places, in place
// of earlier factors.
qd_status qd_solver_weigh(qd_solver *solver,
                          const uint32_t *variants,
                          size_t variant_count,
                          const float *factors,
                          size_t count);

// Says what lies past a `border`: 0 for all round, `QD_SIDE_BELOW` or `QD_SIDE_ABOVE`. `beyond` is a
// `QD_BEYOND_` constant, and `name` its label or tile.
qd_status qd_solver_set_border(qd_solver *solver,
                               uint32_t border,
                               uint32_t beyond,
                               const char *name);

// With 1, asks that all the tiles' ways form one network.
qd_status qd_solver_set_connected(qd_solver *solver, uint32_t connected);

// Sets the steps of repair for each place, after which it gives up.
qd_status qd_solver_set_budget(qd_solver *solver, uint32_t steps);

// Writes the variant in each of all `count` places, and sets `*conflict` to NULL. If none are found, the
// call succeeds too, and `*conflict` says why. With a NULL `conflict`, that is an error instead.
qd_status qd_solver_solve(const qd_solver *solver,
                          uint64_t seed,
                          uint32_t *variants,
                          size_t count,
                          qd_conflict **conflict);

// A line of UTF-8 for each tile that can never be placed here, with its name and why. Free `*out` with
// `qd_bytes_free`.
qd_status qd_solver_check(const qd_solver *solver,
                          qd_bytes **out);

// Frees a conflict.
void qd_conflict_free(qd_conflict *conflict);

// Its `QD_TROUBLE_` constant; `QD_NONE` for NULL.
uint32_t qd_conflict_trouble(const qd_conflict *conflict);

// Writes at most `capacity` places, and their number to `*count`. If `pins` is 0, they are the one that
// nothing fits and then the neighbors that rule its tiles out. If it is 1, they are those whose wishes
// led to that.
qd_status qd_conflict_places(const qd_conflict *conflict,
                             uint32_t pins,
                             uint32_t *places,
                             size_t capacity,
                             size_t *count);

// The conflict as a sentence of UTF-8. Free `*out` with `qd_bytes_free`.
qd_status qd_conflict_message(const qd_conflict *conflict, qd_bytes **out);

// --- Tiles, and which may meet.

// Tiles, and the pairs that may meet beyond what their labels allow. Free it with `qd_rule_book_free`.
typedef struct qd_rule_book qd_rule_book;

// In place of a side's number: the bottom of a tile.
#define QD_SIDE_BELOW 14

// In place of a side's number: the top of a tile.
#define QD_SIDE_ABOVE 15

// A tile may be turned and mirrored.
#define QD_MOVES_ALL 0

// A tile may be turned, but not mirrored.
#define QD_MOVES_TURNS 1

// A tile is laid only as it is.
#define QD_MOVES_NONE 2

// Past a border lies anything.
#define QD_BEYOND_ANYTHING 0

// Past a border lie sides with a label.
#define QD_BEYOND_LABEL 1

// Past a border lies a tile, in whichever turn fits.
#define QD_BEYOND_TILE 2

// Leaves a cell only some variants, whatever was asked of it before. One variant pins it.
#define QD_WISH_ALLOW 0

// Keeps some variants from a cell.
#define QD_WISH_FORBID 1

// Forgets what was asked of a cell.
#define QD_WISH_RELEASE 2

// Leaves a cell's wish as it is, and has an endless solver ask its functions about the cell again.
#define QD_WISH_REFRESH 3

// The options of a tile in a rule book.
typedef struct {
  // The number of its sides, unless it has labels: 4.
  uint32_t sides;
  // How often each variant is picked: 1. With 0 it stands only where it is pinned.
  float weight;
  // A `QD_MOVES_` constant: `QD_MOVES_ALL`.
  uint32_t moves;
  // The fewest steps of a turn that leave it as it was, or 0 for a whole turn. With `QD_NONE`, the
  // default, its symmetry is that of its labels, vertices and ways.
  uint32_t period;
  // With a period: the side that a mirror which leaves it as it was swaps with side 0, or `QD_NONE`.
  uint32_t mirror;
} qd_rule_options;

// A tile in one of its turns. To draw it, turn the tile, mirror it if it is mirrored, and lay its
// side 0 on the cell's side 0.
typedef struct {
  // The tile's place in its book.
  uint32_t tile;
  // The number of its sides.
  uint32_t sides;
  // Steps counter-clockwise.
  uint32_t turns;
  // 1 if it is then mirrored so that side 0 stays.
  uint32_t mirrored;
} qd_variant;

// Fills `*out` with the default options of a tile in a rule book.
qd_status qd_rule_defaults(qd_rule_options *out);

// Makes a book with no tiles.
qd_status qd_rule_book_new(qd_rule_book **out);

// Frees a book. Rules made from it stay valid.
void qd_rule_book_free(qd_rule_book *book);

// Adds a tile. All after `name` may be NULL.
//
// `labels` has one for each side, counter-clockwise, with spaces between. Equal labels meet, but one
// that ends in `>` meets that with `<`. Without labels, sides meet where they have the same vertices
// in `mesh`, which is modeled from height 0 to 1 on a regular polygon whose side 0 runs from (0, 0) to
// (1, 0). `bottom` and `top` are labels for layers. Each of `way_count` `ways` has bit `1 << side` set
// for each side that it joins.
qd_status qd_rule_book_add(qd_rule_book *book,
                           const char *name,
                           const char *labels,
                           const qd_mesh *mesh,
                           const char *bottom,
                           const char *top,
                           const uint32_t *ways,
                           size_t way_count,
                           const qd_rule_options *options);

// Lets a side of one variant, named as in `corner 1`, meet a side of another, in every turn and mirror
// of the two. If `joined` is 1 they are parts of one piece: those sides meet nothing else, not even
// the border.
qd_status qd_rule_book_pair(qd_rule_book *book,
                            const char *first,
                            uint32_t first_side,
                            const char *second,
                            uint32_t second_side,
                            uint32_t joined);

// Works out every tile's variants, and which may meet.
qd_status qd_tile_rules_new(const qd_rule_book *book, qd_tile_rules **out);

// Frees rules. Solvers made from them stay valid.
void qd_tile_rules_free(qd_tile_rules *rules);

// Writes at most `capacity` of the variants, tile after tile, and their number to `*count`. A solution
// holds indices into them.
qd_status qd_tile_rules_variants(const qd_tile_rules *rules,
                                 qd_variant *variants,
                                 size_t capacity,
                                 size_t *count);

// The name of a variant in UTF-8, such as `corner 1`. Free `*out` with `qd_bytes_free`.
qd_status qd_tile_rules_name(const qd_tile_rules *rules, uint32_t variant, qd_bytes **out);

// The variant with a name such as `corner 1`, or the one that looks the same.
qd_status qd_tile_rules_find(const qd_tile_rules *rules, const char *name, uint32_t *out);

// =================================================================================================
// 12. Tower placement
// =================================================================================================

// --- Tower placement: the rules, the towers and the paths.

// A spot is illegal within half the size of a tower on both axes, so squares may overlap.
#define QD_SPACING_HALF 0

// Squares may neither overlap nor touch.
#define QD_SPACING_FULL 1

// Towers, paths and rules. Points are xyz, and their height is ignored. A tower is named by a
// `uint64_t` that is never 0 and lasts until it is removed. Free it with `qd_placement_free`.
typedef struct qd_placement qd_placement;

// The rules of a placement.
typedef struct {
  // A `QD_SPACING_` constant: half. Where two towers differ in size, their mean counts.
  uint32_t spacing;
  // 1 measures to paths and bounds from a tower's whole square instead of its center: 0.
  uint32_t whole_square;
} qd_placement_options;

// One stretch of a path.
typedef struct {
  // The xyz point where it starts, at height 0.
  double start[3];
  // The xyz point where it ends, at height 0.
  double end[3];
  // The radius of its path.
  double radius;
  // The number of its path.
  uint32_t path;
  // Its number within that path.
  uint32_t index;
} qd_placement_segment;

// Fills `*out` with the default rules.
qd_status qd_placement_defaults(qd_placement_options *out);

// Makes a placement with no towers and no paths. `tower_size` is the side of the usual tower, for
// which checks are fastest. NULL `options` are the defaults. `bounds` is NULL, or two opposite xyz
// corners of where towers may stand, border included.
qd_status qd_placement_new(double tower_size,
                           const qd_placement_options *options,
                           qd_axes axes,
                           const double *bounds,
                           qd_placement **out);

// Frees a placement.
void qd_placement_free(qd_placement *placement);

// Writes what `qd_placement_new` was given, or a scene said. `*bounded` is 1 if there are bounds,
// and their least and greatest xyz corners are then written to the 6 doubles of `bounds`.
qd_status qd_placement_rules(const qd_placement *placement,
                             double *tower_size,
                             qd_placement_options *options,
                             qd_axes axes,
                             double *bounds,
                             uint32_t *bounded);

// Adds `count` towers at xyz `centers`, all or none, without checking that their spots are legal.
// `sizes` holds a size for each, or is NULL for the usual one. It writes `count` handles to `towers`.
qd_status qd_placement_add_towers(qd_placement *placement,
                                  qd_axes axes,
                                  const double *centers,
                                  const double *sizes,
                                  size_t count,
                                  uint64_t *towers);

// Moves a tower to an xyz `center`, without checking that the spot is legal.
qd_status qd_placement_move_tower(qd_placement *placement,
                                  uint64_t tower,
                                  qd_axes axes,
                                  const double *center);

// Removes a tower. From then on its handle is an error.
qd_status qd_placement_remove_tower(qd_placement *placement, uint64_t tower);

// Writes a tower's xyz `center`, at height 0, and its `size`.
qd_status qd_placement_tower(const qd_placement *placement,
                             uint64_t tower,
                             qd_axes axes,
                             double *center,
                             double *size);

// Lists at most `capacity` towers; `*count` is how many there are.
qd_status qd_placement_towers(const qd_placement *placement,
                              uint64_t *towers,
                              size_t capacity,
                              size_t *count);

// Adds a polyline of `count` xyz `points` that towers must stay further than `radius` from.
// `*out` is its number, counted from 0.
qd_status qd_placement_add_path(qd_placement *placement,
                                qd_axes axes,
                                const double *points,
                                size_t count,
                                double radius,
                                uint32_t *out);

// Removes every path.
qd_status qd_placement_clear_paths(qd_placement *placement);

// Lists at most `capacity` segments of all the paths, in order; `*count` is how many there are.
qd_status qd_placement_segments(const qd_placement *placement,
                                qd_axes axes,
                                qd_placement_segment *segments,
                                size_t capacity,
                                size_t *count);

// --- Checking spots, and snapping to a legal one.

// A tower may stand here.
#define QD_VERDICT_LEGAL 0

// A tower is too near.
#define QD_VERDICT_TOWER 1

// A path is too near.
#define QD_VERDICT_PATH 2

// The spot is outside the bounds.
#define QD_VERDICT_BOUNDS 3

// Whether a spot is legal, and if not, why. A tower comes before a path, and that before bounds.
typedef struct {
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

// Writes a verdict for each of `count` xyz `spots`. `moving` is the tower being moved, which does
// not block itself, or 0. A `size` of 0 is that tower's size, or else the usual one.
qd_status qd_placement_check(const qd_placement *placement,
                             double size,
                             uint64_t moving,
                             qd_axes axes,
                             const double *spots,
                             size_t count,
                             qd_verdict *verdicts);

// As `qd_placement_check`, at the center of each of the `count` cells of a mesh. `origin` is the
// xyz point where the mesh lies; NULL is its own origin, such as the center of its chunk.
qd_status qd_placement_check_cells(const qd_placement *placement,
                                   double size,
                                   uint64_t moving,
                                   const qd_mesh *mesh,
                                   qd_axes axes,
                                   const double *origin,
                                   size_t count,
                                   qd_verdict *verdicts);

// Finds the nearest legal spot to the xyz `cursor` with `clearance` to spare. `*found` is 1 if
// there is one within `max_distance`, and the xyz `spot` is then that, at the cursor's height;
// otherwise they are 0 and the cursor. `size` and `moving` are as for `qd_placement_check`. With no
// clearance the spot is only just legal, so give a little if it will be rounded to `float`.
qd_status qd_placement_snap(const qd_placement *placement,
                            double size,
                            uint64_t moving,
                            qd_axes axes,
                            const double *cursor,
                            double clearance,
                            double max_distance,
                            double *spot,
                            uint32_t *found);

// --- Building on the cells of a grid.

// The cell is free, and every spawn that has a route would keep one.
#define QD_SITE_FREE 0

// The cell is a wall already.
#define QD_SITE_OCCUPIED 1

// The cell is free, but a tower on it would leave a spawn with no route to a goal.
#define QD_SITE_CUTS_ROUTE 2

// Sets `*out` to a `QD_SITE_` constant: whether `cell` is free, and whether building there would
// cut the route from one of the `spawns` to the `goals`. Make each tower's cell a wall of the map.
qd_status qd_searcher_site(qd_searcher *searcher,
                           const qd_path_map *map,
                           const uint32_t *spawns,
                           size_t spawn_count,
                           const uint32_t *goals,
                           size_t goal_count,
                           uint32_t cell,
                           uint32_t *out);

// Writes the answer of `qd_searcher_site` for every cell to `sites`, in linear time. `count` is
// the number of cells.
qd_status qd_path_map_sites(const qd_path_map *map,
                            const uint32_t *spawns,
                            size_t spawn_count,
                            const uint32_t *goals,
                            size_t goal_count,
                            uint8_t *sites,
                            size_t count);

// =================================================================================================
// 13. Pictures and files
// =================================================================================================

// --- Pictures and files. A library built without the `io` feature lacks these functions.

// --- File formats, and files made in memory.

// A `QD_FORMAT_` constant: the kind of file that is made in memory.
typedef uint32_t qd_format;

// A picture in pixels.
#define QD_FORMAT_PNG 0

// A picture in shapes.
#define QD_FORMAT_SVG 1

// Wavefront OBJ.
#define QD_FORMAT_OBJ 2

// Binary glTF.
#define QD_FORMAT_GLB 3

// JSON.
#define QD_FORMAT_JSON 4

// --- Meshes to and from files.

// What to write with a mesh, and how its picture looks. An array with a count of 0 is left out.
typedef struct {
  // Four bytes of RGBA for each cell, in place of the vertices' colors. For pictures and glTF.
  const uint8_t *cell_colors;
  // The number of colors: 0, or one for each cell.
  size_t cell_color_count;
  // A byte for each cell that is 0 if it is open. Walls are dark in pictures and glTF, and listed
  // in JSON.
  const uint8_t *walls;
  // The number of bytes in `walls`: 0, or one for each cell.
  size_t wall_count;
  // Cells to draw a path through, and to list in JSON.
  const uint32_t *path;
  // The number of cells in `path`.
  size_t path_count;
  // 1 draws a line for each link and a dot on each open cell: 0.
  uint32_t links;
  // The length of a picture's longer side: 1600.
  uint32_t pixels;
  // The RGBA behind the mesh: off-white.
  uint8_t background[4];
  // The RGBA of the cells' outlines; a transparent one leaves them out: dark blue-gray.
  uint8_t edges[4];
} qd_mesh_style;

// Fills `*out` with the default style.
qd_status qd_mesh_style_defaults(qd_mesh_style *out);

// A file whose Y points up, as in glTF and most OBJ files.
#define QD_UP_Y 0

// A file whose Z points up, as in surveys, scans and CAD.
#define QD_UP_Z 1

// Reads the OBJ, .glb or .gltf file at a UTF-8 path, and turns it from Y up to the core's axes. The
// materials, buffers and textures that it names are read if they lie in its folder. Free `*out` with
// `qd_mesh_free`.
qd_status qd_mesh_load(const char *path,
                       qd_mesh **out);

// As `qd_mesh_load`, from the `byte_count` bytes of the file. No other file is opened.
qd_status qd_mesh_read(const uint8_t *bytes, size_t byte_count, qd_mesh **out);

// As `qd_mesh_load`, with a `QD_UP_` constant. `left_out` may be NULL; it gives a line of UTF-8 for
// each kind of thing in the file that the mesh lacks. Free `*left_out` with `qd_bytes_free`.
qd_status qd_mesh_load_model(const char *path, uint32_t up, qd_mesh **out, qd_bytes **left_out);

// As `qd_mesh_load_model`, from the `byte_count` bytes of the file. No other file is opened.
qd_status qd_mesh_read_model(const uint8_t *bytes,
                             size_t byte_count,
                             uint32_t up,
                             qd_mesh **out,
                             qd_bytes **left_out);

// Gives a line of UTF-8 for each kind of thing that the mesh holds and a file of this format would
// not. Free `*out` with `qd_bytes_free`.
qd_status qd_mesh_left_out(const qd_mesh *mesh, qd_format format, qd_bytes **out);

// Writes a mesh to a .png, .svg, .obj, .glb or .json file; a failure leaves the old file whole. A
// flat mesh is pictured from above, and any other shaded, from an angle. An OBJ with materials gets a
// .mtl file and its textures beside it. A NULL `style` is the default.
qd_status qd_mesh_save(const qd_mesh *mesh,
                       const qd_mesh_style *style,
                       const char *path);

// As `qd_mesh_save`, to memory. Free `*out` with `qd_bytes_free`.
qd_status qd_mesh_encode(const qd_mesh *mesh,
                         const qd_mesh_style *style,
                         qd_format format,
                         qd_bytes **out);

// --- Moving AI maps and scenarios.

// One query of a `.scen` file.
typedef struct {
  // The start cell.
  uint32_t start;
  // The goal cell.
  uint32_t goal;
  // The published cost of the cheapest path, with 8 neighbors.
  double cost;
} qd_scenario;

// Reads a map of squares from the `byte_count` bytes of a Moving AI `.map` file. `neighbors` is 4
// or 8. Published costs are for 8 and `QD_STEP_DISTANCE`.
qd_status qd_path_map_read(const uint8_t *bytes,
                           size_t byte_count,
                           uint32_t neighbors,
                           qd_step step,
                           qd_path_map **out);

// Reads the queries for `map` from the `byte_count` bytes of a `.scen` file. It writes at most
// `capacity` of them to `scenarios`, and how many there are to `*count`.
qd_status qd_path_map_read_scenarios(const qd_path_map *map,
                                     const uint8_t *bytes,
                                     size_t byte_count,
                                     qd_scenario *scenarios,
                                     size_t capacity,
                                     size_t *count);

// --- Rules for the solver.

// Reads a book from the `byte_count` bytes of its XML. Unless `subset` is NULL, only the tiles of the
// subset with that name are kept.
qd_status qd_rule_book_read(const uint8_t *bytes,
                            size_t byte_count,
                            const char *subset,
                            qd_rule_book **out);

// --- Saved worlds as files.

// As `qd_game_world_encode`, to the file at a UTF-8 path. Any old one stays whole until the new one is.
qd_status qd_game_world_save(const qd_game_world *world,
                             const char *path);

// As `qd_game_world_read`, from the file at a UTF-8 path.
qd_status qd_game_world_load(const char *path, qd_game_world **out);

// --- Scenes for tower placement.

// Reads a scene from the `byte_count` bytes of its JSON, which is in the core's axes.
// `qd_placement_towers` then lists its towers in the order of the file.
qd_status qd_placement_read(const uint8_t *bytes, size_t byte_count, qd_placement **out);

// As `qd_placement_read`, from a file.
qd_status qd_placement_load(const char *path, qd_placement **out);

// Draws the paths, the towers, the illegal area, and each of `count` xyz `spots` in green or red,
// to a .png or .svg file.
qd_status qd_placement_save_picture(const qd_placement *placement,
                                    qd_axes axes,
                                    const double *spots,
                                    size_t count,
                                    const char *path);

// As `qd_placement_save_picture`, into memory. Free `*out` with `qd_bytes_free`.
qd_status qd_placement_encode_picture(const qd_placement *placement,
                                      qd_axes axes,
                                      const double *spots,
                                      size_t count,
                                      qd_format format,
                                      qd_bytes **out);

// --- Tile sets to and from files.

// Reads the tiles at a UTF-8 path: a .glb, .gltf or .obj file with an object for each, or a folder
// with an .obj file for each. A name starts with the tile's lower and upper corners, such as
// `1100_1000`. Free `*out` with `qd_tiles_free`.
qd_status qd_tiles_load(const char *path, qd_tiles **out);

// As `qd_tiles_load`. `warnings` may be NULL; it gives a line of UTF-8 that names each file or object
// that is not used, each tile whose sides do not meet, and each texture that cannot show. Free
// `*warnings` with `qd_bytes_free`.
qd_status qd_tiles_load_checked(const char *path,
                                qd_tiles **out,
                                qd_bytes **warnings);

// As `qd_tiles_load_checked`, from the `byte_count` bytes of one file. No other file is opened.
qd_status qd_tiles_read(const uint8_t *bytes,
                        size_t byte_count,
                        qd_tiles **out,
                        qd_bytes **warnings);

// Writes the tiles as `qd_tiles_load` reads them: side by side in a new .glb or .obj file, or one by
// one in a new or empty folder.
qd_status qd_tiles_save(const qd_tiles *tiles,
                        const char *path);

// --- World maps as files.

// Writes a map to a .png, .svg or .json file. In a picture each tile is `scale` pixels square.
// `palette` holds `palette_count` colors of 4 bytes, RGBA, from that of value 0 up; JSON needs none.
qd_status qd_world_save(const qd_world *world,
                        const char *path,
                        const uint8_t *palette,
                        size_t palette_count,
                        uint32_t scale);

// As `qd_world_save`, into memory. Free `*out` with `qd_bytes_free`.
qd_status qd_world_encode(const qd_world *world,
                          qd_format format,
                          const uint8_t *palette,
                          size_t palette_count,
                          uint32_t scale,
                          qd_bytes **out);

// Writes a map's heights as a 16-bit grayscale PNG, with a pixel for each tile.
qd_status qd_world_save_heightmap(const qd_world *world, const char *path);

// As `qd_world_save_heightmap`, into memory. Free `*out` with `qd_bytes_free`.
qd_status qd_world_encode_heightmap(const qd_world *world, qd_bytes **out);

#ifdef __cplusplus
}
#endif

#endif
