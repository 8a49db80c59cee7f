#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>One stretch of a path that towers keep away from.</summary>
    public readonly struct Segment
    {
        /// <summary>Where it starts, at height 0.</summary>
        public DVec3 Start { get; }

        /// <summary>Where it ends, at height 0.</summary>
        public DVec3 End { get; }

        /// <summary>The radius of its path.</summary>
        public double Radius { get; }

        /// <summary>The number of its path.</summary>
        public int Path { get; }

        /// <summary>Its number within that path.</summary>
        public int Index { get; }
    }

    /// <summary>
    /// Towers, paths and the rules for where a new tower may stand. The height of a point is ignored.
    /// </summary>
    public sealed unsafe partial class Placement : SpatialObject
    {
        private static readonly Action<IntPtr> Free = placement => qd_placement_free((qd_placement*)placement);

        /// <summary>
        /// A placement with no towers and no paths. <paramref name="axes"/> are those of the rules' bounds too; null is
        /// <see cref="Library.DefaultAxes"/>.
        /// </summary>
        public Placement(Rules rules, Axes? axes = null) : base(Free, null)
        {
            Axes = axes ?? Axes;
            qd_placement_options raw = NotNull(rules, nameof(rules)).Raw;
            DVec3* corners = stackalloc DVec3[2];
            (corners[0], corners[1]) = rules.Bounds.GetValueOrDefault();
            qd_placement* made;
            Own(qd_placement_new(
                rules.TowerSize, &raw, (uint)Axes, rules.Bounds.HasValue ? (double*)corners : null, &made), made);
        }

        private Placement(qd_placement* made) : base(Free, null) => Own(made);

        /// <summary>A copy of the rules that this was given, or that its scene said.</summary>
        public Rules Rules()
        {
            using var placement = Read();
            double size;
            qd_placement_options raw;
            DVec3* corners = stackalloc DVec3[2];
            uint bounded;
            Ensure(qd_placement_rules(placement, &size, &raw, (uint)Axes, (double*)corners, &bounded));
            return new Rules(size) { Raw = raw, Bounds = bounded != 0 ? (corners[0], corners[1]) : null };
        }

        /// <summary>
        /// Adds a tower of the usual size or of <paramref name="size"/>, without checking that its spot is legal.
        /// </summary>
        public Tower AddTower(DVec3 center, double? size = null)
        {
            double given = size.GetValueOrDefault();
            AddTowers(One(ref center), Into(out Tower tower), size.HasValue ? One(ref given) : default);
            return tower;
        }

        /// <summary>
        /// Adds towers, all or none, and writes their names. <paramref name="sizes"/> holds a size for each, or is
        /// empty for the usual one.
        /// </summary>
        public void AddTowers(ReadOnlySpan<DVec3> centers, Span<Tower> towers, ReadOnlySpan<double> sizes = default)
        {
            nuint count = Room(towers.Length, centers.Length, nameof(towers));
            if (!sizes.IsEmpty) Same(sizes.Length, centers.Length, nameof(sizes));
            using var placement = Write();
            fixed (void* input = centers, sides = sizes, output = towers)
                Ensure(qd_placement_add_towers(
                    placement, (uint)Axes, (double*)input, (double*)sides, count, (ulong*)output));
        }

        /// <summary>Moves a tower, without checking that the spot is legal.</summary>
        public void MoveTower(Tower tower, DVec3 center)
        {
            using var placement = Write();
            Ensure(qd_placement_move_tower(placement, tower.Bits, (uint)Axes, &center.X));
        }

        /// <summary>Removes a tower. From then on its name is an error.</summary>
        public void RemoveTower(Tower tower)
        {
            using var placement = Write();
            Ensure(qd_placement_remove_tower(placement, tower.Bits));
        }

        /// <summary>A tower's center, at height 0, and its size.</summary>
        public (DVec3 Center, double Size) Tower(Tower tower)
        {
            using var placement = Read();
            DVec3 center;
            double size;
            Ensure(qd_placement_tower(placement, tower.Bits, (uint)Axes, (double*)&center, &size));
            return (center, size);
        }

        /// <summary>Every tower.</summary>
        public Tower[] Towers() => List<Tower>(Towers);

        /// <summary>Writes every tower.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int Towers(Span<Tower> towers)
        {
            using var placement = Read();
            nuint count;
            fixed (Tower* output = towers)
                return (int)Answer(qd_placement_towers(placement, (ulong*)output, (nuint)towers.Length, &count), count);
        }

        /// <summary>Adds a polyline that towers must stay further than <paramref name="radius"/> from.</summary>
        /// <returns>Its number, counted from 0.</returns>
        public int AddPath(ReadOnlySpan<DVec3> points, double radius)
        {
            using var placement = Write();
            uint number;
            fixed (DVec3* input = points)
                return (int)Answer(qd_placement_add_path(
                    placement, (uint)Axes, (double*)input, (nuint)points.Length, radius, &number), number);
        }

        /// <summary>Removes every path.</summary>
        public void ClearPaths()
        {
            using var placement = Write();
            Ensure(qd_placement_clear_paths(placement));
        }

        /// <summary>The segments of all the paths, in order.</summary>
        public Segment[] Segments() => List<Segment>(segments =>
        {
            using var placement = Read();
            nuint count;
            fixed (Segment* output = segments)
                return (int)Answer(qd_placement_segments(
                    placement, (uint)Axes, (qd_placement_segment*)output, (nuint)segments.Length, &count), count);
        });

        private Use<qd_placement> Read() => new(Handle, write: false);

        private Use<qd_placement> Write() => new(Handle, write: true);
    }
}
