namespace Graze2D.Tests;

internal static class ShapeTests
{
    private static readonly Shape Square = Box(0, 0, 10, 10);
    private static readonly Vec2[] Ell = [V(0, 0), V(4, 0), V(4, 2), V(2, 2), V(2, 4), V(0, 4)];

    public static void RelationsAndContainment()
    {
        Equal(Relation.Touching, Square.Relate(Shape.Circle(V(12, 5), 2)));
        True(Square.Meets(Square.At(10, 0)) && !Square.Overlaps(Square.At(10, 0)) && Square.Overlaps(Square.At(9, 9)));
        True(Square.Contains(Box(1, 1, 2, 2)) && !Box(1, 1, 2, 2).Contains(Square));
        True(Square.Mirrored().Contains(V(-5, 5)) && Square.Mirrored().Mirrored().Contains(V(5, 5)));
        True(Square.Turned((float)Math.PI / 2).Contains(V(-10, 10)) && Square.Rounded(1).Contains(V(11, 5)));
        Equal(V(0, 1), Vec2.FromAngle((float)Math.PI / 2));
    }

    public static void Measures()
    {
        Gap gap = Square.GapTo(Shape.Point(V(13, 14)));
        Near(5, gap.Distance);
        Near(10, 10, gap.PointA);
        Near(13, 14, gap.PointB);
        True(Square.IsWithin(Shape.Point(V(13, 14)), 5) && !Square.IsWithin(Shape.Point(V(13, 14)), 4.9f));

        SurfacePoint nearest = Square.NearestSurface(V(9, 5));
        Near(-1, nearest.Distance);
        Near(10, 5, nearest.Point);
        Near(1, 0, nearest.Normal);

        True(Square.At(8, 1).TryPushOut(Square, out Vec2 move, out bool isShortest) && isShortest);
        Equal(V(2, 0), move);
        True(!Square.At(10, 1).TryPushOut(Square, out _));
    }

    public static void Casts()
    {
        True(Shape.Circle(V(-6, 5), 1).TryCast(V(10, 0), Square, out Hit hit) && !hit.StartedInside);
        Near(0.5f, hit.Fraction);
        Near(-1, 0, hit.Normal);
        True(Square.TryCastRay(V(5, 20), V(0, -40), out hit) && hit.Part == 2 && hit.Body.IsNone);
        Near(5, 10, hit.Point);
        True(Square.TryCastRay(V(5, 5), V(1, 0), out hit) && hit.StartedInside);
        True(!Square.TryCastRay(V(5, 20), V(0, 40), out hit) && hit.Fraction == 1);

        var door = Shape.Segment(V(0, 0), V(10, 0));
        True(door.TryCast(new Motion(default, (float)Math.PI), Box(-5, 2, 0, 4), default, out hit));
        Near(0.5f, hit.Fraction);
    }

    public static void ContactsAndCrossings()
    {
        Contact contact = Square.FindContacts(Box(9, 2, 20, 4), new()).Single();
        Near(1, 0, contact.Normal);
        Equal(2, contact.PointCount);
        Near(1, contact.GetPoint(1).Depth);
        Near(6, contact.GetPoint(0).Point.Y + contact.GetPoint(1).Point.Y);
        Throws<ArgumentOutOfRangeException>(() => contact.GetPoint(2));
        Sequence(Square.FindCrossings(Square.At(5, 5), new(0)).Select(it => it.Point).OrderBy(it => it.X), V(5, 10), V(10, 5));
    }

    public static void Lines()
    {
        var ray = new Line(V(-4, 5), V(-3, 5), LineExtent.Ray);
        True(ray.TryIntersect(new Line(V(0, 0), V(0, 10)), out Crossing crossing) && crossing.Kind == CrossingKind.Cross);
        Near(4, crossing.S);
        Near(0.5f, crossing.T);
        True(!new Line(ray.A, ray.B).TryIntersect(new Line(V(0, 0), V(0, 10)), out _));
        Near(2, ray.Nearest(V(1, 7)).Distance);
        Sequence(ray.FindPassages(Square, new(0)).Select(it => $"{it.Kind} {it.T}"), "Enter 4", "Leave 14");
    }

    public static void PolygonsAndTheirProperties()
    {
        using var polygon = Geometry.Polygon(Ell, null, new() { Method = PolygonMethod.Hierarchy, Volume = Volume.Circle });
        Shape shape = polygon;
        Near(12, shape.GetArea());
        Near(5f / 3, 5f / 3, shape.GetCentroid());
        True(shape.IsSimple() && !shape.IsConvex() && Square.IsConvex());
        Near(5, 6, polygon.At(1, 2).Enclose().B);
        Equal(5, shape.FindHull(new(0)).Count);
        Equal(6, shape.FindStrokes(new(0)).Count);

        using Geometry ring = Geometry.Polygon([.. Ell, V(-1, -1), V(5, -1), V(5, 5), V(-1, 5)], [6, 4]);
        Near(24, ring.ToShape().GetArea());
        using Geometry chain = Geometry.Polyline(Ell), large = polygon.Scaled(2, 3);
        True(!chain.ToShape().Contains(V(1, 1)) && chain.ToShape().Contains(V(1, 0)));
        Near(72, large.ToShape().GetArea());

        using var compound = Geometry.Compound(Square, polygon.At(20, 0));
        True(compound.ToShape().TryCastRay(V(30, 1), V(-30, 0), out Hit hit) && hit.Part == 1);
    }

    public static void AnyShapeScales()
    {
        using Geometry polygon = Geometry.Polygon(Ell), ellipse = Geometry.Ellipse(V(0, 0), V(4, 2));
        Shape scaled = polygon.ToShape().Scaled(-2).Scaled(V(1, 1.5f));
        True(scaled is { Kind: ShapeKind.Scaled, A.X: -2, A.Y: -3 } && scaled.Geometry == polygon);
        Near(72, scaled.GetArea());
        True(Shape.Capsule(V(1, 1), V(2, 3), 1).Scaled(2, -8) is { A.X: 2, B.Y: -24, Radius: 4 });
        Equal(32, ellipse.ToShape().FindHull(new(0)).Count);

        using var world = new World();
        Shape kept = world.GetShape(world.Add(scaled));
        True(kept is { Kind: ShapeKind.Scaled, A.Y: -3 });
        Near(72, kept.GetArea());
    }

    public static void LoosePointsBoxesAndSegments()
    {
        Sequence(Points.FindHull(Ell, new(0)), V(0, 0), V(4, 0), V(4, 2), V(2, 4), V(0, 4));
        Near((float)Math.Sqrt(8), Points.Enclose([V(0, 0), V(4, 4)], Volume.Circle).Radius);

        PointPair[] items = [new(V(0, 0), V(4, 4)), new(V(9, 9), V(8, 8)), new(V(0, 4), V(4, 0))];
        SegmentCrossing found = Segments.FindCrossings(items, new()).Single();
        True(found.A == 0 && found.B == 2 && found.Crossing.Point == V(2, 2));
        foreach (PairMethod method in Enum.GetValues(typeof(PairMethod)))
        {
            using var finder = new PairFinder(method);
            Sequence(finder.FindPairs(items, 3).Select(pair => $"{pair.A} {pair.B}"), "0 2");
            Equal(45, finder.FindPairs(new PointPair[10], 10).Count);
        }
    }

    public static void TileSets()
    {
        var ledge = new Tile(Box(0, 0, 8, 2));
        using var map = new TileMap([0, 1], 2, 8, 8, [ledge, ledge.Flipped(TileFlips.Diagonal | TileFlips.X)]);
        Equal(1, Shape.Point(V(15, 7)).FindParts(map, new(0)).Single().Part);
        Sequence(Box(0, 2, 16, 3).FindParts(map, new(0)).Select(found => found.Relation), Relation.Touching, Relation.Overlapping);

        var boulder = new Tile(Shape.Circle(V(4, 4), 9));
        Throws<GrazeException>(() => new TileMap([0], 1, 8, 8, [boulder]).Dispose(), "Tile.Clipped()");
        using var clipped = new TileMap([0], 1, 8, 8, [boulder.Clipped().Flipped(TileFlips.Y)]);
        Near(64, clipped.ToShape().GetArea());
    }

    public static void TileLayers()
    {
        var full = new Tile(Box(0, 0, 8, 8));
        using var map = new TileMap([0, 1], 2, 8, 8, [full.OnLayers(1UL << 40).Clipped().Flipped(TileFlips.X), full]);
        using var world = new World();
        world.Add(map.ToShape());
        True(world.TryCastRay(V(-8, 4), V(32, 0), out Hit hit) && hit.Part == 0);
        True(world.TryCastRay(V(-8, 4), V(32, 0), out hit, QueryFilter.Only(1)) && hit.Part == 1);
        True(world.TryCastRay(V(24, 4), V(-32, 0), out hit, QueryFilter.Only(1UL << 40)) && hit.Part == 0);
    }

    public static void TileMaps()
    {
        using var map = new TileMap([0, 0, 0, 1, 0, 1], 3, 16, 8, [default, new Tile(Box(0, 4, 16, 8))]);
        True(map.At(0, 0).TryCastRay(V(40, 0), V(0, 20), out Hit hit) && hit.Part == 5);
        Near(40, 12, hit.Point);
        using TileMap edited = map.Edited(new TileEdit(2, 1, 0));
        True(map[2, 1] == 1 && edited[2, 1] == 0 && edited.Rows == 2 && edited.Columns == 3);
        Throws<GrazeException>(() => new TileMap([2], 1, 1, 1).Dispose());
        Throws<GrazeException>(() => new TileMap([1], 0, 1, 1).Dispose());
    }

    public static void MasksAndSilhouettes()
    {
        byte[] alpha = [255, 255, 0, 255, 9, 0];
        var layout = new SpriteLayout(3, 2) { PixelStride = 1, Threshold = 9 };
        using Geometry mask = Geometry.Mask(alpha, layout), silhouette = Geometry.Silhouette(alpha, layout, 0);
        Near(3, mask.ToShape().GetArea());
        Near(3, silhouette.ToShape().GetArea());
        Equal(6, Geometry.TraceSilhouette(alpha, layout, 0, out int[] rings).Length);
        Sequence(rings, 6);
        Throws<GrazeException>(() => Geometry.Mask(alpha, new SpriteLayout(3, 2)));
    }

#if NET
    public static void SpansAndSystemNumerics()
    {
        System.Numerics.Vector2[] corners = [new(0, 0), new(4, 0), new(0, 4)];
        using Geometry triangle = Geometry.Polygon(corners), chain = Geometry.Polyline(corners);
        using var world = new World();
        BodyId[] bodies = world.AddRange([triangle, chain]);
        world.SetPoses(bodies, [new Pose(10, -1), new Pose(50, 50)]);
        System.Numerics.Vector2 point = world.CastRays(corners.AsSpan(0, 1), [new(20, 0)], new()).AsSpan()[0].Point;
        Near(10, 0, point);
        Throws<ArgumentException>(() => world.SetPoses(bodies, [default]), "poses");
        world.RemoveRange(bodies);
        Equal(0, world.Count);
    }
#endif
}
