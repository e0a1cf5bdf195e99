namespace Graze2D;

/// <summary>An entry of a tile map's palette. The default value is an empty cell.</summary>
public readonly struct Tile(Shape shape, bool oneWay = false)
{
    /// <summary>
    /// What the cell holds: any shape within the box from (0, 0) to the tile size. A compound holds several shapes. Arcs
    /// become polygons.
    /// </summary>
    public Shape Shape { get; } = shape;

    /// <summary>Whether a mover passes it from below. Every other query treats it as solid.</summary>
    public bool OneWay { get; } = oneWay;

    /// <summary>With <see cref="OneWay"/>: whether its top is a floor for movers also under another one-way tile.</summary>
    public bool Stacked { get; }

    /// <summary>A tile that may be one of a stack of one-way tiles.</summary>
    public Tile(Shape shape, bool oneWay, bool stacked) : this(shape, oneWay) => Stacked = stacked;

    /// <summary>How the shape is flipped within the cell.</summary>
    public TileFlips Flips { get; }

    /// <summary>Whether a shape that sticks out of the cell is cut off there, rather than refused.</summary>
    public bool IsClipped { get; }

    /// <summary>
    /// In a world, a bit for each layer that the tile is on, or 0 for the layers of its body. A palette can have 32 different
    /// values.
    /// </summary>
    public ulong Layers { get; }

    private Tile(Tile tile, TileFlips flips, bool isClipped, ulong layers) : this(tile.Shape, tile.OneWay, tile.Stacked)
    {
        Flips = flips;
        IsClipped = isClipped;
        Layers = layers;
    }

    /// <summary>This tile with other flips.</summary>
    public Tile Flipped(TileFlips flips) => new(this, flips, IsClipped, Layers);

    /// <summary>This tile, cut off where it sticks out of the cell.</summary>
    public Tile Clipped() => new(this, Flips, true, Layers);

    /// <summary>This tile on these layers.</summary>
    public Tile OnLayers(ulong layers) => new(this, Flips, IsClipped, layers);

    /// <summary>This tile on these layers. See <see cref="LayerBits"/>.</summary>
    public Tile On<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => OnLayers(LayerBits.OfSome(layers));

    internal graze_tile ToRaw() => new()
    {
        shape = Shape.Raw,
        flags = (OneWay ? GRAZE_TILE_ONE_WAY : 0) | (Stacked ? GRAZE_TILE_STACKED : 0) | (IsClipped ? GRAZE_TILE_CLIP : 0)
            | ((uint)(Flips & (TileFlips.Diagonal | TileFlips.Y | TileFlips.X)) * GRAZE_TILE_FLIP_DIAGONAL),
    };
}
