namespace Graze2D;

/// <summary>The point of a shape's surface that is nearest to a given point.</summary>
[DebuggerDisplay(Wording.Display)]
public struct SurfacePoint
{
    internal graze_surface_point Raw;

    /// <summary>Negative exactly when the given point is strictly inside.</summary>
    public readonly float Distance => Raw.distance;

    /// <summary>Where it is.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Of length 1, out of the shape.</summary>
    public readonly Vec2 Normal => Raw.normal;

    /// <summary>The edge, child, tile or pixel, as you numbered it.</summary>
    public readonly int Part => (int)Raw.part;

    /// <inheritdoc/>
    public override readonly string ToString() =>
        Wording.Format("{0}, distance {1}, normal {2}, part {3}", Point, Distance, Normal, Part);
}
