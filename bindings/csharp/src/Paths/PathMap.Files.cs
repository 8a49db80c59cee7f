using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>One query of a Moving AI <c>.scen</c> file.</summary>
    public readonly struct Scenario
    {
        /// <summary>The start cell.</summary>
        public int Start { get; }

        /// <summary>The goal cell.</summary>
        public int Goal { get; }

        /// <summary>
        /// The published cost of the cheapest path, with 8 neighbors and <see cref="Step.Distance"/>.
        /// </summary>
        public double Cost { get; }
    }

    public sealed unsafe partial class PathMap
    {
        /// <summary>
        /// Reads a map of squares from the bytes of a Moving AI <c>.map</c> file. <paramref name="neighbors"/> is 4 or
        /// 8.
        /// </summary>
        public static PathMap Read(ReadOnlySpan<byte> bytes, int neighbors = 8, Step step = Step.Distance)
        {
            qd_path_map* made;
            fixed (byte* input = bytes)
                QuadrilleException.Ensure(qd_path_map_read(
                    input, (nuint)bytes.Length, Natural(neighbors, nameof(neighbors)), (uint)step, &made));
            return new PathMap(made);
        }

        /// <summary>Reads the queries for this map from the bytes of a <c>.scen</c> file.</summary>
        public Scenario[] ReadScenarios(ReadOnlyMemory<byte> bytes) => Arrays.List<Scenario>(scenarios =>
        {
            using var map = Read();
            nuint count;
            fixed (void* input = bytes.Span, output = scenarios)
                return (int)Answer(qd_path_map_read_scenarios(
                    map, (byte*)input, (nuint)bytes.Length, (qd_scenario*)output, (nuint)scenarios.Length, &count),
                    count);
        });
    }
}
