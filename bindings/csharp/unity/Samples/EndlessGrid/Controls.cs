using UnityEngine;
#if ENABLE_INPUT_SYSTEM && !ENABLE_LEGACY_INPUT_MANAGER
using UnityEngine.InputSystem;
#endif

namespace Quadrille.Samples
{
    /// <summary>The keys and the mouse, from whichever input system the Player settings turn on.</summary>
    public static class Controls
    {
        // With both turned on, the old one is read: it needs no package.
#if ENABLE_INPUT_SYSTEM && !ENABLE_LEGACY_INPUT_MANAGER
        public static Vector2 Arrows => Keyboard.current is Keyboard keys
            ? new Vector2(
                keys.rightArrowKey.ReadValue() - keys.leftArrowKey.ReadValue(),
                keys.upArrowKey.ReadValue() - keys.downArrowKey.ReadValue())
            : default;

        public static Vector3 Pointer => Mouse.current?.position.ReadValue() ?? default;

        public static bool LeftClick => Mouse.current?.leftButton.wasPressedThisFrame ?? false;

        public static bool RightClick => Mouse.current?.rightButton.wasPressedThisFrame ?? false;
#else
        public static Vector2 Arrows => new(Input.GetAxis("Horizontal"), Input.GetAxis("Vertical"));

        public static Vector3 Pointer => Input.mousePosition;

        public static bool LeftClick => Input.GetMouseButtonDown(0);

        public static bool RightClick => Input.GetMouseButtonDown(1);
#endif
    }
}
