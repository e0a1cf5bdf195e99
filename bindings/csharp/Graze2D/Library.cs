using System.IO;

namespace Graze2D;

/// <summary>The native library behind this assembly.</summary>
public static class Library
{
    private const uint NeededVersion =
        (GRAZE_VERSION_MAJOR * 1_000_000) + (GRAZE_VERSION_MINOR * 1000) + GRAZE_VERSION_PATCH;

    private static uint loadedVersion;

    /// <summary>The version of the native library. Read it at start-up to learn early that it is missing.</summary>
    /// <exception cref="DllNotFoundException">It is missing, for another processor, or too old.</exception>
    public static Version NativeVersion
    {
        get
        {
            Require();
            return Unpack(loadedVersion);
        }
    }

    /// <summary>Comes before any native call that could be the program's first.</summary>
    internal static void Require()
    {
        if (loadedVersion == 0)
        {
            Load();
        }
    }

    private static void Load()
    {
        uint version;
        try
        {
            version = graze_version();
        }
        catch (Exception cause)
            when (cause is DllNotFoundException or EntryPointNotFoundException or BadImageFormatException)
        {
            throw new DllNotFoundException($"The native graze2d library could not be loaded. {Remedy()}", cause);
        }

        loadedVersion = version >= NeededVersion
            ? version
            : throw new DllNotFoundException($"The native graze2d library is too old: {Unpack(version)}. {Remedy()}");
    }

#if GRAZE2D_STATIC
    private static string Remedy() =>
        $"This build of the binding calls functions that are part of the program. Link libgraze2d.a of version " +
        $"{Unpack(NeededVersion)} or later into it, and keep the linker from dropping them.";
#else
    private static string Remedy()
    {
        string folder = AppDomain.CurrentDomain.BaseDirectory;
        string[] names = ["graze2d.dll", "libgraze2d.so", "libgraze2d.dylib"];
        string? present = Array.Find(names, name => File.Exists(Path.Combine(folder, name)));
        return (present is null ? "" : $"The {present} that is there may be for another system, processor or version. ") +
            $"Put the {IntPtr.Size * 8}-bit graze2d.dll (Windows), libgraze2d.so (Linux) or libgraze2d.dylib (macOS) " +
            $"of version {Unpack(NeededVersion)} or later into {folder}. The Graze2D package has one only for the platforms " +
            "under its runtimes/ folder, and a build for any other warns with GRAZE001. For those, build it from source.";
    }
#endif

    private static Version Unpack(uint version) =>
        new((int)(version / 1_000_000), (int)(version / 1000 % 1000), (int)(version % 1000));
}
