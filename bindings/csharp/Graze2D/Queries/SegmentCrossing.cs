namespace Graze2D;

/// <summary>Two segments of your array that share a point.</summary>
[DebuggerDisplay(Wording.Display)]
public struct SegmentCrossing
{
    internal graze_segment_crossing Raw;

    /// <summary>The lower index.</summary>
    public readonly int A => (int)Raw.a;

    /// <summary>The higher index.</summary>
    public readonly int B => (int)Raw.b;

    /// <summary>Where they meet.</summary>
    public readonly Crossing Crossing => new() { Raw = Raw.crossing };

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} and {1}: {2}", A, B, Crossing);
}
