using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The borders of a rectangle that are joined.</summary>
    public enum Wrap
    {
        /// <summary>None.</summary>
        None = (int)QD_WRAP_NONE,
        /// <summary>The left and the right.</summary>
        X = (int)QD_WRAP_X,
        /// <summary>The top and the bottom.</summary>
        Y = (int)QD_WRAP_Y,
        /// <summary>Both pairs.</summary>
        Both = (int)QD_WRAP_BOTH,
    }

    // Joins, ranges, and the places of cells that may lie beyond the border.
    public sealed unsafe partial class RegularGrid
    {
        /// <summary>How far apart the copies of the world lie along each axis, or 0 where it does not wrap.</summary>
        public Vec3 Period
        {
            get
            {
                using var grid = Read();
                Vec3 period = default;
                return Answer(qd_regular_period(grid, (uint)Axes, &period.X), period);
            }
        }

        /// <summary>
        /// Joins opposite borders of a rectangle. Its queries then cross the join, and so do the meshes, grids and path
        /// maps that are made from it afterward. A joined axis needs at least 3 cells, and an even number where they
        /// are staggered.
        /// </summary>
        public void Wrap(Wrap wrap)
        {
            using var grid = new Use<qd_regular>(Handle, write: true);
            Ensure(qd_regular_wrap(grid, (uint)wrap));
        }

        /// <summary>The cells at most so many steps from one, once each, across joins too.</summary>
        public int[] Range(int cell, int radius) => List<int>(cells => Range(cell, radius, cells));

        /// <summary>Writes a range, and returns how many cells it has, even if fewer fit.</summary>
        public int Range(int cell, int radius, Span<int> cells)
        {
            using var grid = Read();
            nuint count;
            fixed (int* output = cells)
                return (int)Answer(qd_regular_range(
                    grid, (uint)cell, Natural(radius, nameof(radius)), (uint*)output, (nuint)cells.Length,
                    &count), count);
        }

        /// <summary>The coordinates of the copy of a cell that is nearest another, maybe beyond a join.</summary>
        public IVec2 NearestCopy(int cell, int other)
        {
            NearestCopies(One(ref cell), other, Into(out IVec2 copy));
            return copy;
        }

        /// <summary>Writes the <see cref="NearestCopy"/> of each of <paramref name="cells"/>.</summary>
        public void NearestCopies(ReadOnlySpan<int> cells, int other, Span<IVec2> coordinates)
        {
            nuint count = Room(coordinates.Length, cells.Length, nameof(coordinates));
            using var grid = Read();
            fixed (void* input = cells, output = coordinates)
                Ensure(qd_regular_nearest_copies(grid, (uint*)input, count, (uint)other, (int*)output));
        }

        /// <summary>The center of the cell at some coordinates, which may lie outside the grid.</summary>
        public Vec3 Position(IVec2 coordinates)
        {
            Positions(One(ref coordinates), Into(out Vec3 center));
            return center;
        }

        /// <summary>Writes the <see cref="Position"/> of each of <paramref name="coordinates"/>.</summary>
        public void Positions(ReadOnlySpan<IVec2> coordinates, Span<Vec3> centers)
        {
            nuint count = Room(centers.Length, coordinates.Length, nameof(centers));
            using var grid = Read();
            fixed (void* input = coordinates, output = centers)
                Ensure(qd_regular_positions(grid, (uint)Axes, (int*)input, count, (float*)output));
        }

        /// <summary>Writes the corners of the cell at some coordinates, counter-clockwise.</summary>
        public void Corners(IVec2 coordinates, Span<Vec3> corners) => Corners(One(ref coordinates), corners);

        /// <summary>Writes <see cref="CornersPerCell"/> corners for each of <paramref name="coordinates"/>.</summary>
        public void Corners(ReadOnlySpan<IVec2> coordinates, Span<Vec3> corners)
        {
            using var grid = Read();
            long needed = coordinates.Length * (long)qd_regular_corners_per_cell(grid);
            nuint room = Room(corners.Length, needed, nameof(corners));
            fixed (void* input = coordinates, output = corners)
                Ensure(qd_regular_corners(
                    grid, (uint)Axes, (int*)input, (nuint)coordinates.Length, (float*)output, room, &room));
        }
    }
}
