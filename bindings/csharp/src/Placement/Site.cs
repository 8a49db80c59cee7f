using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Whether a tower may be built on a cell of a <see cref="PathMap"/>, where each tower's cell is a wall.
    /// </summary>
    public enum Site : byte
    {
        /// <summary>The cell is free, and every spawn that has a route would keep one.</summary>
        Free = (byte)QD_SITE_FREE,
        /// <summary>The cell is a wall already.</summary>
        Occupied = (byte)QD_SITE_OCCUPIED,
        /// <summary>The cell is free, but a tower on it would leave a spawn with no route to a goal.</summary>
        CutsRoute = (byte)QD_SITE_CUTS_ROUTE,
    }

    public sealed unsafe partial class Searcher
    {
        /// <summary>
        /// Whether <paramref name="cell"/> is free, and whether building there would cut the route from a spawn to the
        /// goals.
        /// </summary>
        public Site Site(PathMap map, ReadOnlySpan<int> spawns, ReadOnlySpan<int> goals, int cell)
        {
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            uint site;
            fixed (int* from = spawns, to = goals)
                Ensure(qd_searcher_site(
                    searcher, source, (uint*)from, (nuint)spawns.Length, (uint*)to, (nuint)goals.Length, (uint)cell,
                    &site));
            return (Site)site;
        }
    }

    public sealed unsafe partial class PathMap
    {
        /// <summary>Writes the answer of <see cref="Searcher.Site"/> for every cell, in linear time.</summary>
        public void Sites(ReadOnlySpan<int> spawns, ReadOnlySpan<int> goals, Span<Site> sites)
        {
            nuint count = Room(sites.Length, CellCount, nameof(sites));
            using var map = Read();
            fixed (void* from = spawns, to = goals, output = sites)
                Ensure(qd_path_map_sites(
                    map, (uint*)from, (nuint)spawns.Length, (uint*)to, (nuint)goals.Length, (byte*)output, count));
        }
    }
}
