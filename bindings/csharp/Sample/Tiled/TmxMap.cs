using System.Collections.Generic;
using Graze2D;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>What <see cref="TmxReader"/> keeps of a map. The offsets of layers and groups are already added up.</summary>
internal sealed record TmxMap(int Columns, int Rows, Vector2 TileSize)
{
    public List<TmxTile> Tiles { get; } = [];

    public List<TmxLayer> Layers { get; } = [];

    public List<TmxObject> Objects { get; } = [];

    /// <summary>What was missing, but could be done without.</summary>
    public List<string> Warnings { get; } = [];
}

/// <summary><paramref name="Figures"/> is null for a tile that has no collision shapes.</summary>
internal sealed record TmxTile(uint Gid, string Class, Vector2 Size, List<TiledFigure> Figures, Vector2 Offset, Vector2 Alignment);

internal sealed record TmxLayer(string Name, uint[] Gids, Vector2 Offset);

internal sealed record TmxObject(string Class, TiledFigure Figure);
