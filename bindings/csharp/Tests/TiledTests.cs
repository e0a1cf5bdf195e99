namespace Graze2D.Tests;

/// <summary>The oracle takes each point back through Tiled's steps, to the tile's own image.</summary>
internal static class TiledTests
{
    private const uint FlipX = 1u << 31, FlipY = 1u << 30, Diagonal = 1u << 29, Hexagonal = 1u << 28;

    public static void EveryFlipOfEveryTileStandsWhereTiledDrawsIt()
    {
        var random = new Random(5);
        foreach (Vec2 cell in new[] { V(8, 8), V(12, 8) })
        {
            Vec2[] sizes = [default, cell, V(16, 24), V(4, 4)], offsets = [default, default, V(3, -2), default];
            var shapes = new TiledShapes(cell.X, cell.Y);
            for (uint id = 1; id < sizes.Length; id++)
            {
                shapes.Define(id, sizes[id], Figures(sizes[id]), offset: offsets[id]);
            }

            uint[] gids = Enumerable.Range(0, 48).Select(i => (uint)random.Next(4) | ((uint)i << 29) | (i % 5 == 0 ? Hexagonal : 0)).ToArray();
            using var world = new World();
            True(shapes.AddLayer(world, gids, 8, V(100, 50)).Length > 1);
            for (int sample = 0; sample < 3000; sample++)
            {
                Vec2 point = V(random.Next(-10, 120) + 0.3f, random.Next(-30, 60) + 0.55f);
                bool expected = Enumerable.Range(0, gids.Length).Any(i =>
                {
                    Vec2 size = sizes[gids[i] & 3], drawn = (gids[i] & Diagonal) != 0 ? V(size.Y, size.X) : size;
                    Vec2 topLeft = V(i % 8 * cell.X, (((i / 8) + 1) * cell.Y) - drawn.Y) + offsets[gids[i] & 3];
                    return (gids[i] & 3) != 0 && IsSolid(Unflip(point - topLeft, drawn, gids[i]), size);
                });
                Equal(expected, world.QueryPointAny(point + V(100, 50)));
            }
        }
    }

    public static void TileObjectsAreTurnedFlippedAndScaled()
    {
        var random = new Random(6);
        Vec2 size = V(16, 8), offset = V(2, 1);
        for (int round = 0; round < 60; round++)
        {
            Vec2 alignment = V(random.Next(3) / 2f, random.Next(3) / 2f);
            var shapes = new TiledShapes(8, 8);
            shapes.Define(7, size, Figures(size), offset: offset, alignment: alignment);
            var figure = new TiledFigure
            {
                Gid = 7 | ((uint)round << 30),
                Position = V(30, 40),
                Size = V(random.Next(5, 60), random.Next(5, 60)),
                Rotation = random.Next(-360, 360),
            };
            Shape shape = shapes.ShapeOf(figure);
            float cos = (float)Math.Cos(figure.Rotation * Math.PI / 180), sin = (float)Math.Sin(figure.Rotation * Math.PI / 180);
            for (int sample = 0; sample < 50; sample++)
            {
                Vec2 drawn = V(random.Next(-2, 18) + 0.3f, random.Next(-2, 10) + 0.55f);
                float x = (((drawn.X + offset.X) / size.X) - alignment.X) * figure.Size.X, y = (((drawn.Y + offset.Y) / size.Y) - alignment.Y) * figure.Size.Y;
                Equal(IsSolid(Unflip(drawn, size, figure.Gid), size), shape.Contains(figure.Position + V((x * cos) - (y * sin), (x * sin) + (y * cos))));
            }
        }
    }

    public static void PlainObjectsTurnAboutTheirPosition()
    {
        var shapes = new TiledShapes(8, 8);
        var figure = new TiledFigure { Position = V(10, 20), Size = V(4, 2), Rotation = -270, Points = [V(0, 0), V(4, 0), V(0, 2)] };
        foreach (TiledFigureKind kind in new[] { TiledFigureKind.Rectangle, TiledFigureKind.Ellipse, TiledFigureKind.Capsule, TiledFigureKind.Polygon, TiledFigureKind.Polyline })
        {
            Shape box = shapes.ShapeOf(figure with { Kind = kind }).Enclose();
            Near(8, 20, box.A);
            Near(10, 24, box.B);
            shapes.Define(1, V(32, 32), [figure with { Kind = kind }]);
            Near(20, -8, shapes.ShapeOf(new() { Gid = 1, Size = V(64, 32) }).Enclose().B);
        }

        Near(12, 24, shapes.ShapeOf(figure with { Gid = 99 | FlipX }).Enclose().B);
    }

    public static void TilesKeepTheirFlagsAndUndefinedOnesMayBeEmpty()
    {
        var shapes = new TiledShapes(8, 8);
        shapes.Define(1, V(8, 8), null, oneWay: true, layers: 4);
        shapes.Define(2, V(8, 16), null, oneWay: true, layers: 4);
        shapes.Define(3, V(8, 8), []);
        using var world = new World();
        shapes.AddLayer(world, [1, 2, 3, 9], 4);
        bool[] Solid(QueryFilter filter) => Enumerable.Range(0, 4).Select(i => world.QueryPointAny(V((8 * i) + 4, 4), filter)).ToArray();
        Sequence(Solid(default), true, true, false, true);
        Sequence(Solid(QueryFilter.Only(4)), true, true, false, false);
        Near(-30, world.Move(Box(2, 9, 14, 10), V(0, -30), new() { Up = V(0, -1) }).Position.Y);
        world.Clear();
        shapes.UndefinedTilesAreSolid = false;
        shapes.AddLayer(world, [1, 2, 3, 9], 4);
        Sequence(Solid(default), true, true, false, false);
    }

    // An L with arms of different lengths, which no flip maps to itself.
    private static TiledFigure[] Figures(Vec2 size) =>
    [
        new() { Size = V(size.X, size.Y / 4) },
        new() { Kind = TiledFigureKind.Polygon, Position = V(0, 1), Points = [V(0, 0), V(size.X / 4, 0), V(size.X / 4, (size.Y / 2) - 1), V(0, (size.Y / 2) - 1)] },
    ];

    private static bool IsSolid(Vec2 point, Vec2 size) =>
        point.X > 0 && point.Y > 0 && ((point.X < size.X && point.Y < size.Y / 4) || (point.X < size.X / 4 && point.Y < size.Y / 2));

    private static Vec2 Unflip(Vec2 point, Vec2 drawnSize, uint gid)
    {
        float x = (gid & FlipX) != 0 ? drawnSize.X - point.X : point.X, y = (gid & FlipY) != 0 ? drawnSize.Y - point.Y : point.Y;
        return (gid & Diagonal) != 0 ? V(y, x) : V(x, y);
    }
}
