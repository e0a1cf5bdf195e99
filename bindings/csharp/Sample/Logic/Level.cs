using System.Collections.Generic;
using Graze2D;

namespace Zombies;

/// <summary>The bodies of a Tiled map. Each object's body has the object as its owner.</summary>
internal static class Level
{
    private static readonly Dictionary<string, BodyOptions> ByClass = new()
    {
        ["dirt"] = new BodyOptions().On(Layer.Dirt).Meeting(Layer.Player | Layer.Bullet),
        ["gem"] = new BodyOptions().On(Layer.Gem).Meeting(Layer.Player),
        ["player"] = new() { Flags = BodyFlags.Disabled },
        ["zombie"] = new() { Flags = BodyFlags.Disabled },
    };

    public static void AddTo(World world, TmxMap map)
    {
        BodyOptions rock = new BodyOptions().On(Layer.Rock).Meeting(Layer.Player | Layer.Bullet);
        var shapes = new TiledShapes(map.TileSize.X, map.TileSize.Y);
        foreach (TmxTile tile in map.Tiles)
        {
            bool isPlank = tile.Class == "plank";
            shapes.Define(tile.Gid, tile.Size, tile.Figures, isPlank, isPlank ? LayerBits.Of(Layer.Plank) : 0, tile.Offset, tile.Alignment);
        }

        foreach (TmxLayer layer in map.Layers)
        {
            shapes.AddLayer(world, layer.Gids, map.Columns, layer.Offset, rock);
        }

        foreach (TmxObject thing in map.Objects)
        {
            world.Add(shapes.ShapeOf(thing.Figure), thing, ByClass.GetValueOrDefault(thing.Class, rock));
        }
    }
}
