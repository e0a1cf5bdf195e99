namespace Graze2D;

/// <summary>How a <see cref="Tile"/> is flipped within its cell. Those of a Tiled id are <c>(TileFlips)(id >> 29)</c>.</summary>
[Flags]
public enum TileFlips
{
    /// <summary>The shape stays as it is.</summary>
    None = 0,

    /// <summary>
    /// Swaps x and y, before the other two. In a cell that is not square, the turned tile keeps its size and the corner
    /// (0, height), as in Tiled, so it may need <see cref="Tile.Clipped"/>.
    /// </summary>
    Diagonal = 1,

    /// <summary>Mirrors along y, about the middle of the cell.</summary>
    Y = (int)(GRAZE_TILE_FLIP_Y / GRAZE_TILE_FLIP_DIAGONAL),

    /// <summary>Mirrors along x, about the middle of the cell.</summary>
    X = (int)(GRAZE_TILE_FLIP_X / GRAZE_TILE_FLIP_DIAGONAL),
}
