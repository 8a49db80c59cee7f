#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Quadrille
{
    /// <summary>Owns native memory. Dispose it to free that at once; otherwise the collector does.</summary>
    /// <remarks>
    /// Any number of threads may read one at once. A change while it is read or changed throws
    /// <see cref="InvalidOperationException"/>, and any use after disposal <see cref="ObjectDisposedException"/>.
    /// An object that was made from another may outlive it. It then keeps what it needs of that one's memory, as a
    /// <see cref="PathMap"/> keeps its mesh, and that is freed with the last of them.
    /// </remarks>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(Action<IntPtr> free, Callback? callback = null) =>
            Handle = new Handle(GetType(), free, callback);

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed => Handle.IsDisposed;

        internal Handle Handle { get; }

        /// <summary>Frees the native memory, as soon as no lease or call on another thread uses it.</summary>
        public void Dispose()
        {
            DisposeParts();
            Handle.DisposeWhenUnused();
            GC.SuppressFinalize(this);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Ensure(int status) => QuadrilleException.Ensure(status);

        private protected virtual void DisposeParts() { }

        /// <summary>The answer that a call wrote, unless it failed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected static T Answer<T>(int status, in T answer)
        {
            Ensure(status);
            return answer;
        }

        private protected unsafe void Own(void* pointer) => Handle.Own((IntPtr)pointer);

        /// <summary>Owns what a call made, unless it failed. C# reads the pointer after it has made the call.</summary>
        private protected unsafe void Own(int status, void* made) => Own((void*)Answer(status, (IntPtr)made));
    }

    /// <summary>A native object that takes or gives points.</summary>
    public abstract class SpatialObject : NativeObject
    {
        private Axes axes;

        private protected SpatialObject(Action<IntPtr> free, SpatialObject? parent, Callback? callback = null)
            : base(free, callback) => axes = parent?.Axes ?? Library.DefaultAxes;

        /// <summary>
        /// The axes of all points that go in and out. It starts as that of the object that this was made from, or else
        /// as <see cref="Library.DefaultAxes"/>.
        /// </summary>
        public Axes Axes { get => axes; set => SetAxes(value); }

        private protected virtual void SetAxes(Axes value) => axes = value;

        /// <summary>The mesh that a call made from this object, unless it failed.</summary>
        private protected unsafe Mesh Made(int status, qd_mesh* made) =>
            new((qd_mesh*)Answer(status, (IntPtr)made), this);
    }
}
