namespace Quadrille.Tests
{
    /// <summary>.ci/csharp checks that each wrong line fails to compile, and its right spelling compiles.</summary>
    internal static class Mixing
    {
        public static void Use(Grid grid, Mesh mesh, PathMap map, InfiniteMap byId, CellId cell, VertexId vertex)
        {
#if WRONG
            grid.CellCenter(vertex);
            grid.VertexPosition(cell);
            grid.CellCenter(mesh.CellAt(default));
            grid.CellNeighbors(cell, new VertexId[4]);
            map.SetWall(cell, true);
            byId.SetWall(3, true);
            map.SetWall(mesh.Raycast(default).Cell.Index, true);
            byId.SetWall(mesh.Raycast(default).Cell, true);
            mesh.CellsAlong(default, default, new Crossing[4]);
            mesh.IndexOfCell(vertex);
            _ = new Block(cell, 0);
            _ = new Block(new VertexId(mesh.VertexAt(default)), 0);
            _ = cell == vertex;
            grid.CellCenter(mesh.Dual().LeaseDualIdsOfCells().Span[0]);
#else
            grid.CellCenter(cell);
            grid.VertexPosition(vertex);
            grid.CellCenter(mesh.IdOfCell(mesh.CellAt(default)));
            grid.CellNeighbors(cell, new CellId[4]);
            map.SetWall(mesh.IndexOfCell(cell), true);
            byId.SetWall(mesh.IdOfCell(3), true);
            map.SetWall(mesh.Raycast(default).Cell, true);
            byId.SetWall(grid.Raycast(default).Cell, true);
            mesh.CellsAlong(default, default, new MeshCrossing[4]);
            mesh.IndexOfVertex(vertex);
            _ = new Block(vertex, 0);
            _ = new Block(mesh.IdOfVertex(mesh.VertexAt(default)), 0);
            _ = cell == grid.CellAt(default);
            grid.VertexPosition(mesh.Dual().LeaseDualIdsOfCells().Span[0]);
#endif
        }
    }
}
