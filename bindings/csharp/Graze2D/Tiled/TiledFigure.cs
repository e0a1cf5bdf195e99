namespace Graze2D;

/// <summary>An object of a Tiled map, or of a tile's collision shapes, with its numbers as the file has them.</summary>
public struct TiledFigure
{
    /// <summary>What the object is. It does not matter for one that has a <see cref="Gid"/>.</summary>
    public TiledFigureKind Kind { get; set; }

    /// <summary>For a tile object, its global tile id with the flip bits. Otherwise 0.</summary>
    public uint Gid { get; set; }

    /// <summary>The attributes x and y.</summary>
    public Vec2 Position { get; set; }

    /// <summary>The attributes width and height. For a tile object, zero means the tile's own size.</summary>
    public Vec2 Size { get; set; }

    /// <summary>The attribute rotation, in degrees.</summary>
    public float Rotation { get; set; }

    /// <summary>The points of a polygon or a polyline.</summary>
#pragma warning disable CA1819 // It only carries the parser's array to TiledShapes.
    public Vec2[]? Points { get; set; }
#pragma warning restore CA1819
}
