#nullable enable
using System;
using System.Globalization;

namespace Quadrille
{
    /// <summary>
    /// Carries what a callback throws past native code, to the call that it fails. That call may be on another thread,
    /// so each exception gets a status of its own, which the library repeats at the end of its message.
    /// </summary>
    internal static class Thrown
    {
        private const string Lead = " with status ";

        // No call asks for some, as when a loader's worker fails, so only the latest are kept.
        private static readonly (int Status, Exception? Exception)[] Latest = new (int, Exception?)[256];
        private static int lastStatus;

        /// <summary>Keeps an exception, and gives the status that its callback must return.</summary>
        public static int Keep(Exception exception)
        {
            lock (Latest)
            {
                lastStatus = lastStatus % int.MaxValue + 1;
                Latest[lastStatus % Latest.Length] = (lastStatus, exception);
                return lastStatus;
            }
        }

        /// <summary>The exception that the library's message is about. Its own message then ends that one.</summary>
        public static Exception? Behind(ref string message)
        {
            int at = message.LastIndexOf(Lead, StringComparison.Ordinal);
            if (at < 0 || !int.TryParse(
                message.AsSpan(at + Lead.Length), NumberStyles.None, CultureInfo.InvariantCulture, out int status))
                return null;
            (int Status, Exception? Exception) kept;
            lock (Latest) kept = Latest[status % Latest.Length];
            if (kept.Status != status || kept.Exception == null) return null;
            message = $"{message[..at]}: {kept.Exception.Message}";
            return kept.Exception;
        }
    }
}
