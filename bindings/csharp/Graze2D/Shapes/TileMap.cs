namespace Graze2D;

/// <summary>
/// A grid of tiles as one geometry. Only its outer edges are surfaces, so nothing snags on a seam. Results name a cell
/// as row * columns + column.
/// </summary>
public sealed unsafe class TileMap : Geometry
{
    // About what an edit copies. Counting would walk the whole map, and take in what is shared.
    private const int BytesOfAnEdit = 4096;

    /// <summary>
    /// Copies <paramref name="tiles"/>, indices into <paramref name="palette"/>, row after row. With no palette, 0 is empty and 1 is full.
    /// </summary>
    public TileMap(ushort[] tiles, int columns, float tileWidth, float tileHeight, Tile[]? palette = null)
        : this(Create(tiles, columns, new Vec2(tileWidth, tileHeight), palette), columns, tiles.Length / columns)
    {
    }

    /// <summary>
    /// Copies <paramref name="tiles"/>, which is indexed by [row, column], so that an array's initializer looks like the level.
    /// </summary>
    public TileMap(int[,] tiles, float tileWidth, float tileHeight, Tile[]? palette = null)
        : this(Flatten(Guard.NotNull(tiles, nameof(tiles))), tiles.GetLength(1), tileWidth, tileHeight, palette)
    {
    }

    private TileMap(ulong handle, int columns, int rows, long? ownBytes = null)
        : base(handle, ownBytes)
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

        return new(handle, Columns, Rows, Math.Min((edits.Length + 1L) * BytesOfAnEdit, BytesOfAnEdit + (2L * Columns * Rows)));
    }

    private static ushort[] Flatten(int[,] tiles)
    {
        var cells = new ushort[tiles.Length];
        int next = 0, columns = tiles.GetLength(1);
        foreach (int tile in tiles)
        {
            cells[next] = tile is >= 0 and <= ushort.MaxValue
                ? (ushort)tile
                : throw new ArgumentException(
                    $"tiles[{next / columns}, {next % columns}] is {tile}, which is no index of a palette.", nameof(tiles));
            next++;
        }

        return cells;
    }

    private static ulong Create(ushort[] tiles, int columns, graze_vec2 tileSize, Tile[]? palette)
    {
        Library.Require();
        ulong handle;
        fixed (ushort* cells = Guard.NotNull(tiles, nameof(tiles)))
        fixed (graze_tile* entries = palette is null ? null : Array.ConvertAll(palette, tile => tile.ToRaw()))
        fixed (ulong* layers = palette is null ? null : Array.ConvertAll(palette, tile => tile.Layers))
        {
            uint count = (uint)tiles.Length, width = Guard.NotNegative(columns, nameof(columns));
            Guard.Check(palette is null
                ? graze_tile_map_create(cells, count, width, &tileSize, null, 0, &handle)
                : graze_tile_map_create_layered(cells, count, width, &tileSize, entries, layers, (uint)palette.Length, &handle));
        }

        GC.KeepAlive(palette);
        return handle;
    }
}
