using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

/// <summary>
/// Runs a program as Godot runs a game's code: its assemblies are loaded from memory, and native libraries are found
/// only through its deps.json.
/// </summary>
internal sealed class GodotHost : AssemblyLoadContext
{
    private readonly AssemblyDependencyResolver dependencies;

    private GodotHost(string game) => dependencies = new AssemblyDependencyResolver(game);

    protected override Assembly Load(AssemblyName name) =>
        dependencies.ResolveAssemblyToPath(name) is string path
            ? LoadFromStream(new MemoryStream(File.ReadAllBytes(path))) : null;

    protected override IntPtr LoadUnmanagedDll(string name) =>
        dependencies.ResolveUnmanagedDllToPath(name) is string path ? LoadUnmanagedDllFromPath(path) : IntPtr.Zero;

    private static int Main(string[] arguments)
    {
        Assembly game =
            new GodotHost(arguments[0]).Load(new AssemblyName(Path.GetFileNameWithoutExtension(arguments[0])));
        MethodInfo main =
            game.GetType("Quadrille.Tests.Program").GetMethod("Main", BindingFlags.Static | BindingFlags.NonPublic);
        return (int)main.Invoke(null, new object[] { Array.Empty<string>() });
    }
}
