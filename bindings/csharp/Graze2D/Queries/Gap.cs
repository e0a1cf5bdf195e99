namespace Graze2D;

/// <summary>The shortest way from one shape to another.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Gap
{
    internal graze_gap Raw;

    /// <summary>0 exactly when the shapes are not apart.</summary>
    public readonly float Distance => Raw.distance;

    /// <summary>The nearest point of the first shape. If they are not apart, a point of both.</summary>
    public readonly Vec2 PointA => Raw.point_a;

    /// <summary>The nearest point of the second shape.</summary>
    public readonly Vec2 PointB => Raw.point_b;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("distance {0} from {1} to {2}", Distance, PointA, PointB);
}
