#nullable enable
using System;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A user's delegate, as native code holds it. Native code calls a static method, as IL2CPP needs, which finds this
    /// by its token.
    /// </summary>
    internal sealed unsafe class Callback : CriticalFinalizerObject
    {
        // Weak, so that a delegate that refers to its own grid does not keep both for ever.
        private GCHandle self;

        private readonly Callback? earlier;
        private bool wasFinalized;

        // Mono waits at its end for every thread that has run a delegate. Setting the count again joins the workers.
        static Callback()
        {
            if (Type.GetType("Mono.Runtime") == null) return;
            EventHandler join = (sender, reason) => _ = qd_set_threads(Library.Threads);
            AppDomain.CurrentDomain.ProcessExit += join;
            AppDomain.CurrentDomain.DomainUnload += join;
        }

        /// <summary>It keeps alive the <paramref name="earlier"/> ones of the same native object.</summary>
        public Callback(Delegate target, Callback? earlier = null)
        {
            (Target, this.earlier) = (target, earlier);
            self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
        }

        // A loader's workers call this until the loader's handle is finalized, and the finalizers of one collection
        // run in any order. So the token lasts until the next collection, which comes after all of them.
        ~Callback()
        {
            if (wasFinalized) self.Free();
            else GC.ReRegisterForFinalize(this);
            wasFinalized = true;
            GC.KeepAlive(earlier);
        }

        public Delegate Target { get; set; }

        public void* Token => (void*)GCHandle.ToIntPtr(self);

        public static Callback Of(void* token) => (Callback)GCHandle.FromIntPtr((IntPtr)token).Target!;
    }
}
