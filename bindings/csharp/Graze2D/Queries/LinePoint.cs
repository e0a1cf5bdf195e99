namespace Graze2D;

/// <summary>The point of a line that is nearest to another point.</summary>
public struct LinePoint
{
    internal graze_line_point Raw;

    /// <summary>Where it is.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Its parameter on the line.</summary>
    public readonly float T => Raw.t;

    /// <summary>0 exactly when the other point is on the line.</summary>
    public readonly float Distance => Raw.distance;
}
