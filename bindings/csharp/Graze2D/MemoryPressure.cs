namespace Graze2D;

/// <summary>
/// Tells the collector how much native memory waits behind managed objects, so that it finalizes forgotten ones in time.
/// </summary>
/// <remarks>
/// Every few megabytes of GC.AddMemoryPressure cause a full collection, even if they are removed again. So only growth
/// of the total is passed on, and a game that disposes of what it creates is not interrupted.
/// </remarks>
internal static class MemoryPressure
{
    private const long Step = 1 << 20;

    private static readonly object Gate = new();
    private static long held;

    /// <summary>What the collector has been told.</summary>
    public static long Reported { get; private set; }

    public static void Change(long bytes)
    {
        long change;
        lock (Gate)
        {
            held += bytes;
            change = held > Reported + Step || held < (Reported / 4) - Step ? held - Reported : 0;

            // A 32-bit runtime takes no more at once. The next change passes on the rest.
            change = Math.Max(-int.MaxValue, Math.Min(change, int.MaxValue));
            Reported += change;
        }

        // Outside the lock, because finalizers take it.
        if (change > 0)
        {
            GC.AddMemoryPressure(change);
        }
        else if (change < 0)
        {
            GC.RemoveMemoryPressure(-change);
        }
    }
}
