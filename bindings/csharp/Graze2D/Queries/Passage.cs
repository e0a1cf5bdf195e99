namespace Graze2D;

/// <summary>A point where a line meets an outline.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Passage
{
    internal graze_passage Raw;

    /// <summary>What the line does there.</summary>
    public readonly PassageKind Kind => (PassageKind)Raw.kind;

    /// <summary>The parameter on the line.</summary>
    public readonly float T => Raw.t;

    /// <summary>Where it is.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Of length 1, out of the shape.</summary>
    public readonly Vec2 Normal => Raw.normal;

    /// <summary>The edge, child, tile or pixel, as you numbered it.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>Whether the line runs along the outline from here to the next passage.</summary>
    public readonly bool RunsAlong => (Raw.flags & GRAZE_PASSAGE_ALONG) != 0;

    /// <inheritdoc/>
    public override readonly string ToString() =>
        Wording.Format("{0} at {1}, t {2}, normal {3}, part {4}", Kind, Point, T, Normal, Part);
}
