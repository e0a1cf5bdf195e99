namespace Graze2D;

/// <summary>How two shapes stand to each other. No rounding and no argument order ever changes it.</summary>
public enum Relation
{
    /// <summary>They share no point.</summary>
    Apart = (int)GRAZE_APART,

    /// <summary>They share a point, but do not overlap.</summary>
    Touching = (int)GRAZE_TOUCHING,

    /// <summary>A point of one is strictly inside the other, their interiors meet, or two edges cross.</summary>
    Overlapping = (int)GRAZE_OVERLAPPING,
}
