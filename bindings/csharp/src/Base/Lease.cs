#nullable enable
using System;

namespace Quadrille
{
    /// <summary>
    /// A native buffer, read in place. Take it with <c>using</c>: until it is disposed, its owner is neither freed nor
    /// changed. Do not keep its span past that.
    /// </summary>
    public readonly unsafe ref struct Lease<T> where T : unmanaged
    {
        private readonly Loan? loan;
        private readonly long number;
        private readonly ReadOnlySpan<T> span;

        // The caller is reading the owner, so the buffer is valid. A null pointer is an empty buffer.
        internal Lease(NativeObject owner, void* items, nuint count)
        {
            span = items == null ? default : new ReadOnlySpan<T>(items, checked((int)count));
            loan = Loan.Of(owner.Handle);
            number = loan.Number;
        }

        /// <summary>The items.</summary>
        /// <exception cref="ObjectDisposedException">The lease has been disposed.</exception>
        public ReadOnlySpan<T> Span => loan?.Number == number ? span : throw new ObjectDisposedException("Lease");

        /// <summary>Ends the lease. Doing so again, or on a copy, does nothing.</summary>
        public void Dispose()
        {
            if (loan != null && loan.Number == number) loan.End();
        }
    }

    /// <summary>Rows of indices in native memory, read in place under the rules of <see cref="Lease{T}"/>.</summary>
    public readonly unsafe ref struct CsrLease
    {
        private readonly Lease<int> offsets;
        private readonly ReadOnlySpan<int> items;

        internal CsrLease(NativeObject owner, uint* offsets, nuint rowCount, uint* items)
        {
            this.items = new ReadOnlySpan<int>(items, checked((int)offsets[rowCount]));
            this.offsets = new Lease<int>(owner, offsets, rowCount + 1);
        }

        /// <summary>The number of rows.</summary>
        public int Count => Offsets.Length - 1;

        /// <summary>Where each row starts in <see cref="Items"/>, and then where the last ends.</summary>
        public ReadOnlySpan<int> Offsets => offsets.Span;

        /// <summary>All rows, one after another.</summary>
        public ReadOnlySpan<int> Items => items.Slice(0, Offsets[Count]);

        /// <summary>One row.</summary>
        public ReadOnlySpan<int> this[int row] => items.Slice(Offsets[row], Offsets[row + 1] - Offsets[row]);

        /// <summary>Ends the lease.</summary>
        public void Dispose() => offsets.Dispose();
    }

    /// <summary>
    /// What all copies of one lease share, so that it ends once. Loans are reused, so a lease makes no garbage.
    /// </summary>
    internal sealed class Loan
    {
        [ThreadStatic]
        private static Loan? spare;

        private Loan? nextSpare;
        private Handle? handle;

        /// <summary>How many leases have ended on this loan.</summary>
        public long Number { get; private set; }

        public static Loan Of(Handle handle)
        {
            Loan loan = spare ?? new Loan();
            handle.Enter(write: false);
            (spare, loan.nextSpare, loan.handle) = (loan.nextSpare, null, handle);
            return loan;
        }

        public void End()
        {
            Number++;
            handle?.Leave(write: false);
            (handle, nextSpare, spare) = (null, spare, this);
        }
    }
}
