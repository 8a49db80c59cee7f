using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    public sealed unsafe partial class InfiniteMap
    {
        /// <summary>
        /// The cells that touch a circle, as a finite map with their walls, costs, edges, links, slopes, heights and
        /// sea. Whatever takes a <see cref="PathMap"/> thus works on any grid. It is a copy, which later edits miss.
        /// <paramref name="center"/> counts from the chunk <paramref name="origin"/>, and the map's own points from
        /// under the center: see <see cref="PathMap.ToGrid(DVec3)"/> and <see cref="PathMap.ToMesh"/>.
        /// </summary>
        public PathMap Around(DVec3 center, double range, Chunk origin = default)
        {
            using var map = Read();
            qd_path_map* made;
            Ensure(qd_infinite_map_around(map, (uint)Axes, origin.Q, origin.R, &center.X, range, &made));
            return new PathMap(made, this);
        }
    }

    // For a map that InfiniteMap.Around made: between its cells and points and those of the grid.
    public sealed unsafe partial class PathMap
    {
        internal PathMap(qd_path_map* made, InfiniteMap whole) : base(Free, whole) => Own(made);

        /// <summary>The shapes of the cells, which have the same indices there, and their ids in the grid.</summary>
        public Mesh ToMesh()
        {
            using var map = Read();
            qd_mesh* made;
            return Made(qd_path_map_mesh(map, &made), made);
        }

        /// <summary>Where a point of the map lies in the grid that it is a part of.</summary>
        public DVec3 ToGrid(DVec3 point)
        {
            Convert(&point, 1, toGrid: true);
            return point;
        }

        /// <summary>The same for many points, in place.</summary>
        public void ToGrid(Span<DVec3> points)
        {
            fixed (DVec3* first = points) Convert(first, points.Length, toGrid: true);
        }

        /// <summary>Where an absolute point of that grid lies in the map.</summary>
        public DVec3 ToMap(DVec3 point)
        {
            Convert(&point, 1, toGrid: false);
            return point;
        }

        /// <summary>The same for many points, in place.</summary>
        public void ToMap(Span<DVec3> points)
        {
            fixed (DVec3* first = points) Convert(first, points.Length, toGrid: false);
        }

        private void Convert(DVec3* points, int count, bool toGrid)
        {
            using var map = Read();
            Ensure(qd_path_map_convert(map, (uint)Axes, Flag(toGrid), (double*)points, (nuint)count));
        }
    }
}
