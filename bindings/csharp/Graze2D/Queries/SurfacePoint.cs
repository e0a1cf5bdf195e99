namespace Graze2D;

/// <summary>The point of a shape's surface that is nearest to a given point.</summary>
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
}
