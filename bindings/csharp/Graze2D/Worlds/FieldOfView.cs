namespace Graze2D;

/// <summary>Where an eye stands, and where it looks.</summary>
public partial struct FieldOfView
{
    /// <summary>A view all round, within the box between two opposite corners.</summary>
    public FieldOfView(Vec2 eye, Vec2 cornerA, Vec2 cornerB)
    {
        Eye = eye;
        CornerA = cornerA;
        CornerB = cornerB;
    }

    /// <summary>Where the eye is.</summary>
    public Vec2 Eye { get; set; }

    /// <summary>One corner of the box to look within. The eye must be in the box, or on it.</summary>
    public Vec2 CornerA { get; set; }

    /// <summary>The opposite corner.</summary>
    public Vec2 CornerB { get; set; }

    /// <summary>The middle of the cone, in radians. A view all round starts here.</summary>
    public float Heading { get; set; }

    /// <summary>The whole angle of the cone. 0, or a whole turn or more, means all round.</summary>
    public float Spread { get; set; }

    /// <summary>How far a stretch may lie inside an arc; 0 means a two-hundredth of the radius.</summary>
    public float Tolerance { get; set; }

    internal readonly unsafe graze_view ToRaw() => new()
    {
        size = (uint)sizeof(graze_view),
        eye = Eye,
        corner_a = CornerA,
        corner_b = CornerB,
        heading = Heading,
        spread = Spread,
        tolerance = Tolerance,
    };
}
