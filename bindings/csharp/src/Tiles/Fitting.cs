using System;
using System.Runtime.InteropServices;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>One tile in one quad.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Fitting
    {
        /// <summary>Puts a tile in a cell.</summary>
        public Fitting(
            CellId cell, int tile, int rotation = 0, bool mirrored = false, float bottom = 0, float top = 1) =>
            (Cell, Tile, Rotation, this.mirrored, Bottom, Top) = (cell, tile, rotation, Flag(mirrored), bottom, top);

        /// <summary>The cell.</summary>
        public CellId Cell { get; }

        /// <summary>Which of the tiles.</summary>
        public int Tile { get; }

        /// <summary>From 0 to 3, as <see cref="Quadrille.Tile.Rotation"/>.</summary>
        public int Rotation { get; }

        private readonly uint mirrored;

        /// <summary>As <see cref="Quadrille.Tile.Mirrored"/>.</summary>
        public bool Mirrored => mirrored != 0;

        /// <summary>The height above the cell that the tile's height 0 goes to.</summary>
        public float Bottom { get; }

        /// <summary>The height that its height 1 goes to.</summary>
        public float Top { get; }
    }

    public sealed partial class Mesh
    {
        /// <summary>As <see cref="Grid.FitTiles"/>, with cells named by <see cref="IdOfCell"/>.</summary>
        public Mesh FitTiles(ReadOnlySpan<Mesh> tiles, ReadOnlySpan<Fitting> fittings)
        {
            using var mesh = Read();
            return AsGrid().FitTiles(tiles, fittings);
        }
    }

    public unsafe partial class Grid
    {
        /// <summary>
        /// Stretches tiles over quads, and joins them into one mesh with normals. Each tile is modeled over the unit
        /// square of the core's axes, with its corners 0 to 3 at (0, 0), (1, 0), (1, 1) and (0, 1).
        /// </summary>
        public Mesh FitTiles(ReadOnlySpan<Mesh> tiles, ReadOnlySpan<Fitting> fittings, Chunk origin = default)
        {
            using var grid = Read();
            using var held = new HeldMeshes(tiles, nameof(tiles));
            qd_mesh* made;
            fixed (void* meshes = held.Pointers, input = fittings)
                return Made(qd_grid_fit_tiles(
                    grid, (qd_mesh**)meshes, (nuint)tiles.Length, (qd_fitting*)input, (nuint)fittings.Length,
                    origin.Q, origin.R, &made), made);
        }
    }

    /// <summary>The native pointers of several meshes, which stay valid until this is disposed.</summary>
    internal sealed class HeldMeshes : IDisposable
    {
        private readonly Mesh[] meshes;
        private int held;

        public HeldMeshes(ReadOnlySpan<Mesh> given, string name)
        {
            (meshes, Pointers) = (given.ToArray(), new IntPtr[given.Length]);
            try
            {
                for (; held < meshes.Length; held++)
                    Pointers[held] = NotNull(meshes[held], name).Handle.Enter(write: false);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public IntPtr[] Pointers { get; }

        public void Dispose()
        {
            while (held > 0) meshes[--held].Handle.Leave(write: false);
        }
    }
}
