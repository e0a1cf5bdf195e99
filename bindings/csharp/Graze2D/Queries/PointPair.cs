namespace Graze2D;

/// <summary>The opposite corners of a box, in any order, or the ends of a segment.</summary>
[DebuggerDisplay(Wording.Display)]
public struct PointPair
{
    internal graze_point_pair Raw;

    /// <summary>Creates a pair.</summary>
    public PointPair(Vec2 a, Vec2 b) => Raw = new() { a = a, b = b };

    /// <summary>One point.</summary>
    public readonly Vec2 A => Raw.a;

    /// <summary>The other.</summary>
    public readonly Vec2 B => Raw.b;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} to {1}", A, B);
}
