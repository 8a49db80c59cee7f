#include <quadrille.h>
#include <stdio.h>

int main(void) {
    qd_grid *grid = NULL;
    qd_mesh *mesh = NULL;
    const double point[3] = {1.5, 0, -2}; // Y is up
    qd_cell cell;

    // The grid of seed 7, a mesh of the seven chunks round the origin, and the cell at a point.
    if (qd_organic_new(7, NULL, &grid) || qd_grid_region(grid, 0, 0, 1, 0, 0, &mesh) ||
        qd_grid_cells_at(grid, QD_AXES_GLTF, 0, 0, point, 1, &cell)) {
        fprintf(stderr, "%s\n", qd_last_error());
        return 1;
    }
    printf("%zu quads\n", qd_mesh_cell_count(mesh));
    printf("the point is in cell %u of chunk (%d, %d)\n", cell.index, cell.q, cell.r);

    qd_mesh_free(mesh);
    qd_grid_free(grid);
    return 0;
}
