// A known answer from each chapter of the header, as a C compiler lays out its structs.
// Those on grids and picking are in grids.c.
#include "expect.h"

#include <quadrille.h>
#include <string.h>

static void errors(void) {
    qd_grid *grid = NULL;
    qd_mesh *mesh = NULL;
    EXPECT(qd_abi_version() == QD_ABI_VERSION);
    EXPECT(qd_mesh_weld(NULL, 0, &mesh) == QD_ERROR_INVALID && !mesh);
    EXPECT(strstr(qd_last_error(), "NULL"));
    OK(qd_organic_new(1, NULL, &grid));
    EXPECT(qd_grid_region(grid, 0, 0, 900, 0, 0, &mesh) == QD_ERROR_LIMIT && !mesh);
    qd_grid_free(grid);
    qd_mesh_free(NULL);
}

static void meshes(void) {
    const float soup[] = {0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0};
    const uint32_t corners[] = {0, 1, 2, 3, 4, 5};
    qd_mesh *loose = NULL, *welded = NULL, *quads = NULL;
    qd_relax_options options;
    qd_trace trace;
    float positions[4][3];
    uint32_t indices[6];
    double area = 0;

    OK(qd_mesh_new(soup, 6, corners, 6, NULL, 2, &loose));
    OK(qd_mesh_weld(loose, 0, &welded));
    OK(qd_mesh_trace(welded, &trace));
    EXPECT(trace.vertex_count == 6 && trace.vertices[3] == 0 && trace.vertices[5] == 3);
    OK(qd_mesh_fill(welded, QD_AXES_UNITY, 3, positions[0], NULL, NULL, NULL, 4, indices, 2));
    EXPECT(positions[2][0] == 2 && positions[2][1] == 0 && positions[2][2] == 1);
    OK(qd_mesh_ortho(welded, &quads));
    OK(qd_relax_defaults(&options));
    OK(qd_mesh_relax(quads, &options, NULL, 0));
    OK(qd_mesh_area(quads, &area));
    EXPECT(qd_mesh_cell_count(quads) == 6 && near(area, 2));
    qd_mesh_free(loose);
    qd_mesh_free(welded);
    qd_mesh_free(quads);
}

static void lists(void) {
    const uint32_t ends[] = {0, 2}, links_wanted[] = {0, 1, 1, 2};
    const uint8_t walls[] = {1, 0, 0};
    uint32_t items[16] = {0}, offsets[4];
    size_t count = 0;
    qd_regular *row = NULL;
    qd_mesh *mesh = NULL, *part = NULL;
    qd_trace trace;

    OK(qd_regular_rectangle(QD_TILING_SQUARE, 3, 1, 1, 0, &row));
    OK(qd_regular_mesh(row, &mesh));
    OK(qd_mesh_links(mesh, NULL, 0, items, 1, &count));
    EXPECT(count == 2 && items[1] == 1 && items[2] == 0);
    OK(qd_mesh_links(mesh, NULL, 0, items, 8, &count));
    EXPECT(memcmp(items, links_wanted, sizeof links_wanted) == 0);
    OK(qd_mesh_links(mesh, walls, 3, NULL, 0, &count));
    EXPECT(count == 1);
    OK(qd_mesh_connect(mesh, 0, 3, items, 16, offsets));
    EXPECT(offsets[3] == 4 && items[offsets[2]] == 1);
    OK(qd_mesh_outline(mesh, ends, 2, items, 16, &count));
    EXPECT(count == 10 && items[4] == QD_NONE && items[9] == QD_NONE);

    OK(qd_mesh_trace(mesh, &trace));
    EXPECT(trace.vertex_count == 0 && trace.cell_count == 0);
    OK(qd_mesh_submesh(mesh, ends, 2, &part));
    qd_mesh_free(mesh);
    OK(qd_mesh_trace(part, &trace));
    EXPECT(trace.vertex_count == 8 && trace.cell_count == 2 && trace.cells[1] == 2);
    qd_mesh_free(part);
    qd_regular_free(row);
}

static void fitting(void) {
    const float points[] = {0, 0, 1, 1, 0, 1, 1, 1, 1};
    const uint32_t corners[] = {0, 1, 2};
    const qd_fitting place = {{2, -1, 17}, 0, 1, 0, 0, 3};
    qd_grid *grid = NULL;
    qd_mesh *tile = NULL, *fitted = NULL;
    double area = 0;

    OK(qd_tiling_new(QD_TILING_SQUARE, 2, 0, &grid));
    OK(qd_mesh_new(points, 3, corners, 3, NULL, 1, &tile));
    OK(qd_grid_fit_tiles(grid, (const qd_mesh *const *)&tile, 1, &place, 1, 2, -1, &fitted));
    OK(qd_mesh_area(fitted, &area));
    EXPECT(near(area, 2) && qd_mesh_positions(fitted)[2] == 3);
    qd_mesh_free(fitted);
    qd_mesh_free(tile);
    qd_grid_free(grid);
}

static void town(void) {
    const qd_block slot = {{0, 0, 5}, 0};
    const qd_layered_cell *redraw = NULL;
    size_t redraw_count = 0;
    qd_regular *squares = NULL;
    qd_grid *ground = NULL;
    qd_mesh *built = NULL;
    qd_blocks *blocks = NULL;
    qd_tiles *tiles = NULL;
    const qd_ray ray = {{1, -1, 5}, {0, 0, -1}, 100};
    qd_block_hit hit;

    OK(qd_regular_rectangle(QD_TILING_SQUARE, 3, 3, 1, 1, &squares));
    OK(qd_regular_grid(squares, &ground));
    OK(qd_blocks_new(ground, 1, &blocks));
    OK(qd_blocks_set(blocks, &slot, 1, 1, &redraw, &redraw_count));
    EXPECT(redraw_count == 8);
    OK(qd_blocks_raycast(blocks, QD_AXES_CORE, 0, 0, &ray, 1, &hit));
    EXPECT(hit.found && hit.block.vertex.index == 5 && hit.empty.layer == 1);
    OK(qd_tiles_built_in(&tiles));
    OK(qd_blocks_mesh(blocks, tiles, 0, 0, &built));
    EXPECT(qd_mesh_cell_count(built) > 0 && qd_mesh_colors(built));
    qd_regular_free(squares);
    qd_grid_free(ground);
    qd_mesh_free(built);
    qd_blocks_free(blocks);
    qd_tiles_free(tiles);
}

static void paths(void) {
    const float costs[] = {0.1F, 0.1F, 0.1F};
    const uint32_t road[] = {3, 4, 5}, goal = 2, *cells = NULL;
    qd_path_map *map = NULL;
    qd_searcher *searcher = NULL;
    qd_flow_field *field = NULL;
    qd_path path;

    OK(qd_path_map_squares(3, 2, 4, QD_STEP_ONE, &map));
    OK(qd_path_map_set_costs_at(map, road, costs, 3));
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

// It writes a file beside the program.
static void models(const char *program) {
    const char obj[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\no gate\nusemtl oak\nf 1 2 3\n"
                       "usemtl iron\nf 1 3 4\nusemtl oak\nf 1 2 3 4\n";
    const uint8_t transparent[16] = {0};
    char path[4096];
    qd_mesh *model = NULL, *drawn = NULL;
    qd_bytes *left_out = NULL;
    qd_material_run materials[3];
    qd_object_run object;
    size_t count = 0;

    OK(qd_mesh_read_model((const uint8_t *)obj, sizeof obj - 1, QD_UP_Z, &model, NULL));
    EXPECT(qd_mesh_positions(model)[7] == 1);
    OK(qd_mesh_object_runs(model, &object, 1, &count));
    EXPECT(count == 1 && object.name_length == 4 && memcmp(object.name, "gate", 4) == 0);
    OK(qd_mesh_split_for_drawing(model, &drawn));
    OK(qd_mesh_set_colors(model, transparent, 4));
    OK(qd_mesh_left_out(model, QD_FORMAT_OBJ, &left_out));
    EXPECT(qd_bytes_count(left_out) > 0);
    qd_bytes_free(left_out);
    qd_mesh_free(model);

    EXPECT(snprintf(path, sizeof path, "%s.glb", program) < (int)sizeof path);
    OK(qd_mesh_save(drawn, NULL, path));
    OK(qd_mesh_load_model(path, QD_UP_Y, &model, &left_out));
    EXPECT(remove(path) == 0 && qd_bytes_count(left_out) == 0);
    OK(qd_mesh_material_runs(model, materials, 3, &count));
    EXPECT(count == 2 && materials[1].first_triangle == 3 && materials[1].name_length == 4);
    EXPECT(memcmp(materials[1].name, "iron", 4) == 0 && !materials[1].texture_bytes);
    qd_bytes_free(left_out);
    qd_mesh_free(model);
    qd_mesh_free(drawn);
}

int main(int count, char **arguments) {
    EXPECT(count == 1);
    OK(qd_set_threads(3));
    errors();
    meshes();
    lists();
    fitting();
    town();
    paths();
    worlds();
    placement();
    files();
    models(arguments[0]);
    OK(qd_set_threads(1));
    return 0;
}
