using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;

namespace Quadrille
{
    /// <summary>
    /// Lets any call that takes a span read or write a <c>NativeArray</c> in place. Unity's own <c>AsSpan</c> is
    /// missing from 2021.3. A view lasts until its array is disposed or given to a job.
    /// </summary>
    public static unsafe class NativeArrays
    {
        /// <summary>The items, to write. Unity checks that no job is using them.</summary>
        public static Span<T> View<T>(this NativeArray<T> items) where T : unmanaged =>
            items.Length == 0 ? default : new Span<T>(items.GetUnsafePtr(), items.Length);

        /// <summary>The items, to read. Unity checks that no job is writing them.</summary>
        public static ReadOnlySpan<T> ReadOnlyView<T>(this NativeArray<T> items) where T : unmanaged =>
            items.Length == 0 ? default : new ReadOnlySpan<T>(items.GetUnsafeReadOnlyPtr(), items.Length);
    }

    public partial struct Vec2
    {
        /// <summary>Views a native array of <c>Vector2</c> or <c>float2</c> as these, without a copy.</summary>
        public static Span<Vec2> View<T>(NativeArray<T> items) where T : unmanaged => View(items.View());
    }

    public partial struct Vec3
    {
        /// <summary>Views a native array of <c>Vector3</c> or <c>float3</c> as these, without a copy.</summary>
        public static Span<Vec3> View<T>(NativeArray<T> items) where T : unmanaged => View(items.View());
    }

    public partial struct Rgba
    {
        /// <summary>Views a native array of <c>Color32</c> as these, without a copy.</summary>
        public static Span<Rgba> View<T>(NativeArray<T> items) where T : unmanaged => View(items.View());
    }
}
