#if !UNITY_5_3_OR_NEWER
using System;

namespace AOT
{
    /// <summary>Marks a method that native code calls, for ahead-of-time compilers. Unity has its own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }
}
#endif
