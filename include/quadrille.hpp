// quadrille for C++17: owning handles and spans over quadrille.h, whose functions are called as
// they are. MIT OR Apache-2.0.
//
//     quadrille::grid grid;
//     quadrille::check(qd_organic_new(7, nullptr, quadrille::out(grid)));
//
// Without exceptions, `error`, `check` and the spans that can fail are left out.

#ifndef QUADRILLE_HPP
#define QUADRILLE_HPP

#include "quadrille.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>

namespace quadrille {

// --- Handles

template <auto Free> struct deleter {
    template <class T> void operator()(T *handle) const noexcept { Free(handle); }
};

using batch = std::unique_ptr<qd_batch, deleter<qd_batch_free>>;
using blocks = std::unique_ptr<qd_blocks, deleter<qd_blocks_free>>;
using bytes = std::unique_ptr<qd_bytes, deleter<qd_bytes_free>>;
using conflict = std::unique_ptr<qd_conflict, deleter<qd_conflict_free>>;
using crowd = std::unique_ptr<qd_crowd, deleter<qd_crowd_free>>;
using endless_solver = std::unique_ptr<qd_endless_solver, deleter<qd_endless_solver_free>>;
using flow_field = std::unique_ptr<qd_flow_field, deleter<qd_flow_field_free>>;
using game_world = std::unique_ptr<qd_game_world, deleter<qd_game_world_free>>;
using grid = std::unique_ptr<qd_grid, deleter<qd_grid_free>>;
using infinite_map = std::unique_ptr<qd_infinite_map, deleter<qd_infinite_map_free>>;
using layer = std::unique_ptr<qd_layer, deleter<qd_layer_free>>;
using loader = std::unique_ptr<qd_loader, deleter<qd_loader_free>>;
using mesh = std::unique_ptr<qd_mesh, deleter<qd_mesh_free>>;
using noise = std::unique_ptr<qd_noise, deleter<qd_noise_free>>;
using path_map = std::unique_ptr<qd_path_map, deleter<qd_path_map_free>>;
using placement = std::unique_ptr<qd_placement, deleter<qd_placement_free>>;
using regular = std::unique_ptr<qd_regular, deleter<qd_regular_free>>;
using rule_book = std::unique_ptr<qd_rule_book, deleter<qd_rule_book_free>>;
using searcher = std::unique_ptr<qd_searcher, deleter<qd_searcher_free>>;
using sight = std::unique_ptr<qd_sight, deleter<qd_sight_free>>;
using solver = std::unique_ptr<qd_solver, deleter<qd_solver_free>>;
using streamer = std::unique_ptr<qd_streamer, deleter<qd_streamer_free>>;
using tile_rules = std::unique_ptr<qd_tile_rules, deleter<qd_tile_rules_free>>;
using tiles = std::unique_ptr<qd_tiles, deleter<qd_tiles_free>>;
using world = std::unique_ptr<qd_world, deleter<qd_world_free>>;

// Stands for a `T **out` parameter. The handle takes what the call made when the statement ends,
// so it may also be an input of that call. After a failure it keeps what it had.
template <class Handle> class out {
public:
    explicit out(Handle &handle) noexcept : handle_(handle) {}
    out(const out &) = delete;
    out &operator=(const out &) = delete;
    ~out() {
        if (made_ != nullptr) {
            handle_.reset(made_);
        }
    }
    operator typename Handle::pointer *() noexcept { return &made_; }

private:
    Handle &handle_;
    typename Handle::pointer made_ = nullptr;
};

// --- Spans

// A borrowed buffer. It lasts until its handle is freed or passed as non-const, and is empty if
// the handle has no such buffer. In C++20 it converts to `std::span<const T>`.
template <class T> class span {
public:
    span(const T *data, std::size_t size) noexcept : data_(data), size_(data ? size : 0) {}
    const T *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    const T *begin() const noexcept { return data_; }
    const T *end() const noexcept { return data_ + size_; }
    const T &operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    const T *data_;
    std::size_t size_;
};

// Lists that lie one after another: list `i` is `items[offsets[i]]` up to `items[offsets[i + 1]]`.
struct lists {
    span<std::uint32_t> offsets;
    const std::uint32_t *items;

    std::size_t size() const noexcept { return offsets.empty() ? 0 : offsets.size() - 1; }
    span<std::uint32_t> operator[](std::size_t i) const noexcept {
        return {items + offsets[i], offsets[i + 1] - offsets[i]};
    }
};

inline span<std::uint8_t> view(const qd_bytes *array) noexcept {
    return {qd_bytes_data(array), qd_bytes_count(array)};
}

// Three numbers for each vertex.
inline span<float> positions(const qd_mesh *of) noexcept {
    return {qd_mesh_positions(of), 3 * qd_mesh_vertex_count(of)};
}
// Three numbers for each vertex.
inline span<float> normals(const qd_mesh *of) noexcept {
    return {qd_mesh_normals(of), 3 * qd_mesh_vertex_count(of)};
}
// Two numbers for each vertex.
inline span<float> uvs(const qd_mesh *of) noexcept {
    return {qd_mesh_uvs(of), 2 * qd_mesh_vertex_count(of)};
}
// Four bytes for each vertex.
inline span<std::uint8_t> colors(const qd_mesh *of) noexcept {
    return {qd_mesh_colors(of), 4 * qd_mesh_vertex_count(of)};
}
inline span<qd_vertex> vertex_ids(const qd_mesh *of) noexcept {
    return {qd_mesh_vertex_ids(of), qd_mesh_vertex_count(of)};
}
inline span<qd_cell> cell_ids(const qd_mesh *of) noexcept {
    return {qd_mesh_cell_ids(of), qd_mesh_cell_count(of)};
}
// The vertices of each cell.
inline lists cells(const qd_mesh *of) noexcept {
    return {{qd_mesh_cell_offsets(of), qd_mesh_cell_count(of) + 1}, qd_mesh_corners(of)};
}

inline span<qd_chunk> entered(const qd_stream_changes &of) noexcept {
    return {of.entered, of.entered_count};
}
inline span<qd_chunk> left(const qd_stream_changes &of) noexcept {
    return {of.left, of.left_count};
}

inline span<std::uint8_t> walls(const qd_path_map *of) noexcept {
    return {qd_path_map_walls(of), qd_path_map_cell_count(of)};
}
inline span<double> distances(const qd_flow_field *of) noexcept {
    return {qd_flow_field_distances(of), qd_flow_field_cell_count(of)};
}
inline span<std::uint32_t> next_cells(const qd_flow_field *of) noexcept {
    return {qd_flow_field_next(of), qd_flow_field_cell_count(of)};
}

inline span<std::uint8_t> world_tiles(const qd_world *of) noexcept {
    return {qd_world_tiles(of), std::size_t{qd_world_width(of)} * qd_world_height(of)};
}
inline span<float> world_heights(const qd_world *of) noexcept {
    return {qd_world_heights(of), std::size_t{qd_world_width(of)} * qd_world_height(of)};
}

// --- Errors, and the spans that can fail

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

// A failed call. `what()` is the library's message.
class error : public std::runtime_error {
public:
    explicit error(qd_status status) : std::runtime_error(qd_last_error()), status_(status) {}
    qd_status status() const noexcept { return status_; }

private:
    qd_status status_;
};

// Throws `error` unless the call succeeded.
inline void check(qd_status status) {
    if (status != QD_OK) {
        throw error(status);
    }
}

// Three vertices for each triangle.
inline span<std::uint32_t> triangles(const qd_mesh *of) {
    const std::uint32_t *vertices = nullptr;
    std::size_t count = 0;
    check(qd_mesh_triangles(of, &vertices, &count));
    return {vertices, 3 * count};
}
// The neighbors of each cell.
inline lists adjacency(const qd_mesh *of) {
    const std::uint32_t *offsets = nullptr;
    const std::uint32_t *neighbors = nullptr;
    check(qd_mesh_adjacency(of, &offsets, &neighbors));
    return {{offsets, qd_mesh_cell_count(of) + 1}, neighbors};
}
// For each corner, the matching one across its edge.
inline span<std::uint32_t> across(const qd_mesh *of) {
    const std::uint32_t *corners = nullptr;
    check(qd_mesh_across(of, &corners));
    return {corners, qd_mesh_corner_count(of)};
}

// The table for vertices of the step that made the mesh.
inline span<std::uint32_t> vertex_trace(const qd_mesh *of) {
    qd_trace trace;
    check(qd_mesh_trace(of, &trace));
    return {trace.vertices, trace.vertex_count};
}
// The table for cells of the step that made the mesh.
inline span<std::uint32_t> cell_trace(const qd_mesh *of) {
    qd_trace trace;
    check(qd_mesh_trace(of, &trace));
    return {trace.cells, trace.cell_count};
}

// The grid's vertex that each cell of a dual lies round.
inline span<qd_vertex> dual_cell_ids(const qd_mesh *of) {
    const qd_vertex *of_cells = nullptr;
    const qd_cell *of_vertices = nullptr;
    check(qd_mesh_dual_ids(of, &of_cells, &of_vertices));
    return {of_cells, qd_mesh_cell_count(of)};
}
// The grid's cell that each vertex of a dual lies in.
inline span<qd_cell> dual_vertex_ids(const qd_mesh *of) {
    const qd_vertex *of_cells = nullptr;
    const qd_cell *of_vertices = nullptr;
    check(qd_mesh_dual_ids(of, &of_cells, &of_vertices));
    return {of_vertices, qd_mesh_vertex_count(of)};
}

#endif

} // namespace quadrille

#endif
