namespace Graze2D;

/// <summary>A kind of bounding volume.</summary>
public enum Volume
{
    /// <summary>The smallest box along the axes.</summary>
    Box = (int)GRAZE_VOLUME_BOX,

    /// <summary>The smallest circle.</summary>
    Circle = (int)GRAZE_VOLUME_CIRCLE,

    /// <summary>The box of least area, at any angle.</summary>
    OrientedBox = (int)GRAZE_VOLUME_ORIENTED_BOX,
}
