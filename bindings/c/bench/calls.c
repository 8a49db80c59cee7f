// The cases of benches/calls.rs through the shared library, with points in Unity's axes.
#define _POSIX_C_SOURCE 200809L

#include "../tests/expect.h"

#include <quadrille.h>
#include <string.h>
#include <time.h>

enum { COUNT = 4096, ROUNDS = 100, AXES = QD_AXES_UNITY };

static double points[COUNT][3];
static float short_points[COUNT][3];
static uint32_t queries[COUNT][2];
static qd_grid *grid;
static qd_mesh *mesh;
static qd_noise *noise;
static qd_placement *field;
static qd_path_map *map;
static qd_searcher *searcher;
static qd_batch *batch;

static qd_cell ids[COUNT];
static uint32_t numbers[COUNT];
static float heights[COUNT];
static qd_verdict verdicts[COUNT];
static qd_path paths[COUNT];

// Each case answers `count` items from `first` in one call.
static qd_status region(size_t first, size_t count) {
    qd_mesh *made = NULL;
    const qd_status status = qd_grid_region(grid, 0, 0, 2, 0, 0, &made);
    numbers[first] = (uint32_t)(count * qd_mesh_cell_count(made));
    qd_mesh_free(made);
    return status;
}
static qd_status organic_cells(size_t first, size_t count) {
    return qd_grid_cells_at(grid, AXES, 0, 0, points[first], count, ids + first);
}
static qd_status mesh_cells(size_t first, size_t count) {
    return qd_mesh_cells_at(mesh, AXES, short_points[first], count, numbers + first);
}
static qd_status sample(size_t first, size_t count) {
    return qd_noise_sample(noise, AXES, points[first], count, heights + first, NULL);
}
static qd_status check(size_t first, size_t count) {
    return qd_placement_check(field, 0, 0, AXES, points[first], count, verdicts + first);
}
static qd_status find(size_t first, size_t count) {
    const uint32_t *cells = NULL, *query = queries[first];
    return count > 1
               ? qd_batch_find(batch, map, query, count, NULL, paths + first, &cells)
               : qd_searcher_find(searcher, map, query[0], query[1], NULL, paths + first, &cells);
}

static uint32_t number(size_t item) { return numbers[item]; }
static uint32_t id_index(size_t item) { return ids[item].index; }
static uint32_t is_legal(size_t item) { return verdicts[item].reason == QD_VERDICT_LEGAL; }
static uint32_t length(size_t item) { return paths[item].cell_count; }
static uint32_t height_bits(size_t item) {
    uint32_t bits;
    memcpy(&bits, heights + item, sizeof bits);
    return bits;
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline void measure(const char *name, size_t items, size_t at_once,
                           qd_status (*work)(size_t, size_t), uint32_t (*value)(size_t)) {
    double least = 1e30;
    uint32_t sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double started = nanoseconds();
        for (size_t first = 0; first < items; first += at_once) {
            OK(work(first, at_once));
        }
        const double taken = nanoseconds() - started;
        least = taken < least ? taken : least;
    }
    for (size_t item = 0; item < items; item++) {
        sum += value(item);
    }
    printf("%s %.1f %u\n", name, least / (double)items, sum);
}

int main(void) {
    uint64_t towers[300];
    for (uint32_t item = 0; item < COUNT; item++) {
        points[item][0] = short_points[item][0] = (float)(item * 7919 % 4093) / 128 - 16;
        points[item][2] = short_points[item][2] = (float)(item * 104729 % 4093) / 128 - 16;
        queries[item][0] = item;
        queries[item][1] = item ^ 0x83;
    }
    OK(qd_set_threads(1));
    OK(qd_organic_new(7, NULL, &grid));
    measure("region/batch", 1, 1, region, number);
    measure("organic_cells/batch", COUNT, COUNT, organic_cells, id_index);
    measure("organic_cells/single", COUNT, 1, organic_cells, id_index);

    OK(qd_grid_region(grid, 0, 0, 8, 0, 0, &mesh));
    measure("mesh_cells/batch", COUNT, COUNT, mesh_cells, number);
    measure("mesh_cells/single", COUNT, 1, mesh_cells, number);

    OK(qd_noise_new(7, NULL, &noise));
    measure("noise/batch", COUNT, COUNT, sample, height_bits);
    measure("noise/single", COUNT, 1, sample, height_bits);

    OK(qd_placement_new(1, NULL, AXES, NULL, &field));
    OK(qd_placement_add_towers(field, AXES, points[0], NULL, 300, towers));
    measure("placement/batch", COUNT, COUNT, check, is_legal);
    measure("placement/single", COUNT, 1, check, is_legal);

    OK(qd_path_map_squares(64, 64, 8, QD_STEP_DISTANCE, &map));
    OK(qd_batch_new(&batch));
    OK(qd_searcher_new(&searcher));
    measure("paths/batch", COUNT, COUNT, find, length);
    measure("paths/single", COUNT, 1, find, length);
    return 0;
}
