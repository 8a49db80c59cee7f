using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Quadrille.Tests
{
    /// <summary>
    /// Runs each public method of each class named ...Tests, or those whose names hold the argument. It needs no test
    /// framework, so the same program runs on .NET and on Mono.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            // Nothing may depend on the locale, so all tests run in one with a decimal comma and its own minus sign.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "\u2212");
            CultureInfo.CurrentCulture = culture;

            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.All(part => Name(test).Contains(part, StringComparison.Ordinal)))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    failed++;
                    Console.WriteLine($"FAILED {Name(test)}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static string Name(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";
    }
}
