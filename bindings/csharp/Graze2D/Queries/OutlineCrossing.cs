namespace Graze2D;

/// <summary>A point of two outlines.</summary>
[DebuggerDisplay(Wording.Display)]
public struct OutlineCrossing
{
    internal graze_outline_crossing Raw;

    /// <summary>Where it is.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>The first shape's edge, child or tile, as you numbered it.</summary>
    public readonly int PartA => (int)Raw.part_a;

    /// <summary>The same for the second shape.</summary>
    public readonly int PartB => (int)Raw.part_b;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0}, parts {1} and {2}", Point, PartA, PartB);
}
