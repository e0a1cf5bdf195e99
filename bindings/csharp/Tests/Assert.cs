namespace Graze2D.Tests;

internal static class Assert
{
    // Both runtimes have it, but .NET Framework 4.0's reference assemblies do not.
    public static readonly Func<long> Allocated = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));

    public static void True(bool condition, string what = "")
    {
        if (!condition)
        {
            throw new InvalidOperationException($"not so: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, got {actual}");

    public static void Sequence<T>(IEnumerable<T> actual, params T[] expected) =>
        Equal(string.Join(", ", expected), string.Join(", ", actual));

    public static void Near(float expected, float actual) =>
        True(Math.Abs(expected - actual) <= 1e-3f, $"expected about {expected}, got {actual}");

    public static void Near(float x, float y, Vec2 actual)
    {
        Near(x, actual.X);
        Near(y, actual.Y);
    }

    public static T Throws<T>(Action action, string saying = "")
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            True(thrown.Message.Contains(saying), $"\"{thrown.Message}\" says \"{saying}\"");
            return thrown;
        }

        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static Vec2 V(float x, float y) => new(x, y);

    public static Shape Box(float left, float top, float right, float bottom) => Shape.Box(V(left, top), V(right, bottom));
}
