using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Between native arrays and managed ones.</summary>
    internal static unsafe class Arrays
    {
        /// <summary>Copies an array, which may be null, and frees it.</summary>
        public static int[] Take(qd_indices* indices)
        {
            try
            {
                return new ReadOnlySpan<int>(qd_indices_data(indices),
                    checked((int)qd_indices_count(indices))).ToArray();
            }
            finally
            {
                qd_indices_free(indices);
            }
        }

        public static (int[], int[]) Take(qd_indices* first, qd_indices* second)
        {
            int[] firstCopy, secondCopy;
            try
            {
                firstCopy = Take(first);
            }
            finally
            {
                secondCopy = Take(second);
            }
            return (firstCopy, secondCopy);
        }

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

        public static T[] List<T>(Lister<T> list)
        {
            T[] items = Array.Empty<T>();
            for (int count; (count = list(items)) != items.Length;) items = new T[count];
            return items;
        }
    }
}
