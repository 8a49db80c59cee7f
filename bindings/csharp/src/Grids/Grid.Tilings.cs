#nullable enable
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>A tiling that repeats.</summary>
    public enum Pattern
    {
        /// <summary>Pentagons with four long edges and a short one.</summary>
        Cairo = (int)QD_PATTERN_CAIRO,
        /// <summary>Hexagons, with a triangle on each of their sides.</summary>
        Trihex = (int)QD_PATTERN_TRIHEX,
        /// <summary>Rhombi, three to a hexagon, like a stack of cubes.</summary>
        Rhombille = (int)QD_PATTERN_RHOMBILLE,
        /// <summary>Squares and triangles, with two of the one and three of the other at each vertex.</summary>
        SnubSquare = (int)QD_PATTERN_SNUB_SQUARE,
    }

    // Tilings that repeat.
    public unsafe partial class Grid
    {
        /// <summary>A pattern without end, with edges of this length. Cairo's short ones are 0.73 of it.</summary>
        public static Grid Endless(Pattern pattern, float edge = 1)
        {
            var grid = new Grid(null, null);
            qd_grid* made;
            grid.Own(qd_pattern_new((uint)pattern, edge, &made), made);
            return grid;
        }

        /// <summary>
        /// The endless tiling in which the cells of <paramref name="unit"/> repeat along two vectors, in its axes. The
        /// copies must cover the plane once and meet corner to corner.
        /// </summary>
        public static Grid Repeating(Mesh unit, DVec3 first, DVec3 second)
        {
            using var mesh = NotNull(unit, nameof(unit)).Read();
            var grid = new Grid(unit, null);
            qd_grid* made;
            grid.Own(qd_mesh_repeating(mesh, (uint)unit.Axes, &first.X, &second.X, &made), made);
            return grid;
        }
    }
}
