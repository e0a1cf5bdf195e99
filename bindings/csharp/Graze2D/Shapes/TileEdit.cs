namespace Graze2D;

/// <summary>A new tile for one cell of a map.</summary>
public struct TileEdit
{
    internal graze_tile_edit Raw;

    /// <summary>Puts the palette entry <paramref name="tile"/> at (<paramref name="column"/>, <paramref name="row"/>).</summary>
    public TileEdit(int column, int row, ushort tile) => Raw = new()
    {
        column = Guard.NotNegative(column, nameof(column)),
        row = Guard.NotNegative(row, nameof(row)),
        tile = tile,
    };
}
