// The one handle: the same questions on every kind of grid, then coordinates and a mesh's ids.
#include "expect.h"

#include <quadrille.h>
#include <string.h>

// More than any cell has sides, or any vertex cells.
enum { ROOM = 16, AXES = QD_AXES_GODOT };

#define SAME(a, b) ((a).q == (b).q && (a).r == (b).r && (a).index == (b).index)

// A point well inside each grid.
static const double inside[3] = {1.3, 0, 1.2};

static void neighbors_name_the_same_edge(const qd_grid *grid, qd_cell cell) {
    qd_cell neighbors[ROOM];
    qd_edge edges[ROOM], back[ROOM];
    qd_vertex ours[ROOM], theirs[ROOM];
    uint32_t sides[2], other[2];

    OK(qd_grid_cell_across(grid, &cell, 1, NULL, 0, other));
    OK(qd_grid_cell_across(grid, &cell, 1, edges, ROOM, sides));
    EXPECT(sides[0] == 0 && sides[1] >= 3 && other[1] == sides[1]);
    OK(qd_grid_cell_neighbors(grid, &cell, 1, neighbors, ROOM, other));
    OK(qd_grid_cell_vertices(grid, &cell, 1, ours, ROOM, other));
    for (uint32_t side = 0; side < sides[1]; side++) {
        const qd_edge edge = edges[side];
        EXPECT(SAME(edge.cell, neighbors[side]));
        OK(qd_grid_cell_across(grid, &edge.cell, 1, back, ROOM, other));
        EXPECT(SAME(back[edge.side].cell, cell) && back[edge.side].side == side);
        OK(qd_grid_cell_vertices(grid, &edge.cell, 1, theirs, ROOM, other));
        EXPECT(SAME(theirs[edge.side], ours[(side + 1) % sides[1]]));
    }
}

static void vertices_can_be_walked(const qd_grid *grid, qd_cell cell) {
    qd_vertex corners[ROOM], joined[ROOM], picked;
    qd_cell round[ROOM];
    double points[ROOM][3], position[3], center[3];
    uint32_t sides[2], edges[2], cells[2], found = 0;

    OK(qd_grid_cell_vertices(grid, &cell, 1, corners, ROOM, sides));
    OK(qd_grid_vertex_neighbors(grid, corners, 1, joined, ROOM, edges));
    OK(qd_grid_vertex_cells(grid, corners, 1, round, ROOM, cells));
    EXPECT(edges[1] == cells[1]);
    for (uint32_t at = 0; at < edges[1]; at++) {
        found += SAME(joined[at], corners[1]) || SAME(joined[at], corners[sides[1] - 1]);
        found += SAME(round[at], cell);
    }
    EXPECT(found == 3);

    OK(qd_grid_cell_corners(grid, AXES, 0, 0, &cell, 1, points[0], ROOM, sides));
    OK(qd_grid_vertex_positions(grid, AXES, 0, 0, corners, 1, position));
    OK(qd_grid_cell_centers(grid, AXES, 0, 0, &cell, 1, center));
    for (int axis = 0; axis < 3; axis++) {
        EXPECT(near(position[axis], points[0][axis]));
        position[axis] += 0.1 * (center[axis] - position[axis]);
    }
    OK(qd_grid_vertices_at(grid, AXES, 0, 0, position, 1, &picked));
    EXPECT(SAME(picked, corners[0]));
}

static void a_center_picks_its_cell(const qd_grid *grid, qd_cell cell) {
    qd_ray ray = {{0, 0, 0}, {0, -1, 0}, 100};
    qd_cell found;
    qd_crossing crossing;
    qd_hit hit;
    size_t count = 0;

    OK(qd_grid_cell_centers(grid, AXES, 0, 0, &cell, 1, ray.origin));
    ray.origin[1] = 10;
    OK(qd_grid_raycast(grid, AXES, 0, 0, &ray, 1, &hit));
    EXPECT(hit.found && SAME(hit.cell, cell) && near(hit.distance, 10) && near(hit.normal[1], 1));
    OK(qd_grid_cells_in_box(grid, AXES, 0, 0, hit.point, hit.point, &found, 1, &count));
    EXPECT(count == 1 && SAME(found, cell));
    OK(qd_grid_cells_in_circle(grid, AXES, 0, 0, hit.point, 0.01, &found, 1, &count));
    EXPECT(count == 1 && SAME(found, cell));
    OK(qd_grid_cells_along(grid, AXES, 0, 0, inside, hit.point, &crossing, 1, &count));
    EXPECT(count == 1 && SAME(crossing.cell, cell) && crossing.exit == 1);
}

static void meshes_of_its_chunk_hold_the_cell(const qd_grid *grid, qd_cell cell) {
    const qd_chunk chunk = {cell.q, cell.r};
    qd_mesh *meshes[4] = {NULL};
    qd_chunk found;
    double center[3], middle[3];

    OK(qd_grid_chunk_centers(grid, AXES, 0, 0, &chunk, 1, middle));
    OK(qd_grid_chunks_at(grid, AXES, 0, 0, middle, 1, &found));
    EXPECT(qd_grid_chunk_width(grid) > 1e30 || (found.q == chunk.q && found.r == chunk.r));
    OK(qd_grid_cell_centers(grid, AXES, chunk.q, chunk.r, &cell, 1, center));
    OK(qd_grid_region(grid, chunk.q, chunk.r, 1, chunk.q, chunk.r, &meshes[0]));
    OK(qd_grid_rectangle(grid, chunk.q, chunk.r, 2, 1, chunk.q, chunk.r, &meshes[1]));
    OK(qd_grid_chunks(grid, &chunk, 1, chunk.q, chunk.r, &meshes[2]));
    OK(qd_grid_chunk_meshes(grid, &chunk, 1, &meshes[3]));
    for (int at = 0; at < 4; at++) {
        uint32_t index = QD_NONE;
        float seen[3];
        OK(qd_mesh_cell_indices(meshes[at], &cell, 1, &index));
        OK(qd_mesh_centers(meshes[at], AXES, &index, 1, seen));
        EXPECT(near(seen[0], center[0]) && near(seen[2], center[2]));
        qd_mesh_free(meshes[at]);
    }
}

static void a_path_goes_round_a_wall(const qd_grid *grid, qd_cell wall) {
    qd_cell ends[ROOM];
    uint32_t sides[2];
    const qd_cell *cells = NULL;
    qd_infinite_map *map = NULL;
    qd_searcher *searcher = NULL;
    qd_path path;

    OK(qd_grid_cell_neighbors(grid, &wall, 1, ends, ROOM, sides));
    OK(qd_infinite_map_new(grid, QD_STEP_ONE, &map));
    OK(qd_searcher_new(&searcher));
    OK(qd_searcher_find_infinite(searcher, map, &ends[0], &ends[2], NULL, &path, &cells));
    EXPECT(path.outcome == QD_OUTCOME_FOUND && path.cell_count == 3);
    OK(qd_infinite_map_set_walls_at(map, &wall, 1, 1));
    OK(qd_searcher_find_infinite(searcher, map, &ends[0], &ends[2], NULL, &path, &cells));
    EXPECT(path.outcome == QD_OUTCOME_FOUND && SAME(cells[path.cell_count - 1], ends[2]));
    for (uint32_t step = 0; step < path.cell_count; step++) {
        EXPECT(!SAME(cells[step], wall));
    }
    qd_searcher_free(searcher);
    qd_infinite_map_free(map);
}

static void a_streamer_brings_in_the_camera_s_chunk(const qd_grid *grid) {
    qd_streamer *streamer = NULL;
    qd_stream_changes changes;
    qd_chunk chunk;

    OK(qd_grid_chunks_at(grid, AXES, 0, 0, inside, 1, &chunk));
    OK(qd_streamer_new(grid, &streamer));
    OK(qd_streamer_update(streamer, AXES, 0, 0, inside, 5, &changes));
    EXPECT(changes.entered_count > 0 && memcmp(changes.entered, &chunk, sizeof chunk) == 0);
    qd_streamer_free(streamer);
}

// It frees the grid.
static void ask_everything(qd_grid *grid) {
    qd_cell cell;
    OK(qd_grid_cells_at(grid, AXES, 0, 0, inside, 1, &cell));
    neighbors_name_the_same_edge(grid, cell);
    vertices_can_be_walked(grid, cell);
    a_center_picks_its_cell(grid, cell);
    meshes_of_its_chunk_hold_the_cell(grid, cell);
    a_path_goes_round_a_wall(grid, cell);
    a_streamer_brings_in_the_camera_s_chunk(grid);
    qd_grid_free(grid);
}

static qd_status make_chunk(void *user, int32_t q, int32_t r, qd_random *random, qd_mesh **out) {
    return qd_organic_hexagon(qd_random_bits(random), user, q, r, QD_STAGE_QUADS, out);
}

static void every_kind_answers(void) {
    qd_organic_options *options = malloc(sizeof *options);
    qd_grid *grid = NULL;
    qd_regular *squares = NULL;
    qd_mesh *region = NULL, *plain = NULL;

    OK(qd_organic_new(7, NULL, &grid));
    OK(qd_grid_region(grid, 0, 0, 1, 0, 0, &region));
    ask_everything(grid);
    OK(qd_mesh_grid(region, &grid));
    qd_mesh_free(region);
    ask_everything(grid);

    OK(qd_organic_defaults(options));
    EXPECT(options->side == 4 && options->relief == 128 && options->cache_bytes == 64000000);
    OK(qd_organic_with_chunks(5, options, make_chunk, free, options, &grid));
    ask_everything(grid);

    for (uint32_t tiling = QD_TILING_TRIANGLE; tiling <= QD_TILING_FLAT_HEX; tiling++) {
        OK(qd_tiling_new(tiling, 1, 0, &grid));
        ask_everything(grid);
    }

    OK(qd_regular_rectangle(QD_TILING_SQUARE, 4, 3, 1, 0, &squares));
    OK(qd_regular_grid(squares, &grid));
    ask_everything(grid);
    OK(qd_regular_mesh(squares, &plain));
    OK(qd_mesh_grid(plain, &grid));
    ask_everything(grid);
    qd_mesh_free(plain);
    qd_regular_free(squares);
}

static void coordinates_convert_both_ways(void) {
    const int64_t given[2][2] = {{-5000000000, 21}, {3, 2}};
    int64_t back[2][2];
    qd_cell cells[2], beyond[4];
    uint32_t sides[2], outside = 0;
    double center[3];
    qd_regular *squares = NULL;
    qd_grid *grid = NULL;

    OK(qd_tiling_new(QD_TILING_SQUARE, 1, 0, &grid));
    OK(qd_grid_cells_with(grid, given[0], 2, cells));
    OK(qd_grid_coordinates(grid, cells, 2, back[0]));
    EXPECT(memcmp(given, back, sizeof back) == 0 && qd_grid_cached_bytes(grid) == 0);
    OK(qd_grid_cell_centers(grid, QD_AXES_CORE, 0, 0, cells, 1, center));
    EXPECT(center[0] == -4999999999.5 && center[1] == -21.5 && qd_grid_chunk_width(grid) == 16);
    qd_grid_free(grid);

    OK(qd_regular_rectangle(QD_TILING_SQUARE, 4, 3, 1, 0, &squares));
    OK(qd_regular_grid(squares, &grid));
    OK(qd_grid_cells_with(grid, given[0], 2, cells));
    EXPECT(cells[0].index == QD_NONE && cells[1].index == 11);
    OK(qd_grid_cell_neighbors(grid, &cells[1], 1, beyond, 4, sides));
    for (int side = 0; side < 4; side++) {
        outside += beyond[side].index == QD_NONE;
    }
    EXPECT(sides[1] == 4 && outside == 2);
    qd_grid_free(grid);
    qd_regular_free(squares);

    OK(qd_organic_new(7, NULL, &grid));
    EXPECT(qd_grid_cells_with(grid, given[1], 1, cells) == QD_ERROR_INVALID);
    qd_grid_free(grid);
}

static void a_mesh_converts_ids_and_indices(void) {
    const qd_cell far = {9, 9, 0};
    const qd_vertex *hubs = NULL;
    const qd_cell *hosts = NULL;
    qd_grid *grid = NULL;
    qd_mesh *mesh = NULL, *dual = NULL;
    qd_trace trace;
    uint32_t index = 0;

    OK(qd_organic_new(7, NULL, &grid));
    OK(qd_grid_region(grid, 2, -1, 1, 0, 0, &mesh));
    OK(qd_mesh_cell_indices(mesh, qd_mesh_cell_ids(mesh) + 700, 1, &index));
    EXPECT(index == 700 && qd_mesh_cell_ids(mesh)[700].index != 700);
    OK(qd_mesh_cell_indices(mesh, &far, 1, &index));
    EXPECT(index == QD_NONE);
    OK(qd_mesh_dual_ids(mesh, &hubs, &hosts));
    EXPECT(!hubs && !hosts);

    OK(qd_mesh_dual(mesh, &dual));
    OK(qd_mesh_dual_ids(dual, &hubs, &hosts));
    OK(qd_mesh_trace(dual, &trace));
    EXPECT(!qd_mesh_cell_ids(dual) && trace.cell_count == qd_mesh_cell_count(dual));
    OK(qd_mesh_vertex_indices(mesh, hubs + 500, 1, &index));
    EXPECT(index == trace.cells[500] && SAME(hosts[700], qd_mesh_cell_ids(mesh)[700]));
    qd_mesh_free(dual);
    qd_mesh_free(mesh);
    qd_grid_free(grid);
}

int main(void) {
    OK(qd_set_threads(3));
    every_kind_answers();
    coordinates_convert_both_ways();
    a_mesh_converts_ids_and_indices();
    OK(qd_set_threads(1));
    return 0;
}
