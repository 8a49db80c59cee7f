using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Walls are your own array, with an item for each cell.</summary>
    public static class Walls
    {
        /// <summary>Makes a random cell a wall, <paramref name="draws"/> times; a cell may be drawn twice.</summary>
        public static unsafe void Draw(Span<bool> walls, int draws, ulong seed)
        {
            fixed (bool* output = walls)
                QuadrilleException.Ensure(qd_walls_draw(
                    (byte*)output, (nuint)walls.Length, Natural(draws, nameof(draws)), seed));
        }
    }
}
