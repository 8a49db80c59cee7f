// A world on hills: callbacks, parts that outlive it, undo and saves.
#include "expect.h"

#include <quadrille.h>

static qd_status ramp(void *user, const double *points, size_t count, float *heights) {
    (void)user;
    for (size_t at = 0; at < count; at++) {
        const double x = points[3 * at];
        heights[at] = (float)(x < -1 ? -1 : x > 1 ? 1 : x);
    }
    return QD_OK;
}

static qd_status columns(void *user, int32_t q, int32_t r, const qd_mesh *mesh,
                         const float *heights, void *values, size_t count) {
    (void)user;
    (void)r;
    EXPECT(heights != NULL && count == qd_mesh_cell_count(mesh));
    for (size_t at = 0; at < count; at++) {
        ((int32_t *)values)[at] += q;
    }
    return QD_OK;
}

static void count_release(void *user) { ++*(int *)user; }

int main(void) {
    qd_grid *flat, *slope, *grid;
    qd_game_world *world, *loaded;
    qd_blocks *blocks;
    qd_infinite_map *map;
    qd_layer *layer;
    qd_bytes *save;
    qd_terrain_options options;
    int released = 0;
    const int32_t base = 100, gold = 7;

    OK(qd_organic_new(7, NULL, &flat));
    OK(qd_terrain_defaults(&options));
    options.sea = QD_SEA_AT_LEVEL;
    OK(qd_grid_with_heights(flat, QD_AXES_GODOT, -1, 1, ramp, count_release, &released, &options,
                            &slope));
    OK(qd_game_world_new(slope, 0.22f, &world));
    OK(qd_game_world_parts(world, &grid, &blocks, &map));
    OK(qd_game_world_add_layer(world, "gold", QD_LAYER_CELLS, sizeof base, (const uint8_t *)&base,
                               columns, count_release, &released, &layer));

    const double points[2][3] = {{-7, 0, 0}, {7, 0, 0}};
    qd_cell cells[2];
    qd_block slot = {.layer = 0};
    uint8_t walls[2], filled;
    OK(qd_grid_cells_at(grid, QD_AXES_GODOT, 0, 0, points[0], 2, cells));
    OK(qd_grid_vertices_at(grid, QD_AXES_GODOT, 0, 0, points[1], 1, &slot.vertex));
    OK(qd_infinite_map_walls_at(map, cells, 2, walls));
    EXPECT(walls[0] == 1 && walls[1] == 0);

    const qd_places first = {.cells = cells, .count = 1}, both = {.cells = cells, .count = 2};
    const qd_chunk *redraw;
    size_t count;
    int32_t values[2];
    uint32_t done;
    float height;
    OK(qd_layer_set(layer, &first, (const uint8_t *)&gold, sizeof gold));
    OK(qd_blocks_set(blocks, &slot, 1, 1, NULL, NULL));
    OK(qd_game_world_sculpt(world, QD_AXES_GODOT, 0, 0, points[1], 0.5, QD_BRUSH_LEVEL, 3, &redraw,
                            &count));
    EXPECT(count == 1 && redraw[0].q == 2);
    OK(qd_game_world_encode(world, &save));
    OK(qd_game_world_undo(world, 0, &done, &redraw, &count));
    OK(qd_layer_get(layer, &both, (uint8_t *)values, sizeof values, &count));
    EXPECT(done == 1 && count == sizeof values && values[0] == 98 && values[1] == 102);

    EXPECT(qd_game_world_read(qd_bytes_data(save), qd_bytes_count(save), &loaded) ==
           QD_ERROR_INVALID);
    OK(qd_game_world_restore(world, qd_bytes_data(save), qd_bytes_count(save)));
    qd_game_world_free(world);
    OK(qd_layer_get(layer, &first, (uint8_t *)values, sizeof values, &count));
    OK(qd_blocks_get(blocks, &slot, 1, &filled, NULL));
    OK(qd_grid_vertex_heights(grid, &slot.vertex, 1, &height));
    EXPECT(values[0] == gold && filled == 1 && near(height, 3) && released == 0);

    qd_bytes_free(save);
    qd_layer_free(layer);
    qd_infinite_map_free(map);
    qd_blocks_free(blocks);
    qd_grid_free(grid);
    qd_grid_free(slope);
    qd_grid_free(flat);
    EXPECT(released == 2);
    OK(qd_set_threads(1));
    return 0;
}
