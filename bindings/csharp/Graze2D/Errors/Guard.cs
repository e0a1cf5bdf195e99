using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Graze2D;

/// <summary>Turns statuses and bad managed arguments into exceptions.</summary>
internal static unsafe class Guard
{
    public static void Check(int status)
    {
        if (status < GRAZE_OK)
        {
            throw Failure(status);
        }
    }

    /// <summary>Also keeps the geometry that the call used from being finalized before this point.</summary>
    public static void Check(int status, in Shape a, in Shape b, [CallerArgumentExpression(nameof(b))] string second = "")
    {
        if (status < GRAZE_OK)
        {
            throw Failure(status, second);
        }

        GC.KeepAlive(a.Geometry);
        GC.KeepAlive(b.Geometry);
    }

    /// <inheritdoc cref="Check(int, in Shape, in Shape, string)"/>
    public static void Check(int status, in Shape shape)
    {
        Check(status);
        GC.KeepAlive(shape.Geometry);
    }

    public static T NotNull<T>(T? value, string name)
        where T : class => value ?? throw new ArgumentNullException(name);

    public static uint NotNegative(int value, string name) =>
        value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

    /// <summary>Returns <paramref name="count"/> once the array is known to have that many items.</summary>
    public static int Holds(Array? items, int count, string name) =>
        NotNull(items, name).Length >= NotNegative(count, nameof(count))
            ? count
            : throw new ArgumentException($"It has {items!.Length} items, but {count} are needed.", name);

    public static int SameLength(int expected, int length, string name) =>
        length == expected
            ? length
            : throw new ArgumentException($"It has {length} items, but {expected} are needed.", name);

    public static int SameLength(BodyId[] bodies, Array? items, [CallerArgumentExpression(nameof(items))] string name = "") =>
        SameLength(NotNull(bodies, nameof(bodies)).Length, NotNull(items, name).Length, name);

    private static GrazeException Failure(int status, string? second = null)
    {
        var error = (GrazeError)status;
        string message = Wording.Translate(Text(graze_error_message()), second);

        // A later library may have a status that this assembly has no name for.
        string kind = error >= GrazeError.Internal ? $"{nameof(GrazeError)}.{error}" : Text(graze_status_name(status));
        return new(error, $"{message} ({kind})");
    }

    private static string Text(byte* text) => Marshal.PtrToStringAnsi((IntPtr)text) ?? "";
}
