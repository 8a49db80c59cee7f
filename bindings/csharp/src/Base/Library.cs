using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Settings of the whole library.</summary>
    public static class Library
    {
        /// <summary>Stands for "no cell", "no vertex" or "no corner".</summary>
        public const int None = unchecked((int)QD_NONE);

        /// <summary>
        /// The axes of objects that are made from nothing else from now on: <see cref="Axes.Unity"/> in Unity, and
        /// otherwise <see cref="Axes.Core"/>. A game sets it once.
        /// </summary>
        public static Axes DefaultAxes { get; set; }
#if UNITY_5_3_OR_NEWER
            = Axes.Unity;
#endif

        /// <summary>The version of the native library's ABI.</summary>
        public static int AbiVersion => (int)qd_abi_version();

        /// <summary>
        /// Sets the number of threads, at most 256. 0, the default, is all cores. 1 is the caller's only, and joins the
        /// workers. No answer depends on the count.
        /// </summary>
        public static void SetThreads(int count)
        {
            QuadrilleException.Ensure(qd_set_threads(Natural(count, nameof(count))));
            Threads = (uint)count;
        }

        internal static uint Threads { get; private set; }
    }

    internal static partial class Native
    {
        // It runs before the first native call, whichever that is.
        static Native()
        {
            uint found = qd_abi_version();
            if (found != QD_ABI_VERSION)
            {
                throw new DllNotFoundException(
                    $"the native quadrille library has ABI version {found}, but this C# code needs {QD_ABI_VERSION}; "
                    + "take both from one package, and restart the editor if one is open");
            }
        }
    }
}
