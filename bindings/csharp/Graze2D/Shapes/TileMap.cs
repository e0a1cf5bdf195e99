namespace Graze2D;

/// <summary>
/// A grid of tiles as one geometry. Only its outer edges are surfaces, so nothing snags on a seam. Results name a cell
/// as row * columns + column.
/// </summary>
public sealed unsafe class TileMap : Geometry
{
    /// <summary>
    /// Copies <paramref name="tiles"/>, indices into <paramref name="palette"/>, row after row. With no palette, 0 is empty and 1 is full.
    /// </summary>
    public TileMap(ushort[] tiles, int columns, float tileWidth, float tileHeight, Tile[]? palette = null)
        : this(Create(tiles, columns, new Vec2(tileWidth, tileHeight), palette), columns, tiles.Length / columns)
    {
    }

    private TileMap(ulong handle, int columns, int rows)
        : base(handle)
    {
        Columns = columns;
        Rows = rows;
    }

    /// <summary>The number of cells along x.</summary>
    public int Columns { get; }

    /// <summary>The number of cells along y.</summary>
    public int Rows { get; }

    /// <summary>The palette index in one cell.</summary>
    public ushort this[int column, int row]
    {
        get
        {
            uint tile;
            Check(graze_tile_map_get(
                Handle, Guard.NotNegative(column, nameof(column)), Guard.NotNegative(row, nameof(row)), &tile));
            return (ushort)tile;
        }
    }

    /// <summary>
    /// A copy with some cells changed, which shares nearly all memory with this map. Give it to
    /// <see cref="World.SetShape"/>.
    /// </summary>
    public TileMap Edited(params TileEdit[] edits)
    {
        ulong handle;
        fixed (TileEdit* first = Guard.NotNull(edits, nameof(edits)))
        {
            Check(graze_tile_map_edit(Handle, (graze_tile_edit*)first, (uint)edits.Length, &handle));
        }

        return new(handle, Columns, Rows);
    }

    private static ulong Create(ushort[] tiles, int columns, graze_vec2 tileSize, Tile[]? palette)
    {
        Library.Require();
        ulong handle;
        fixed (ushort* cells = Guard.NotNull(tiles, nameof(tiles)))
        fixed (graze_tile* entries = palette is null ? null : Array.ConvertAll(palette, tile => tile.ToRaw()))
        fixed (ulong* layers = palette is null ? null : Array.ConvertAll(palette, tile => tile.Layers))
        {
            Guard.Check(graze_tile_map_create_layered(
                cells, (uint)tiles.Length, Guard.NotNegative(columns, nameof(columns)), &tileSize,
                entries, layers, (uint)(palette?.Length ?? 0), &handle));
        }

        GC.KeepAlive(palette);
        return handle;
    }
}
