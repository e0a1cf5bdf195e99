namespace Graze2D;

/// <summary>The point of a line that is nearest to another point.</summary>
[DebuggerDisplay(Wording.Display)]
public struct LinePoint
{
    internal graze_line_point Raw;

    /// <summary>Where it is.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Its parameter on the line.</summary>
    public readonly float T => Raw.t;

    /// <summary>0 exactly when the other point is on the line.</summary>
    public readonly float Distance => Raw.distance;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0}, t {1}, distance {2}", Point, T, Distance);
}
