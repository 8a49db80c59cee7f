#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Checking spots, and snapping to a legal one.
    public sealed unsafe partial class Placement
    {
        /// <summary>
        /// Whether a tower may stand at a spot. <paramref name="moving"/> is the tower being moved, which does not
        /// block itself. A <paramref name="size"/> of 0 is that tower's size, or else the usual one.
        /// </summary>
        public Verdict Check(DVec3 spot, double size = 0, Tower moving = default)
        {
            Check(One(ref spot), Into(out Verdict verdict), size, moving);
            return verdict;
        }

        /// <summary>Writes a verdict for each of <paramref name="spots"/>.</summary>
        public void Check(ReadOnlySpan<DVec3> spots, Span<Verdict> verdicts, double size = 0, Tower moving = default)
        {
            nuint count = Room(verdicts.Length, spots.Length, nameof(verdicts));
            using var placement = Read();
            fixed (void* input = spots, output = verdicts)
                Ensure(qd_placement_check(
                    placement, size, moving.Bits, (uint)Axes, (double*)input, count, (qd_verdict*)output));
        }

        /// <summary>
        /// Writes a verdict for the center of each cell of a mesh, which lies at <paramref name="origin"/>, or else
        /// where its grid has it.
        /// </summary>
        public void CheckCells(
            Mesh mesh, Span<Verdict> verdicts, DVec3? origin = null, double size = 0, Tower moving = default)
        {
            nuint count = Room(verdicts.Length, NotNull(mesh, nameof(mesh)).CellCount, nameof(verdicts));
            using var placement = Read();
            using var ground = mesh.Read();
            DVec3 place = origin.GetValueOrDefault();
            fixed (Verdict* output = verdicts)
                Ensure(qd_placement_check_cells(
                    placement, size, moving.Bits, ground, (uint)Axes, origin == null ? null : &place.X, count,
                    (qd_verdict*)output));
        }

        /// <summary>
        /// The nearest legal spot to <paramref name="cursor"/>, at its height, or null if there is none within
        /// <paramref name="maxDistance"/>. With no <paramref name="clearance"/> the spot is only just legal, so give a
        /// little if it will be rounded to <c>float</c>.
        /// </summary>
        public DVec3? Snap(DVec3 cursor, double clearance, double maxDistance, double size = 0, Tower moving = default)
        {
            using var placement = Read();
            DVec3 spot;
            uint found;
            Ensure(qd_placement_snap(
                placement, size, moving.Bits, (uint)Axes, &cursor.X, clearance, maxDistance, (double*)&spot, &found));
            return found != 0 ? spot : null;
        }
    }
}
