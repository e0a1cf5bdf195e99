namespace Graze2D;

/// <summary>How far a <see cref="Line"/> reaches.</summary>
public enum LineExtent
{
    /// <summary>From A to B.</summary>
    Segment = (int)GRAZE_LINE_SEGMENT,

    /// <summary>From A through B and on.</summary>
    Ray = (int)GRAZE_LINE_RAY,

    /// <summary>Through A and B, without an end.</summary>
    Infinite = (int)GRAZE_LINE_INFINITE,
}
