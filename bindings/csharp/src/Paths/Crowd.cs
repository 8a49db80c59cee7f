using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A flow field that has a direction at every point, and moves any number of units along it, in straight lines that
    /// turn at corners. Each call first catches up with its map, and takes points in that map's axes.
    /// </summary>
    public sealed unsafe class Crowd : NativeObject
    {
        private static readonly Action<IntPtr> Free = crowd => qd_crowd_free((qd_crowd*)crowd);

        /// <summary>
        /// The field that leads to the center of the nearest of <paramref name="goals"/>. Units pass the corners of
        /// walls about <paramref name="margin"/> away, which closes no gap.
        /// </summary>
        public Crowd(PathMap map, ReadOnlySpan<int> goals, float margin = 0) : base(Free)
        {
            using var source = NotNull(map, nameof(map)).Read();
            qd_crowd* made;
            fixed (int* input = goals)
                Own(qd_crowd_new(source, (uint*)input, (nuint)goals.Length, margin, &made), made);
        }

        /// <summary>Makes the field anew for other goals, in the same buffers.</summary>
        public void SetGoals(PathMap map, ReadOnlySpan<int> goals)
        {
            using var crowd = Write();
            using var source = NotNull(map, nameof(map)).Read();
            fixed (int* input = goals) Ensure(qd_crowd_set_goals(crowd, source, (uint*)input, (nuint)goals.Length));
        }

        /// <summary>
        /// The unit vector along the ground in which to walk from a point. It is zero where there is no way, at the
        /// center of a goal, and where a link starts.
        /// </summary>
        public Vec3 Direction(PathMap map, Vec3 point)
        {
            Directions(map, Arrays.One(ref point), Arrays.Into(out Vec3 direction));
            return direction;
        }

        /// <summary>The <see cref="Direction"/> at each point.</summary>
        public void Directions(PathMap map, ReadOnlySpan<Vec3> points, Span<Vec3> directions)
        {
            nuint count = Room(directions.Length, points.Length, nameof(directions));
            using var crowd = Write();
            using var source = NotNull(map, nameof(map)).Read();
            fixed (Vec3* input = points, output = directions)
                Ensure(qd_crowd_directions(crowd, source, (uint)map.Axes, (float*)input, count, (float*)output));
        }

        /// <summary>
        /// Walks each unit for some time, however long, and leaves it on the ground. None enters a wall or takes a
        /// barred step.
        /// </summary>
        public void Advance(PathMap map, Span<Unit> units, float seconds)
        {
            using var crowd = Write();
            using var source = NotNull(map, nameof(map)).Read();
            fixed (Unit* moved = units)
                Ensure(qd_crowd_advance(crowd, source, (uint)map.Axes, (qd_unit*)moved, (nuint)units.Length, seconds));
        }

        /// <summary>
        /// Moves each unit by its offset, as a blow or a neighbor pushes it. It slides along walls and barred steps.
        /// </summary>
        public void Push(PathMap map, Span<Unit> units, ReadOnlySpan<Vec3> offsets)
        {
            nuint count = Same(offsets.Length, units.Length, nameof(offsets));
            using var crowd = Write();
            using var source = NotNull(map, nameof(map)).Read();
            fixed (void* moved = units, input = offsets)
                Ensure(qd_crowd_push(crowd, source, (uint)map.Axes, (qd_unit*)moved, count, (float*)input));
        }

        private Use<qd_crowd> Write() => new(Handle, write: true);
    }
}
