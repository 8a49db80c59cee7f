using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // A mesh as a game's level: the floor under a point, and the cells too steep to walk on.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// The cell that a point in space stands on, or <see cref="Library.None"/>: of those under and over it, the
        /// nearest in height. One above it counts as four times as far.
        /// </summary>
        public int FloorAt(Vec3 point)
        {
            FloorsAt(One(ref point), Into(out int cell));
            return cell;
        }

        /// <summary>Writes the floor at each of <paramref name="points"/>.</summary>
        public void FloorsAt(ReadOnlySpan<Vec3> points, Span<int> cells)
        {
            nuint count = Room(cells.Length, points.Length, nameof(cells));
            using var mesh = Read();
            fixed (void* input = points, output = cells)
                Ensure(qd_mesh_floors_at(mesh, (uint)Axes, (float*)input, count, (uint*)output));
        }

        /// <summary>
        /// For each cell, whether it is steeper than an angle from 0 to 90 degrees, or faces down: the walls of a
        /// level's geometry, for a <see cref="PathMap"/>.
        /// </summary>
        public bool[] SteepCells(double degrees)
        {
            var steep = new bool[CellCount];
            using var mesh = Read();
            fixed (void* output = steep) Ensure(qd_mesh_steep_cells(mesh, degrees, (byte*)output, (nuint)steep.Length));
            return steep;
        }
    }
}
