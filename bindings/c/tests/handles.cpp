// The C++ header: handles free what they own, spans have the right lengths, and errors throw.
#include "expect.h"

#include <algorithm>
#include <numeric>
#include <quadrille.hpp>
#include <string>
#include <utility>

namespace qd = quadrille;

static void a_handle_may_be_replaced_by_what_is_made_from_it() {
    qd::mesh mesh;
    qd::check(qd_plane_mesh(2, 1, 3, 2, QD_SHAPE_FLAT, qd::out(mesh)));
    EXPECT(qd::normals(mesh.get()).size() == 18 && qd::uvs(mesh.get()).size() == 12);
    EXPECT(qd::colors(mesh.get()).empty() && qd::cell_ids(mesh.get()).empty());
    qd::check(qd_mesh_ortho(mesh.get(), qd::out(mesh)));
    EXPECT(qd::cells(mesh.get()).size() == 12 && qd::cells(mesh.get())[11].size() == 4);
    EXPECT(qd::cell_trace(mesh.get()).size() == 12 && qd::cell_trace(mesh.get())[11] == 3);
    EXPECT(3 * qd::vertex_trace(mesh.get()).size() == qd::positions(mesh.get()).size());
    EXPECT(qd::triangles(mesh.get()).size() == 72 && qd::across(mesh.get()).size() == 48);

    const qd::mesh moved = std::move(mesh);
    qd::bytes json;
    qd::check(qd_mesh_encode(moved.get(), nullptr, QD_FORMAT_JSON, qd::out(json)));
    EXPECT(qd::view(json.get())[0] == '{');
    EXPECT(qd::positions(nullptr).empty() && qd::cells(nullptr).size() == 0);
}

static void a_failure_throws_and_leaves_the_handle() {
    qd::mesh mesh;
    qd::check(qd_plane_mesh(1, 1, 2, 2, QD_SHAPE_FLAT, qd::out(mesh)));
    try {
        qd::check(qd_mesh_weld(mesh.get(), -1, qd::out(mesh)));
        EXPECT(false);
    } catch (const qd::error &error) {
        EXPECT(error.status() == QD_ERROR_INVALID);
        EXPECT(std::string(error.what()).find("tolerance") != std::string::npos);
    }
    EXPECT(qd::positions(mesh.get()).size() == 12);
}

static void neighbors_are_mutual() {
    qd::grid grid;
    qd::mesh mesh;
    qd::check(qd_organic_new(7, nullptr, qd::out(grid)));
    qd::check(qd_grid_region(grid.get(), 2, 1, 0, 0, 0, qd::out(mesh)));
    const qd::lists neighbors = qd::adjacency(mesh.get());
    EXPECT(neighbors.size() == qd::cell_ids(mesh.get()).size() && neighbors.size() > 100);
    EXPECT(3 * qd::vertex_ids(mesh.get()).size() == qd::positions(mesh.get()).size());
    for (std::uint32_t cell = 0; cell < neighbors.size(); cell++) {
        for (const std::uint32_t other : neighbors[cell]) {
            EXPECT(std::count(neighbors[other].begin(), neighbors[other].end(), cell) == 1);
        }
    }

    const double camera[3] = {0, 0, 0};
    qd::streamer streamer;
    qd_stream_changes changes;
    qd::check(qd_streamer_new(grid.get(), qd::out(streamer)));
    qd::check(qd_streamer_update(streamer.get(), QD_AXES_CORE, 0, 0, camera, 3, &changes));
    EXPECT(qd::entered(changes).size() >= 7 && qd::left(changes).empty());
}

static void a_dual_has_the_ids_of_the_other_kind() {
    qd::grid grid;
    qd::mesh mesh;
    qd::check(qd_tiling_new(QD_TILING_SQUARE, 1, 0, qd::out(grid)));
    qd::check(qd_grid_region(grid.get(), 4, -3, 0, 4, -3, qd::out(mesh)));
    EXPECT(qd::dual_cell_ids(mesh.get()).empty() && qd::cell_trace(mesh.get()).empty());
    qd::check(qd_mesh_dual(mesh.get(), qd::out(mesh)));
    const qd::span<qd_vertex> hubs = qd::dual_cell_ids(mesh.get());
    const qd::span<qd_cell> hosts = qd::dual_vertex_ids(mesh.get());
    EXPECT(hubs.size() == 225 && hosts.size() == 256 && hosts[255].q == 4 && hubs[224].r == -3);
    EXPECT(qd::cell_ids(mesh.get()).empty());
}

static void maps_are_read_in_place() {
    const std::uint32_t goal = 0;
    const std::uint32_t wall = 3;
    qd::path_map map;
    qd::flow_field field;
    qd::check(qd_path_map_squares(4, 1, 4, QD_STEP_ONE, qd::out(map)));
    qd::check(qd_path_map_set_walls_at(map.get(), &wall, 1, 1));
    qd::check(qd_flow_field_new(map.get(), &goal, 1, qd::out(field)));
    EXPECT(qd::walls(map.get()).size() == 4 && qd::walls(map.get())[3] == 1);
    EXPECT(qd::distances(field.get())[2] == 2 && qd::next_cells(field.get())[3] == QD_NONE);

    const std::uint8_t given[] = {1, 2, 3, 4, 5, 6};
    qd::world world;
    qd::check(qd_world_new(3, 2, given, nullptr, qd::out(world)));
    const auto tiles = qd::world_tiles(world.get());
    EXPECT(std::accumulate(tiles.begin(), tiles.end(), 0) == 21);
    EXPECT(qd::world_heights(world.get()).empty());
}

int main() try {
    a_handle_may_be_replaced_by_what_is_made_from_it();
    a_failure_throws_and_leaves_the_handle();
    neighbors_are_mutual();
    a_dual_has_the_ids_of_the_other_kind();
    maps_are_read_in_place();
    return qd_set_threads(1);
} catch (const qd::error &error) {
    fprintf(stderr, "%s\n", error.what());
    return 1;
}
