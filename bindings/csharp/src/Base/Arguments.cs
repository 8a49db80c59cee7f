#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Quadrille
{
    /// <summary>
    /// The checks that the native library cannot make, as it sees only pointers and unsigned numbers.
    /// </summary>
    internal static class Arguments
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static uint Natural(int value, string name) => value >= 0 ? (uint)value : throw Negative(value, name);

        /// <summary>The number of items to write, if a span of <paramref name="length"/> has room for them.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static nuint Room(int length, long needed, string name) =>
            length >= needed ? (nuint)needed : throw WrongLength(length, needed, name);

        /// <summary>The number of items to read, if a span of <paramref name="length"/> has exactly those.</summary>
        public static nuint Same(int length, long needed, string name) =>
            length == needed ? (nuint)needed : throw WrongLength(length, needed, name);

        public static int Index(int value, nuint count, string name) =>
            (uint)value < count ? value : throw OutOfRange(value, count, name);

        public static uint Flag(bool value) => value ? 1u : 0u;

        /// <summary>A path or a name as UTF-8 that ends with a zero byte.</summary>
        public static byte[] Utf8(string text, string name) =>
            NotNull(text, name).Contains('\0')
                ? throw new ArgumentException($"{name} holds a zero character, which would end it; remove it", name)
                : Encoding.UTF8.GetBytes(text + "\0");

        private static ArgumentOutOfRangeException Negative(int value, string name) =>
            new(name, FormattableString.Invariant($"{name} is {value}; it must be 0 or more"));

        private static ArgumentOutOfRangeException OutOfRange(int value, ulong count, string name) =>
            new(name, FormattableString.Invariant($"{name} is {value}; it must be 0 or more, and below {count}"));

        private static ArgumentException WrongLength(int length, long needed, string name) =>
            new($"{name} has {length} items, but this call needs {needed}; pass a span of that length", name);
    }
}
