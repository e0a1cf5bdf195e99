using System.Collections.Generic;

namespace Graze2D;

/// <summary>
/// Turns the tile layers and objects of an orthogonal Tiled map into shapes that stand where Tiled draws them. It takes
/// the numbers from any parser. Define the tiles first.
/// </summary>
/// <param name="tileWidth">The map's attribute tilewidth.</param>
/// <param name="tileHeight">The map's attribute tileheight.</param>
public sealed class TiledShapes(float tileWidth, float tileHeight)
{
    // The bit below the three flips turns the tiles of hexagonal maps.
    private const uint IdBits = (1 << 28) - 1;
    private const int FirstFlipBit = 29;

    // Shapes are drawn by hand, so one that sticks out of its cell by no more pixels than this is cut off.
    private const float Slack = 1;

    private readonly Dictionary<uint, Definition> definitions = [];
    private readonly Dictionary<uint, Geometry> ofObjects = [];

    /// <summary>
    /// Whether a tile that was not defined is a full box, as in a layer that is drawn only for collisions. Otherwise it
    /// is empty in a layer. As an object it is always a box.
    /// </summary>
    public bool UndefinedTilesAreSolid { get; set; } = true;

    /// <summary>Gives a tile its collision shapes. With none, it meets nothing.</summary>
    /// <param name="gid">The tile set's firstgid, plus the tile's id.</param>
    /// <param name="size">The size of the tile's image.</param>
    /// <param name="figures">The objects of its collision editor, or null for a box of its size.</param>
    /// <param name="oneWay">Whether a mover passes it from below, in a layer.</param>
    /// <param name="layers">Its <see cref="Tile.Layers"/>, in a layer.</param>
    /// <param name="offset">The tile set's tileoffset.</param>
    /// <param name="alignment">
    /// The tile set's objectalignment, from (0, 0) for topleft to (1, 1) for bottomright. Null is bottomleft.
    /// </param>
    public void Define(
        uint gid, Vec2 size, IEnumerable<TiledFigure>? figures, bool oneWay = false, ulong layers = 0, Vec2 offset = default,
        Vec2? alignment = null)
    {
        if (!(size.X > 0 && size.Y > 0))
        {
            throw new ArgumentOutOfRangeException(nameof(size), size, "A tile's width and height must be positive.");
        }

        // A tile object may be stretched, which would leave a true circle round.
        List<Shape> parts = new List<TiledFigure>(figures ?? [new() { Size = size }]).ConvertAll(figure => Plain(figure, false));
        definitions[gid & IdBits] = new(Geometry.Compound([.. parts]), size, oneWay, layers, offset, alignment ?? new Vec2(0, 1));
        ofObjects.Clear();
    }

    /// <summary>The shape of an object, at its place and angle. Those of one tile share their geometry.</summary>
    public Shape ShapeOf(TiledFigure figure)
    {
        if ((figure.Gid & IdBits) == 0)
        {
            return Plain(figure, true);
        }

        bool hasSize = figure.Size.X != 0 || figure.Size.Y != 0;
        if (!definitions.TryGetValue(figure.Gid & IdBits, out Definition? tile))
        {
            Vec2 size = hasSize ? figure.Size : new Vec2(tileWidth, tileHeight);
            return Shape.Box(new Vec2(0, -size.Y), new Vec2(size.X, 0)).At(PoseOf(figure));
        }

        // The scale is about the position, so the alignment goes into the geometry.
        if (!ofObjects.TryGetValue(figure.Gid, out Geometry? geometry))
        {
            var corner = new Vec2(-tile.Alignment.X * tile.Size.X, -tile.Alignment.Y * tile.Size.Y);
            ofObjects[figure.Gid] = geometry = tile.Flipped((TileFlips)(figure.Gid >> FirstFlipBit), corner);
        }

        Shape shape = geometry.ToShape().At(PoseOf(figure));
        return hasSize && figure.Size != tile.Size ? shape.Scaled(figure.Size.X / tile.Size.X, figure.Size.Y / tile.Size.Y) : shape;
    }

    /// <summary>
    /// Adds a tile layer to a world, from its global tile ids row after row, with their flip bits. The first body is a
    /// <see cref="TileMap"/>. Each tile whose shape reaches out of its cell follows as a body of its own.
    /// </summary>
    public BodyId[] AddLayer(World world, uint[] gids, int columns, Vec2 offset = default, BodyOptions options = default)
    {
        Guard.NotNull(world, nameof(world));
        var cells = new ushort[Guard.NotNull(gids, nameof(gids)).Length];
        var indices = new Dictionary<uint, ushort> { [0] = 0 };
        var large = new Dictionary<uint, Tile>();
        List<Tile> palette = [default];
        for (int i = 0; i < gids.Length; i++)
        {
            if (!indices.TryGetValue(gids[i], out cells[i]))
            {
                Tile tile = TileOf(gids[i]);
                if (tile.Shape.Kind != ShapeKind.None && SticksOut(tile.Shape))
                {
                    large[gids[i]] = tile;
                }
                else if (tile.Shape.Kind != ShapeKind.None)
                {
                    cells[i] = palette.Count <= ushort.MaxValue
                        ? (ushort)palette.Count
                        : throw new ArgumentException("A layer may have 65,535 different tiles.", nameof(gids));
                    palette.Add(tile.Clipped());
                }

                indices[gids[i]] = cells[i];
            }
        }

        List<Shape> shapes = [new TileMap(cells, columns, tileWidth, tileHeight, [.. palette]).At(offset)];
        List<BodyOptions> settings = [options];
        for (int i = 0; i < gids.Length; i++)
        {
            if (large.TryGetValue(gids[i], out Tile tile))
            {
                shapes.Add(tile.Shape.At(offset + new Vec2(i % columns * tileWidth, i / columns * tileHeight)));
                settings.Add(options with
                {
                    Layers = tile.Layers == 0 ? options.Layers : tile.Layers,
                    Flags = options.Flags | (tile.OneWay ? BodyFlags.OneWay : 0),
                });
            }
        }

        return world.AddRange([.. shapes], [.. settings]);
    }

    // Whole quarter turns come out as the floats that poses take as exact.
    private static Pose PoseOf(TiledFigure figure) => new(figure.Position, (float)(figure.Rotation * (Math.PI / 180)));

    private static Shape Plain(TiledFigure figure, bool mayBeRound)
    {
        Vec2 size = figure.Size;
        float radius = Math.Min(Math.Abs(size.X), Math.Abs(size.Y)) / 2;
        var inset = new Vec2(size.X < 0 ? -radius : radius, size.Y < 0 ? -radius : radius);
        Shape shape = figure.Kind switch
        {
            TiledFigureKind.Rectangle => Shape.Box(default(Vec2), size),
            TiledFigureKind.Ellipse when size.X != size.Y || !mayBeRound => Geometry.Ellipse(default(Vec2), size),
            TiledFigureKind.Capsule when !mayBeRound && radius > 0 => Shape.Capsule(inset, size - inset, radius).Union(Geometry.Compound()),
            TiledFigureKind.Ellipse or TiledFigureKind.Capsule => Shape.Capsule(inset, size - inset, radius),
            TiledFigureKind.Polygon => Geometry.Polygon(Guard.NotNull(figure.Points, "figure.Points")),
            TiledFigureKind.Polyline => Geometry.Polyline(Guard.NotNull(figure.Points, "figure.Points")),
            _ => throw new ArgumentOutOfRangeException(nameof(figure), figure.Kind, "That is no TiledFigureKind."),
        };
        return shape.At(PoseOf(figure));
    }

    private bool SticksOut(Shape shape) =>
        !Shape.Box(new Vec2(-Slack, -Slack), new Vec2(tileWidth + Slack, tileHeight + Slack)).Contains(shape);

    private Tile TileOf(uint gid)
    {
        if (!definitions.TryGetValue(gid & IdBits, out Definition? tile))
        {
            bool isSolid = UndefinedTilesAreSolid && (gid & IdBits) != 0;
            return isSolid ? new(Shape.Box(default(Vec2), new Vec2(tileWidth, tileHeight))) : default;
        }

        // Tiled puts the lower left corner of the image, after the flips, on that of the cell.
        var flips = (TileFlips)(gid >> FirstFlipBit);
        Geometry geometry = tile.Flipped(flips, new Vec2(0, tileHeight - tile.SizeAfter(flips).Y));
        return geometry.ToShape().Meets(geometry) ? new Tile(geometry, tile.OneWay).OnLayers(tile.Layers) : default;
    }

    private sealed class Definition(Geometry geometry, Vec2 size, bool oneWay, ulong layers, Vec2 offset, Vec2 alignment)
    {
        public Vec2 Size => size;

        public bool OneWay => oneWay;

        public ulong Layers => layers;

        public Vec2 Alignment => alignment;

        public Vec2 SizeAfter(TileFlips flips) => (flips & TileFlips.Diagonal) != 0 ? new Vec2(size.Y, size.X) : size;

        /// <summary>A copy that is flipped within its image, whose top left then stands at <paramref name="corner"/>.</summary>
        public Geometry Flipped(TileFlips flips, Vec2 corner)
        {
            bool flipX = (flips & TileFlips.X) != 0, flipY = (flips & TileFlips.Y) != 0;
            Vec2 right = new(flipX ? -1 : 1, 0), down = new(0, flipY ? -1 : 1), after = SizeAfter(flips);
            Vec2 shift = corner + offset + new Vec2(flipX ? after.X : 0, flipY ? after.Y : 0);
            return (flips & TileFlips.Diagonal) != 0 ? geometry.Transformed(down, right, shift) : geometry.Transformed(right, down, shift);
        }
    }
}
