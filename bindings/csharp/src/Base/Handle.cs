#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Quadrille
{
    /// <summary>
    /// Owns a native object, and enforces Rust's rule on it: many readers or one writer. It frees the object when it
    /// has been disposed and the last of them has left.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private const int Closed = 1, Writer = 2, Reader = 4;

        private readonly Action<IntPtr> free;
        private readonly Type owner;

        // Closed once it is disposed, plus Writer during a change, plus Reader for each reader. SafeHandle's own count
        // of uses is left out, since this does its job and each count costs an atomic operation.
        private int state;

        private Callback? callback;

        public Handle(Type owner, Action<IntPtr> free, Callback? callback) : base(IntPtr.Zero, ownsHandle: true) =>
            (this.owner, this.free, this.callback) = (owner, free, callback);

        /// <summary>
        /// What a world and its parts share, since they are one native object. It owns nothing and is never disposed;
        /// it counts their readers and writers, and holds their callbacks.
        /// </summary>
        public Handle? Whole { get; set; }

        /// <summary>What the native object may call, which must live as long as it does.</summary>
        public Callback? Callback => (Whole ?? this).callback;

        /// <summary>Adds a delegate that the native object may call. The caller must be its writer.</summary>
        public Callback Add(Delegate target) => (Whole ?? this).callback = new Callback(target, Callback);

        /// <summary>An object that shares this one's native memory, and so is freed with it.</summary>
        public NativeObject? Companion { get; set; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public bool IsDisposed => (Volatile.Read(ref state) & Closed) != 0;

        public void Own(IntPtr pointer) => SetHandle(pointer);

        /// <summary>Frees the native object, which nothing is using, so that this can own another.</summary>
        public void Empty()
        {
            free(handle);
            SetHandle(IntPtr.Zero);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public IntPtr Enter(bool write)
        {
            int before = write
                ? Interlocked.CompareExchange(ref state, Writer, 0)
                : (Interlocked.Add(ref state, Reader) - Reader) & (Closed | Writer);
            if (before != 0) throw Refusal(before, write);
            if (Whole != null) EnterWhole(Whole, write);
            return handle;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Leave(bool write)
        {
            Whole?.LeaveOwn(write);
            LeaveOwn(write);
        }

        public void DisposeWhenUnused()
        {
            if (RefuseNewUses() == 0) Dispose();
        }

        protected override bool ReleaseHandle()
        {
            Companion?.Dispose();
            free(handle);
            // Freeing a loader waits for workers that may still call it.
            GC.KeepAlive(callback);
            return true;
        }

#pragma warning disable CA2215 // Skipping the base is the point.
        protected override void Dispose(bool disposing)
        {
            // The span of a lease that was never disposed may still be read, so its memory is left alone.
            if (disposing || RefuseNewUses() < Reader) base.Dispose(disposing);
        }
#pragma warning restore CA2215

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void LeaveOwn(bool write)
        {
            if (Interlocked.Add(ref state, write ? -Writer : -Reader) == Closed) Dispose();
        }

        private void EnterWhole(Handle whole, bool write)
        {
            try
            {
                whole.Enter(write);
            }
            catch
            {
                LeaveOwn(write);
                throw;
            }
        }

        /// <summary>Marks this closed, and gives the state before.</summary>
        private int RefuseNewUses()
        {
            int before;
            do before = Volatile.Read(ref state);
            while (Interlocked.CompareExchange(ref state, before | Closed, before) != before);
            return before;
        }

        private Exception Refusal(int before, bool write)
        {
            if (!write) LeaveOwn(write: false);
            if ((before & Closed) != 0) return new ObjectDisposedException(owner.Name);
            return new InvalidOperationException((before & Writer) != 0
                ? $"this {owner.Name} is being changed, by another thread or by a call that is still running; "
                    + "give each thread its own, or take a lock"
                : $"this {owner.Name} cannot change while a lease or another thread reads it; dispose the lease first");
        }
    }

    /// <summary>A native pointer that stays valid until this is disposed.</summary>
    internal readonly unsafe ref struct Use<T> where T : unmanaged
    {
        private readonly Handle handle;
        private readonly IntPtr pointer;
        private readonly bool write;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Use(Handle handle, bool write)
        {
            pointer = handle.Enter(write);
            this.handle = handle;
            this.write = write;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator T*(Use<T> use) => (T*)use.pointer;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Dispose() => handle.Leave(write);
    }
}
