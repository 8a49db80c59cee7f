using System;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class IdTests
    {
        public static void A_mesh_converts_between_indices_and_ids()
        {
            using var grid = new OrganicGrid(7);
            using Mesh region = grid.Region(Chunk.Origin, 1), plain = Support.Squares(3, 2);
            foreach (Mesh mesh in new[] { region, plain })
            {
                int[] cells = new int[mesh.CellCount], vertices = new int[mesh.VertexCount];
                mesh.CellIndices(Support.UpTo(cells.Length).Select(mesh.IdOfCell).ToArray(), cells);
                mesh.VertexIndices(Support.UpTo(vertices.Length).Select(mesh.IdOfVertex).ToArray(), vertices);
                Same(Support.UpTo(cells.Length), cells);
                Same(Support.UpTo(vertices.Length), vertices);
                Equal(Library.None, mesh.IndexOfCell(new CellId(new Chunk(5, 0), 0)));
                Equal(Library.None, mesh.IndexOfVertex(new VertexId(new Chunk(5, 0), 0)));
                Throws<ArgumentOutOfRangeException>(() => mesh.IdOfCell(cells.Length));
                Throws<ArgumentOutOfRangeException>(() => mesh.IdOfVertex(Library.None));
            }
            Equal(grid.CellAt(region.Center(900)), region.IdOfCell(900));
            Equal(new CellId(Chunk.Origin, 4), plain.IdOfCell(4));
        }

        public static void A_block_on_a_mesh_stands_on_the_vertex_that_its_id_names()
        {
            using var grid = new OrganicGrid(7);
            using var mesh = grid.Region(Chunk.Origin, 1);
            using var blocks = new Blocks(mesh, 0.22f);
            var slot = new Block(new VertexId(Chunk.Origin, 50), 0);
            blocks.Set(slot, true);
            Near(new DVec3(-1.19, -1.18, 0), grid.VertexPosition(slot.Vertex), 0.01);
            Equal(slot, blocks.Raycast(new Ray(new DVec3(-1.19, -1.18, 5), new DVec3(0, 0, -1))).Block);
        }

        public static void A_ray_at_a_chunk_s_mesh_gives_an_index_and_at_its_grid_the_lasting_id()
        {
            using var grid = new OrganicGrid(7);
            var chunk = new Chunk(3, 2);
            using Mesh mesh = grid.ChunkMeshes(new[] { chunk })[0];
            using var own = new Grid(mesh);
            var ray = new Ray(new DVec3(0.3, 0.1, 1), new DVec3(0, 0, -1));
            CellId cell = grid.Raycast(ray, chunk).Cell;
            Equal((chunk, cell, cell), (cell.Chunk, own.Raycast(ray).Cell, mesh.IdOfCell(mesh.Raycast(ray).Cell)));
        }

        public static void A_dual_s_cells_are_the_grid_s_vertices()
        {
            using var grid = new OrganicGrid(7);
            using Mesh mesh = grid.Region(Chunk.Origin, 1), dual = mesh.Dual(out int[] hubs);
            Same(hubs.Select(mesh.IdOfVertex), dual.LeaseDualIdsOfCells().Copy());
            Same(mesh.LeaseCellIds().Copy(), dual.LeaseDualIdsOfVertices().Copy());
            Equal((0, 0), (dual.LeaseCellIds().Copy().Length, mesh.LeaseDualIdsOfCells().Copy().Length));
        }

        public static void The_meshes_of_chunks_lie_where_their_grid_has_them()
        {
            using var grid = new OrganicGrid(7) { Axes = Axes.Unity };
            using var noise = new Noise(1) { Axes = Axes.Unity };
            using var placement = new Placement(new Rules(0.01), Axes.Unity);
            foreach (Mesh mesh in grid.ChunkMeshes(new Chunk[] { new(3, 2), new(-9, 4) }))
            {
                var (heights, verdicts) = (new float[mesh.CellCount], new Verdict[mesh.CellCount]);
                DVec3 center = grid.CellCenter(mesh.IdOfCell(9));
                noise.SampleCells(mesh, heights);
                Near(noise.HeightAt(center), heights[9]);
                noise.SampleCells(mesh, heights, origin: new Vec3(0, 0, 0));
                Near(noise.HeightAt(mesh.Center(9)), heights[9]);
                placement.AddTower(center);
                placement.CheckCells(mesh, verdicts);
                Same(new[] { 9 }, Support.UpTo(verdicts.Length).Where(cell => !verdicts[cell].IsLegal));
            }
        }

        public static void Every_cell_round_a_vertex_is_listed_where_fans_only_touch()
        {
            Vec3[] points = { new(0, 0, 0), new(1, 0, 0), new(1, 1, 0), new(-1, 0, 0), new(-1, -1, 0), default };
            using var bowTie = new Mesh(points, new[] { 0, 3, 4, 0, 1, 2 });
            Csr cells = bowTie.VertexCells();
            Same(new[] { 0, 2, 3, 4, 5, 6, 6 }, cells.Offsets);
            Same(new[] { 0, 1, 1, 1, 0, 0 }, cells.Items);
        }
    }
}
