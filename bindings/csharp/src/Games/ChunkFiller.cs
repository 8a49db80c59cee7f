#nullable enable
using System;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Writes the values of a chunk, in the order of its mesh. It is asked again once the cache has dropped the chunk or
    /// its ground was edited, gives the same for the same ground, may be called from several threads at once, and may
    /// not use the world or the map that calls it.
    /// </summary>
    /// <param name="chunk">The chunk.</param>
    /// <param name="mesh">Its mesh, in the present axes of the world or the map. It is disposed after the call.</param>
    /// <param name="heights">The ground's at each vertex; empty without a terrain.</param>
    /// <param name="values">The values to write.</param>
    public delegate void ChunkFiller<T>(Chunk chunk, Mesh mesh, ReadOnlySpan<float> heights, Span<T> values);

    /// <summary>How native code calls a <see cref="ChunkFiller{T}"/>. IL2CPP needs its entry not to be generic.</summary>
    internal static unsafe class Filling
    {
        public static readonly qd_game_world_add_layer_fill_delegate LayerEntry = FillLayer;
        public static readonly qd_infinite_map_set_base_fill_delegate CostEntry = FillCosts;

        private delegate void Untyped(Chunk chunk, Mesh mesh, float* heights, void* values, int count);

        public static Delegate Of<T>(ChunkFiller<T> fill, SpatialObject owner) where T : unmanaged =>
            new Untyped((chunk, mesh, heights, values, count) =>
            {
                mesh.Axes = owner.Axes;
                fill(chunk, mesh, new(heights, heights == null ? 0 : mesh.VertexCount), new(values, count));
            });

        [AOT.MonoPInvokeCallback(typeof(qd_infinite_map_set_base_fill_delegate))]
        private static int FillCosts(
            void* user, int q, int r, qd_mesh* mesh, float* heights, void* values, nuint count) =>
            FillLayer(user, q, r, mesh, heights, values, count);

        [AOT.MonoPInvokeCallback(typeof(qd_game_world_add_layer_fill_delegate))]
        private static int FillLayer(void* user, int q, int r, qd_mesh* lent, float* heights, void* values, nuint count)
        {
            Callback callback = Callback.Of(user);
            try
            {
                qd_mesh* made;
                QuadrilleException.Ensure(qd_mesh_copy(lent, &made));
                using var mesh = new Mesh(made, null);
                ((Untyped)callback.Target)(new Chunk(q, r), mesh, heights, values, (int)count);
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }
    }
}
