// A known answer from each chapter of the header, as a C compiler lays out its structs.
#include "expect.h"

#include <quadrille.h>
#include <string.h>

static int near(double a, double b) { return a - b < 1e-5 && b - a < 1e-5; }

static void errors(void) {
    qd_organic *grid = NULL;
    qd_mesh *mesh = NULL;
    EXPECT(qd_abi_version() == QD_ABI_VERSION);
    EXPECT(qd_mesh_weld(NULL, 0, &mesh) == QD_ERROR_INVALID && !mesh);
    EXPECT(strstr(qd_last_error(), "NULL"));
    OK(qd_organic_new(1, NULL, &grid));
    EXPECT(qd_organic_region(grid, 0, 0, 900, 0, 0, &mesh) == QD_ERROR_LIMIT && !mesh);
    qd_organic_free(grid);
    qd_mesh_free(NULL);
}

static void meshes(void) {
    const float soup[] = {0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0};
    const uint32_t corners[] = {0, 1, 2, 3, 4, 5};
    qd_mesh *loose = NULL, *welded = NULL, *quads = NULL;
    qd_relax_options options;
    float positions[4][3];
    uint32_t indices[6];
    double area = 0;

    OK(qd_mesh_new(soup, 6, corners, 6, NULL, 2, &loose));
    OK(qd_mesh_weld(loose, 0, &welded));
    OK(qd_mesh_fill(welded, QD_AXES_UNITY, 3, positions[0], NULL, NULL, NULL, 4, indices, 2));
    EXPECT(positions[2][0] == 2 && positions[2][1] == 0 && positions[2][2] == 1);
    OK(qd_mesh_ortho(welded, &quads, NULL, NULL));
    OK(qd_relax_defaults(&options));
    OK(qd_mesh_relax(quads, &options, NULL, 0));
    OK(qd_mesh_area(quads, &area));
    EXPECT(qd_mesh_cell_count(quads) == 6 && near(area, 2));
    qd_mesh_free(loose);
    qd_mesh_free(welded);
    qd_mesh_free(quads);
}

static qd_status make_chunk(void *user, int32_t q, int32_t r, qd_random *random, qd_mesh **out) {
    return qd_organic_hexagon(qd_random_bits(random), user, q, r, QD_STAGE_QUADS, out);
}

static void organic(void) {
    const qd_id cell = {3, -2, 17};
    qd_organic_options *options = malloc(sizeof *options);
    qd_organic *grid = NULL;
    qd_streamer *streamer = NULL;
    qd_stream_changes changes;
    qd_ray ray = {{0, 0, 0}, {0, -1, 0}, 100};
    qd_hit hit;

    OK(qd_organic_defaults(options));
    EXPECT(options->side == 4 && options->edge == 0.5F);
    OK(qd_organic_with_chunks(5, options, make_chunk, free, options, &grid));
    OK(qd_organic_cell_centers(grid, QD_AXES_GODOT, 0, 0, &cell, 1, ray.origin));
    ray.origin[1] = 10;
    OK(qd_organic_raycast(grid, QD_AXES_GODOT, 0, 0, &ray, 1, &hit));
    EXPECT(hit.found && near(hit.distance, 10) && memcmp(&hit.cell, &cell, sizeof cell) == 0);
    OK(qd_streamer_new(grid, &streamer));
    qd_organic_free(grid);
    OK(qd_streamer_update(streamer, QD_AXES_GODOT, 0, 0, ray.origin, 5, &changes));
    EXPECT(changes.entered_count >= 7 && changes.left_count == 0);
    qd_streamer_free(streamer);
}

static void town(void) {
    const qd_block slot = {{0, 0, 5}, 0};
    const qd_layered_cell *redraw = NULL;
    size_t redraw_count = 0;
    qd_regular *squares = NULL;
    qd_mesh *ground = NULL, *built = NULL;
    qd_blocks *blocks = NULL;
    qd_tiles *tiles = NULL;
    const qd_ray ray = {{1, -1, 5}, {0, 0, -1}, 100};
    qd_block_hit hit;

    OK(qd_regular_rectangle(QD_TILING_SQUARE, 3, 3, 1, 1, &squares));
    OK(qd_regular_mesh(squares, &ground));
    OK(qd_blocks_on_mesh(ground, 1, &blocks));
    OK(qd_blocks_set(blocks, &slot, 1, 1, &redraw, &redraw_count));
    EXPECT(redraw_count == 8);
    OK(qd_blocks_raycast(blocks, QD_AXES_CORE, 0, 0, &ray, 1, &hit));
    EXPECT(hit.found && hit.block.vertex.index == 5 && hit.empty.layer == 1);
    OK(qd_tiles_built_in(&tiles));
    OK(qd_blocks_mesh(blocks, tiles, 0, 0, &built));
    EXPECT(qd_mesh_cell_count(built) > 0 && qd_mesh_colors(built));
    qd_regular_free(squares);
    qd_mesh_free(ground);
    qd_mesh_free(built);
    qd_blocks_free(blocks);
    qd_tiles_free(tiles);
}

static void paths(void) {
    const float costs[] = {1, 1, 1, 0.1F, 0.1F, 0.1F};
    const uint32_t goal = 2, *cells = NULL;
    qd_path_map *map = NULL;
    qd_searcher *searcher = NULL;
    qd_flow_field *field = NULL;
    qd_path path;

    OK(qd_path_map_squares(3, 2, 4, QD_STEP_ONE, &map));
    OK(qd_path_map_set_costs(map, costs, 6));
    OK(qd_searcher_new(&searcher));
    OK(qd_searcher_find(searcher, map, 0, goal, NULL, &path, &cells));
    EXPECT(path.outcome == QD_OUTCOME_FOUND && near(path.cost, 1.3));
    EXPECT(path.cell_count == 5 && cells[1] == 3);
    OK(qd_flow_field_new(map, &goal, 1, &field));
    EXPECT(qd_flow_field_next(field)[0] == 3);
    qd_flow_field_free(field);
    qd_searcher_free(searcher);
    qd_path_map_free(map);
}

static void worlds(void) {
    const double point[3] = {11.5, -20.5, 0};
    qd_noise_options options;
    qd_noise *noise = NULL;
    qd_world *world = NULL;
    float height = -1;

    OK(qd_noise_defaults(&options));
    OK(qd_noise_new(3, &options, &noise));
    OK(qd_noise_window(noise, 10, 20, 3, 2, &world));
    OK(qd_noise_sample(noise, QD_AXES_CORE, point, 1, &height, NULL));
    EXPECT(near(qd_world_heights(world)[1], height));
    qd_world_free(world);
    qd_noise_free(noise);
}

static void placement(void) {
    const double road[] = {0, 0, 0, 0, 0, 0, 10, 0, 0}, spots[] = {5, 0.5, 0, 5, 2, 0};
    qd_placement *field = NULL;
    qd_verdict verdicts[2];
    uint32_t number = 0;

    OK(qd_placement_new(1, NULL, QD_AXES_CORE, NULL, &field));
    OK(qd_placement_add_path(field, QD_AXES_CORE, road, 3, 1, &number));
    OK(qd_placement_check(field, 0, 0, QD_AXES_CORE, spots, 2, verdicts));
    EXPECT(verdicts[0].reason == QD_VERDICT_PATH && verdicts[1].reason == QD_VERDICT_LEGAL);
    qd_placement_free(field);
}

static void files(void) {
    qd_mesh *plane = NULL, *read = NULL;
    qd_bytes *obj = NULL, *png = NULL;
    qd_mesh_style style;

    OK(qd_plane_mesh(1, 1, 257, 257, QD_SHAPE_FLAT, &plane));
    OK(qd_mesh_encode(plane, NULL, QD_FORMAT_OBJ, &obj));
    OK(qd_mesh_read(qd_bytes_data(obj), qd_bytes_count(obj), &read));
    EXPECT(qd_mesh_vertex_count(read) == 66049);
    qd_mesh_free(plane);
    OK(qd_plane_mesh(1, 1, 3, 3, QD_SHAPE_FLAT, &plane));
    OK(qd_mesh_style_defaults(&style));
    style.pixels = 64;
    OK(qd_mesh_encode(plane, &style, QD_FORMAT_PNG, &png));
    EXPECT(memcmp(qd_bytes_data(png), "\x89PNG", 4) == 0 && qd_bytes_data(png)[19] == 64);
    qd_bytes_free(obj);
    qd_bytes_free(png);
    qd_mesh_free(plane);
    qd_mesh_free(read);
}

int main(void) {
    OK(qd_set_threads(3));
    errors();
    meshes();
    organic();
    town();
    paths();
    worlds();
    placement();
    files();
    OK(qd_set_threads(1));
    return 0;
}
