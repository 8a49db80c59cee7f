using System;
using System.Collections.Generic;
using System.Linq;

namespace Quadrille.Tests
{
    internal static class Assert
    {
        public static void True(bool fact, string what = "a fact",
            [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
        {
            if (!fact) throw new InvalidOperationException($"line {line}: expected {what}");
        }

        public static void Equal<T>(T expected, T found) =>
            True(EqualityComparer<T>.Default.Equals(expected, found), $"{expected}, found {found}");

        public static void Prints(string expected, object found) =>
            Equal(expected, FormattableString.Invariant($"{found}"));

        public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found) => True(
            expected.SequenceEqual(found),
            $"[{string.Join(", ", expected.Take(20))}], found [{string.Join(", ", found.Take(20))}]");

        public static void Near(double expected, double found, double tolerance = 1e-5) =>
            True(Math.Abs(expected - found) <= tolerance, $"{expected}, found {found}");

        public static void Near(DVec3 expected, DVec3 found, double tolerance = 1e-5) =>
            True(Support.Distance(expected, found) <= tolerance, $"{expected}, found {found}");

        public static T Throws<T>(Action action, string words = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (Exception thrown) when (thrown.GetType() == typeof(T))
            {
                True(thrown.Message.Contains(words, StringComparison.Ordinal), $"'{words}' in '{thrown.Message}'");
                return (T)thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static QuadrilleException Refused(ErrorKind kind, string words, Action action)
        {
            QuadrilleException thrown = Throws<QuadrilleException>(action, words);
            Equal(kind, thrown.Kind);
            return thrown;
        }
    }
}
