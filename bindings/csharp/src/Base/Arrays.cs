#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Between native arrays and managed ones.</summary>
    internal static unsafe class Arrays
    {
        /// <summary>One item as the input of a call that takes spans.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ReadOnlySpan<T> One<T>(ref T item) => MemoryMarshal.CreateReadOnlySpan(ref item, 1);

        /// <summary>One item as the output of such a call.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Span<T> Into<T>(out T item) where T : unmanaged
        {
            item = default;
            return MemoryMarshal.CreateSpan(ref item, 1);
        }

        /// <summary>Copies a file, and frees it.</summary>
        public static byte[] Take(qd_bytes* bytes)
        {
            try
            {
                return new ReadOnlySpan<byte>(qd_bytes_data(bytes), checked((int)qd_bytes_count(bytes))).ToArray();
            }
            finally
            {
                qd_bytes_free(bytes);
            }
        }

        /// <summary>
        /// Copies a borrowed answer to a buffer that only grows. So a span that is kept too long shows a later answer,
        /// but never freed memory.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ReadOnlySpan<T> Keep<T>(ref T[] buffer, void* items, nuint count) where T : unmanaged
        {
            var answer = new ReadOnlySpan<T>(items, checked((int)count));
            Grow(ref buffer, answer.Length);
            answer.CopyTo(buffer);
            return new ReadOnlySpan<T>(buffer, 0, answer.Length);
        }

        /// <summary>Makes a buffer at least this long. Its items may be lost.</summary>
        public static void Grow<T>(ref T[] buffer, int length)
        {
            if (buffer.Length < length) buffer = new T[Math.Max(length, 2 * buffer.Length)];
        }

        public static Span<TTo> View<TFrom, TTo>(Span<TFrom> items) where TFrom : unmanaged where TTo : unmanaged =>
            sizeof(TFrom) == sizeof(TTo)
                ? MemoryMarshal.Cast<TFrom, TTo>(items)
                : throw new ArgumentException(
                    $"a {typeof(TFrom).Name} has {sizeof(TFrom)} bytes and a {typeof(TTo).Name} has {sizeof(TTo)}; "
                    + "convert the items one by one", nameof(items));

        /// <summary>Fills as much of a span as it can, and tells how many items there are.</summary>
        public delegate int Lister<T>(Span<T> items);

        /// <summary>The whole list. It is asked for twice if it is longer than <paramref name="guess"/>.</summary>
        public static T[] List<T>(Lister<T> list, int guess = 0)
        {
            var items = new T[guess];
            for (int count; (count = list(items)) != items.Length; items = new T[count])
                if (count < items.Length) return items.AsSpan(0, count).ToArray();
            return items;
        }
    }

    /// <summary>This thread's buffer for items that a call converts, so that it makes no garbage.</summary>
    internal static class Scratch<T>
    {
        [ThreadStatic]
        private static T[]? buffer;

        /// <summary>The buffer, with at least this length. It lasts until it is asked for again.</summary>
        public static T[] Of(int length)
        {
            buffer ??= Array.Empty<T>();
            Arrays.Grow(ref buffer, length);
            return buffer;
        }
    }
}
