#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Text;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The kind of a failure.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument, or the content of a file, breaks a rule.</summary>
        Invalid = QD_ERROR_INVALID,
        /// <summary>The request is past a limit.</summary>
        Limit = QD_ERROR_LIMIT,
        /// <summary>The system refused an allocation.</summary>
        OutOfMemory = QD_ERROR_MEMORY,
        /// <summary>A file could not be read or written.</summary>
        Io = QD_ERROR_IO,
        /// <summary>A callback threw the <see cref="Exception.InnerException"/>.</summary>
        Callback = QD_ERROR_CALLBACK,
        /// <summary>A bug in the library was caught.</summary>
        Internal = QD_ERROR_INTERNAL,
    }

    /// <summary>The library refused a call, and no object has changed. The message says why and what to do.</summary>
    public sealed class QuadrilleException : Exception
    {
        private QuadrilleException(ErrorKind kind, string message, Exception? cause) : base(message, cause) =>
            Kind = kind;

        /// <summary>The kind of the failure.</summary>
        public ErrorKind Kind { get; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Ensure(int status)
        {
            if (status != QD_OK) throw Latest(status);
        }

        /// <summary>This thread's latest failure, with what a callback threw if that is the cause.</summary>
        private static unsafe QuadrilleException Latest(int status)
        {
            byte* text = qd_last_error();
            int length = 0;
            while (text[length] != 0) length++;
            string message = Encoding.UTF8.GetString(text, length);
            Exception? cause = status == QD_ERROR_CALLBACK ? Thrown.Behind(ref message) : null;
            return new QuadrilleException((ErrorKind)status, message, cause);
        }
    }
}
