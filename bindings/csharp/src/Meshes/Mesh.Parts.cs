using System;
using System.Linq;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // The dual, triangles, parts, outlines and links.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// The dual: vertex i lies in old cell i, and there is a cell round each inner vertex. So its cells are a
        /// grid's vertices: see <see cref="LeaseDualIdsOfCells"/>.
        /// </summary>
        public Mesh Dual()
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_dual(mesh, &made), made);
        }

        /// <summary>The dual, and the old vertex of each of its cells.</summary>
        public Mesh Dual(out int[] cellSources) => Dual().Traced(out _, out cellSources);

        /// <summary>A mesh with the same vertices, whose cells are the triangles that this is drawn with.</summary>
        public Mesh Triangulate()
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_triangulate(mesh, &made), made);
        }

        /// <summary>Triangulates, and gives the old cell of each triangle.</summary>
        public Mesh Triangulate(out int[] cellSources) => Triangulate().Traced(out _, out cellSources);

        /// <summary>The cell that a triangle draws, such as the one that an engine's raycast hit.</summary>
        public int CellOfTriangle(int triangle)
        {
            CellsOfTriangles(One(ref triangle), Into(out int cell));
            return cell;
        }

        /// <summary>Writes the cell that each of <paramref name="triangles"/> draws.</summary>
        public void CellsOfTriangles(ReadOnlySpan<int> triangles, Span<int> cells)
        {
            nuint count = Room(cells.Length, triangles.Length, nameof(cells));
            using var mesh = Read();
            fixed (int* input = triangles, output = cells)
                Ensure(qd_mesh_cells_of_triangles(mesh, (uint*)input, count, (uint*)output));
        }

        /// <summary>A mesh of the chosen cells, in that order; one that is listed twice counts once.</summary>
        public Mesh Submesh(ReadOnlySpan<int> cells)
        {
            using var mesh = Read();
            qd_mesh* made;
            fixed (int* input = cells)
                return Made(qd_mesh_submesh(mesh, (uint*)input, (nuint)cells.Length, &made), made);
        }

        /// <summary>A submesh, and the old index of each of its vertices and cells.</summary>
        public Mesh Submesh(ReadOnlySpan<int> cells, out int[] vertexSources, out int[] cellSources) =>
            Submesh(cells).Traced(out vertexSources, out cellSources);

        /// <summary>
        /// The loops of vertices round the chosen cells; none repeats its first. Seen from the front, outer loops run
        /// counter-clockwise and holes clockwise.
        /// </summary>
        public Csr Outline(ReadOnlySpan<int> cells)
        {
            int[] chosen = cells.ToArray(), loops = List<int>(vertices =>
            {
                using var mesh = Read();
                nuint count;
                fixed (int* input = chosen, output = vertices)
                    return (int)Answer(qd_mesh_outline(
                        mesh, (uint*)input, (nuint)chosen.Length, (uint*)output, (nuint)vertices.Length, &count),
                        count);
            }, 5 * cells.Length);
            // A None ends each loop, and moves those after it by one.
            var ends = Enumerable.Range(0, loops.Length).Where(at => loops[at] == Library.None);
            return new Csr(
                ends.Select((end, before) => end - before).Prepend(0).ToArray(),
                Array.FindAll(loops, vertex => vertex != Library.None));
        }

        /// <summary>The <see cref="Outline"/> of all cells.</summary>
        public Csr Border() => Outline(Enumerable.Range(0, CellCount).ToArray());

        /// <summary>
        /// Each pair of open cells that share an edge, once: two indices for each link, the lesser first.
        /// <paramref name="walls"/> has an item for each cell, or is empty.
        /// </summary>
        public int[] Links(ReadOnlySpan<bool> walls = default)
        {
            bool[] closed = walls.ToArray();
            return List<int>(links =>
            {
                using var mesh = Read();
                nuint count;
                fixed (void* input = closed, output = links)
                    return 2 * (int)Answer(qd_mesh_links(
                        mesh, (byte*)input, (nuint)closed.Length, (uint*)output, (nuint)links.Length / 2, &count),
                        count);
            }, CornerCount);
        }
    }
}
