namespace Graze2D;

/// <summary>What a <see cref="Shape"/> is made of, before its radius rounds it.</summary>
public enum ShapeKind
{
    /// <summary>The default value, which every query refuses.</summary>
    None = 0,

    /// <summary>The point <see cref="Shape.A"/>.</summary>
    Circle = (int)GRAZE_SHAPE_CIRCLE,

    /// <summary>The segment from <see cref="Shape.A"/> to <see cref="Shape.B"/>.</summary>
    Segment = (int)GRAZE_SHAPE_SEGMENT,

    /// <summary>The box with the opposite corners <see cref="Shape.A"/> and <see cref="Shape.B"/>.</summary>
    Box = (int)GRAZE_SHAPE_BOX,

    /// <summary>A polygon, mask, tile map or other <see cref="Shape.Geometry"/>.</summary>
    Geometry = (int)GRAZE_SHAPE_GEOMETRY,

    /// <summary>A <see cref="Shape.Geometry"/> whose local x and y are multiplied by those of <see cref="Shape.A"/>.</summary>
    Scaled = (int)GRAZE_SHAPE_SCALED,
}
