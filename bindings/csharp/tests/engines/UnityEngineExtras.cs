// Stands in for Unity's attributes, input systems, native arrays and editor, under the rules of UnityEngine.cs.
using System;
using System.Runtime.InteropServices;

namespace UnityEngine
{
    public sealed class ExecuteAlways : Attribute { }

    public sealed class DisallowMultipleComponent : Attribute { }

    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }

    public static class Input
    {
        public static (float Axis, int Button, Vector3 Mouse) TestState { get; set; } = (0, -1, default);

        // Whether the Player settings turn on only the Input System. Without that, it has no devices.
        public static bool TestIsOff { get; } = Environment.GetEnvironmentVariable("INPUT") == "ENABLE_INPUT_SYSTEM";

        public static Vector3 mousePosition => State.Mouse;

        private static (float Axis, int Button, Vector3 Mouse) State =>
            TestIsOff ? throw new InvalidOperationException("the old input is turned off") : TestState;

        public static float GetAxis(string axisName) => State.Axis;
        public static bool GetMouseButtonDown(int button) => button == State.Button;
    }
}

namespace UnityEngine.InputSystem
{
    public class InputControl<TValue> where TValue : struct
    {
        internal TValue Value;
        public TValue ReadValue() => Value;
    }

    public class Keyboard
    {
        public static Keyboard current => Input.TestIsOff ? new() : null;
        public Controls.ButtonControl leftArrowKey => new() { Value = Math.Max(-Input.TestState.Axis, 0) };
        public Controls.ButtonControl rightArrowKey => new() { Value = Math.Max(Input.TestState.Axis, 0) };
        public Controls.ButtonControl downArrowKey => leftArrowKey;
        public Controls.ButtonControl upArrowKey => rightArrowKey;
    }

    public class Mouse
    {
        public static Mouse current => Input.TestIsOff ? new() : null;
        public InputControl<Vector2> position => new() { Value = new(Input.TestState.Mouse.x, Input.TestState.Mouse.y) };
        public Controls.ButtonControl leftButton => new() { Value = Input.TestState.Button == 0 ? 1 : 0 };
        public Controls.ButtonControl rightButton => new() { Value = Input.TestState.Button == 1 ? 1 : 0 };
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl : InputControl<float>
    {
        public bool wasPressedThisFrame => Value > 0;
    }
}

namespace UnityEditor
{
    public sealed class EditorApplication
    {
        public static CallbackFunction delayCall;

        public delegate void CallbackFunction();
    }
}

namespace Unity.Collections
{
    public enum Allocator { Temp = 2 }

    // As in 2021.3, it has no AsSpan.
    public struct NativeArray<T> : IDisposable where T : struct
    {
        internal GCHandle Items;

        public NativeArray(int length, Allocator allocator) =>
            (Items, Length) = (GCHandle.Alloc(new T[length], GCHandleType.Pinned), length);

        public int Length { get; }
        public T[] ToArray() => (T[])((T[])Items.Target).Clone();
        public void Dispose() => Items.Free();
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            (void*)nativeArray.Items.AddrOfPinnedObject();

        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            nativeArray.GetUnsafePtr();
    }
}
