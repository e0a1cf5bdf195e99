namespace Graze2D;

/// <summary>How two lines meet.</summary>
public enum CrossingKind
{
    /// <summary>They share no point.</summary>
    None = (int)GRAZE_CROSSING_NONE,

    /// <summary>They share one point, which is an end of either.</summary>
    Touch = (int)GRAZE_CROSSING_TOUCH,

    /// <summary>They share one point, which is an end of neither.</summary>
    Cross = (int)GRAZE_CROSSING_CROSS,

    /// <summary>They share a stretch.</summary>
    Collinear = (int)GRAZE_CROSSING_COLLINEAR,
}
