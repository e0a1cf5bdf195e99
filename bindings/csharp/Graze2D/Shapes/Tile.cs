namespace Graze2D;

/// <summary>An entry of a tile map's palette. The default value is an empty cell.</summary>
public readonly struct Tile(Shape shape, bool oneWay = false)
{
    /// <summary>What the cell holds: an unrounded shape within the box from (0, 0) to the tile size.</summary>
    public Shape Shape { get; } = shape;

    /// <summary>Whether a mover passes it from below. Every other query treats it as solid.</summary>
    public bool OneWay { get; } = oneWay;

    internal graze_tile ToRaw() => new() { shape = Shape.Raw, flags = OneWay ? GRAZE_TILE_ONE_WAY : 0 };
}
