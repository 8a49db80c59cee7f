#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A value for each <see cref="CellId"/>, <see cref="VertexId"/> or <see cref="Edge"/> of a
    /// <see cref="GameWorld"/>. Only edits take lasting memory. Disposing it leaves the values in the world.
    /// </summary>
    /// <remarks>
    /// A chunk's array follows its mesh: a value for each cell, for each vertex, or for each corner, which is where an
    /// edge starts. What two chunks or two cells share has one value.
    /// </remarks>
    public sealed unsafe class Layer<TPlace, T> : NativeObject where TPlace : unmanaged where T : unmanaged
    {
        private static readonly Action<IntPtr> Free = layer => qd_layer_free((qd_layer*)layer);

        /// <summary>
        /// Adds a layer to a world. If a save that was loaded has one of this name, its edits come back.
        /// </summary>
        /// <param name="world">The world.</param>
        /// <param name="name">The name that it is saved under.</param>
        /// <param name="value">The value everywhere, before any edit.</param>
        /// <param name="fill">Changes that for each chunk.</param>
        public Layer(GameWorld world, string name, T value = default, ChunkFiller<T>? fill = null) : base(Free)
        {
            uint kind = typeof(TPlace) == typeof(CellId) ? QD_LAYER_CELLS
                : typeof(TPlace) == typeof(VertexId) ? QD_LAYER_VERTICES
                : typeof(TPlace) == typeof(Edge) ? QD_LAYER_EDGES
                : throw new NotSupportedException("a layer's places are CellId, VertexId or Edge");
            using var whole = NotNull(world, nameof(world)).Write();
            Handle.Whole = world.Handle.Whole;
            void* token = fill == null ? null : Handle.Add(Filling.Of(fill, world)).Token;
            qd_layer* made;
            fixed (byte* text = Utf8(name, nameof(name)))
                Own(qd_game_world_add_layer(
                    whole, text, kind, (uint)sizeof(T), (byte*)&value, fill == null ? null : Filling.LayerEntry, null,
                    token, &made), made);
        }

        /// <summary>The value at a place.</summary>
        public T Get(TPlace place)
        {
            Get(One(ref place), Into(out T value));
            return value;
        }

        /// <summary>Writes the value at each of <paramref name="places"/>.</summary>
        public void Get(ReadOnlySpan<TPlace> places, Span<T> values)
        {
            Room(values.Length, places.Length, nameof(values));
            fixed (TPlace* ids = places) Get(Places(ids, places.Length), values);
        }

        /// <summary>Writes the array of a chunk, and tells how long it is, even if less fits.</summary>
        public int GetChunk(Chunk chunk, Span<T> values) => Get(new qd_places { chunk = (qd_chunk*)&chunk }, values);

        /// <summary>Sets the value at a place. One that equals a constant base takes no memory.</summary>
        public void Set(TPlace place, T value) => Set(One(ref place), One(ref value));

        /// <summary>Gives each of <paramref name="places"/> the matching one of <paramref name="values"/>.</summary>
        public void Set(ReadOnlySpan<TPlace> places, ReadOnlySpan<T> values)
        {
            Same(values.Length, places.Length, nameof(values));
            fixed (TPlace* ids = places) Set(Places(ids, places.Length), values);
        }

        /// <summary>Sets the array of a chunk. It is enough to change one of an edge's two items.</summary>
        public void SetChunk(Chunk chunk, ReadOnlySpan<T> values)
        {
            if (values.IsEmpty) throw new ArgumentException("values is empty; give one for each place", nameof(values));
            Set(new qd_places { chunk = (qd_chunk*)&chunk }, values);
        }

        /// <summary>Brings back the base at some places.</summary>
        public void Reset(ReadOnlySpan<TPlace> places)
        {
            fixed (TPlace* ids = places) Set(Places(ids, places.Length), default);
        }

        // Only the array of the layer's kind is read.
        private static qd_places Places(TPlace* ids, int count) =>
            new() { cells = (qd_cell*)ids, vertices = (qd_vertex*)ids, edges = (qd_edge*)ids, count = (nuint)count };

        private int Get(qd_places places, Span<T> values)
        {
            using var layer = new Use<qd_layer>(Handle, write: false);
            nuint size = (nuint)sizeof(T), bytes;
            fixed (T* output = values)
                Ensure(qd_layer_get(layer, &places, (byte*)output, (nuint)values.Length * size, &bytes));
            return (int)(bytes / size);
        }

        private void Set(qd_places places, ReadOnlySpan<T> values)
        {
            using var layer = new Use<qd_layer>(Handle, write: true);
            fixed (T* input = values)
                Ensure(qd_layer_set(layer, &places, (byte*)input, (nuint)values.Length * (nuint)sizeof(T)));
        }
    }
}
