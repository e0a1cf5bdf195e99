namespace Graze2D;

/// <summary>What a surface is to a mover.</summary>
public enum SurfaceKind
{
    /// <summary>No surface was met.</summary>
    None = 0,

    /// <summary>It can be stood on.</summary>
    Floor = (int)GRAZE_ON_FLOOR,

    /// <summary>It is too steep to stand on, or there is no up.</summary>
    Wall = (int)GRAZE_ON_WALL,

    /// <summary>It faces down.</summary>
    Ceiling = (int)GRAZE_ON_CEILING,
}
