namespace Graze2D;

/// <summary>An entry of a tile map's palette. The default value is an empty cell.</summary>
public readonly struct Tile(Shape shape, bool oneWay = false)
{
    /// <summary>What the cell holds: an unrounded shape within the box from (0, 0) to the tile size.</summary>
    public Shape Shape { get; } = shape;

    /// <summary>Whether a mover passes it from below. Every other query treats it as solid.</summary>
    public bool OneWay { get; } = oneWay;

    /// <summary>With <see cref="OneWay"/>: whether its top is a floor for movers also under another one-way tile.</summary>
    public bool Stacked { get; }

    /// <summary>A tile that may be one of a stack of one-way tiles.</summary>
    public Tile(Shape shape, bool oneWay, bool stacked) : this(shape, oneWay) => Stacked = stacked;

    internal graze_tile ToRaw() => new() { shape = Shape.Raw, flags = (OneWay ? GRAZE_TILE_ONE_WAY : 0) | (Stacked ? GRAZE_TILE_STACKED : 0) };
}
