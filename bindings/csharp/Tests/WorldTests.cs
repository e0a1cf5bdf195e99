using System.Threading.Tasks;

namespace Graze2D.Tests;

internal static class WorldTests
{
    public static void PairsAndQueriesAgreeWithBruteForce()
    {
        var random = new Random(1);
        Shape[] shapes = Enumerable.Range(0, 200)
            .Select(i => (i % 2 == 0 ? Shape.Circle(3) : Shape.Box(6, 4)).At(random.Next(60), random.Next(60)))
            .ToArray();
        using var world = new World();
        BodyId[] bodies = world.AddRange(shapes, shapes.Select((_, i) => new BodyOptions { User = (ulong)i }).ToArray());
        Results<BodyPair> pairs = world.FindPairs();
        Equal(shapes.Select((shape, i) => shapes.Take(i).Count(shape.Meets)).Sum(), pairs.Count);
        True(pairs.All(pair => bodies[pair.UserA] == pair.A && shapes[pair.UserA].Relate(shapes[pair.UserB]) == pair.Relation));
        Equal(pairs.Count, world.FindContacts().Count);

        world.Prepare();
        Parallel.For(0, shapes.Length, i =>
        {
            var found = new Results<BodyMatch>(0);
            Equal(shapes.Count(shapes[i].Meets), world.Query(shapes[i], found).Count);
            Equal(shapes.Count(shapes[i].Meets) - 1, world.QueryBody(bodies[i], found).Count);
            Equal(found.Count > 0, world.QueryBodyAny(bodies[i]));
            Equal(found.Count > 0, world.QueryAny(shapes[i], QueryFilter.Except(bodies[i])));
            Equal(shapes.Count(Box(i, 0, 3, 9).Meets), world.QueryBox(V(i, 0), V(3, 9), found).Count);
            Equal(shapes.Any(Box(i, 0, i + 1, 9).Meets), world.QueryBoxAny(V(i, 0), V(i + 1, 9)));
            Equal(shapes.Count(shape => shape.Contains(V(i, 9))), world.QueryPoint(V(i, 9), found).Count);
            Equal(found.Count > 0, world.QueryPointAny(V(i, 9)));
        });
    }

    public static void ResultsOfTwoBodiesNameTheOther()
    {
        using var world = new World();
        BodyId a = world.Add(Shape.Circle(1)), b = world.Add(Shape.Circle(2)), far = world.Add(Box(8, 8, 9, 9));
        BodyPair pair = world.FindPairs()[0];
        True(pair.Involves(a, out BodyId other) && other == b && pair.Involves(b, out other) && other == a);
        True(!pair.Involves(far, out other) && other.IsNone && !pair.Involves(default, out _));
        True(world.TakeEvents()[0].Involves(b, out other) && other == a);
        True(world.FindContacts()[0].Involves(a, out other) && other == b);
    }

    public static void CastsAndNearest()
    {
        using var world = new World();
        BodyId far = world.Add(Box(30, -5, 40, 5), null, new() { Layers = 2, User = 7 }), near = world.Add(Box(10, -5, 20, 5));
        True(world.TryCastRay(V(0, 0), V(100, 0), out Hit hit) && hit.Body == near);
        True(world.TryCast(Shape.Circle(5), V(100, 0), out hit, QueryFilter.Only(2)) && hit.Body == far && hit.User == 7);
        Near(0.25f, hit.Fraction);
        Sequence(world.CastRayAll(V(0, 0), V(100, 0), new(0)).Select(it => it.Body), near, far);
        Sequence(world.CastAll(Shape.Circle(V(50, 0), 1), V(-100, 0), new(0)).Select(it => it.Body), far, near);
        True(world.CastRayAny(V(0, 0), V(11, 0)) && !world.CastRayAny(V(0, 0), V(9, 0)));
        True(world.CastAny(Shape.Circle(2), V(9, 0)) && !world.CastAny(Shape.Circle(2), V(7, 0)));
        Sequence(world.CastRays([V(0, 0), V(35, 9)], [V(1, 0), V(0, -9)], 2, new(0)).Select(it => it.Body), default, far);
        using Geometry wedge = Geometry.Polygon([V(0, 0), V(2, 0), V(0, 2)]);
        Shape[] movers = [Shape.Circle(1), Shape.Circle(V(35, 9), 1), wedge.At(V(0, 0))];
        Vec2[] motions = [V(1, 0), V(0, -9), V(9, 0)];
        Sequence(world.CastShapes(movers, motions, 3, new(0)).Select(it => it.Body), default, far, near);
#if NET
        Sequence(world.CastShapes(movers.AsSpan(1, 1), [new(0, -9)], new(0)).Select(it => it.Body), far);
#endif
        True(world.CastShapes([], [], 0, new(0)).Count == 0);

        True(world.TryFindNearest(Shape.Point(V(27, 0)), out Neighbor neighbor) && neighbor.Body == far);
        Near(3, neighbor.Gap.Distance);
        True(!world.TryFindNearest(Shape.Point(V(27, 0)), out _, 2));
        Sequence(world.FindNearest(Shape.Circle(1), int.MaxValue, new(0)).Select(it => it.Body), near, far);
        Equal(4, world.FindStrokes(V(0, -9), V(25, 9), new(0)).Count(stroke => stroke.Body == near));
    }

    public static void BodiesKeepWhatTheyAreGiven()
    {
        using var world = new World(new() { SkipTouching = true, Tag = 5, Method = PairMethod.Sweep });
        world.Reserve(10);
        BodyId[] bodies = [world.Add(Box(0, 0, 1, 1), "first"), world.Add(Box(1, 0, 2, 1))];
        Equal(0, world.FindPairs().Count);

        BodyId body = bodies[0];
        world.SetPoses(bodies, [new Pose(V(1, 2), 3, true)], 1);
        True(world.GetPose(body) is { Position: { X: 1, Y: 2 }, Angle: 3, Mirrored: true });
        world.SetShape(body, Shape.Capsule(V(1, 2), V(3, 4), 5));
        True(world.GetShape(body) is { Kind: ShapeKind.Segment, A.X: 1, B.Y: 4, Radius: 5, Pose.Angle: 0 });
        world.SetLayers(body, 6, 8);
        True(world.GetLayers(body, out ulong ignore) == 6 && ignore == 8);
        world.SetUser(body, ulong.MaxValue);
        Equal(ulong.MaxValue, world.GetUser(body));
        world.SetFlags(body, BodyFlags.OneWay);
        world.SetEnabled(body, false);
        True(world.GetFlags(body) == (BodyFlags.OneWay | BodyFlags.Disabled) && !world.IsEnabled(body));

        world.SetOwner(bodies[1], bodies);
        True(world.TryGetOwners(bodies[1], body, out string name, out BodyId[] array) && name == "first" && array == bodies);
        True(!world.TryGetOwners(bodies[1], body, out string _, out string _) && !world.TryGetOwner(body, out Array _));

        world.RemoveRange(bodies, 1);
        True(!world.Contains(body) && !world.TryRemove(body) && world.GetOwner(body) == null && world.Count == 1);
        world.Clear();
        True(world.Count == 0 && world.GetOwner(bodies[1]) == null);
    }

    public static void AnEndEventStillFindsTheOwnerOfARemovedBody()
    {
        using var world = new World();
        BodyId[] bodies = Enumerable.Range(0, 10).Select(i => world.Add(Shape.Circle(1), $"{i}")).ToArray();
        Equal(45, world.TakeEvents().Count(it => it.Began));
        world.Remove(bodies[0]);
        Equal(9, world.TakeEvents().Count(it => it.Ended && world.TryGetOwners(it.A, it.B, out string _, out string _)));
        Equal(0, world.TakeEvents().Count);
        True(world.GetOwner(bodies[0]) == null, "the owner is let go");
    }

    public static void RestoringRewindsBodiesAndOwners()
    {
        using var world = new World();
        BodyId old = world.Add(Shape.Circle(1), "old");
        using World saved = world.Clone();
        world.Remove(old);
        BodyId young = world.Add(Shape.Circle(2), "young");
        world.Restore(saved);
        world.Restore(world);
        True(world.GetShape(old).Radius == 1 && "old".Equals(world.GetOwner(old)));
        True(!world.Contains(young) && world.GetOwner(young) == null);
    }

    public static void ASolidCarriesAndCrushesAWholePixelMover()
    {
        using var world = new World();
        using var ladder = new TileMap([0, 0], 1, 16, 16, [new Tile(Box(0, 0, 16, 16), oneWay: true, stacked: true)]);
        world.Add(ladder);
        var options = new MoverOptions { Up = V(0, -1), PixelSize = 1, CornerCorrection = 2, NoCeilingSlide = true, OneWaySide = V(0, -1) };
        Near(2, 16, world.Move(Box(0, -8, 4, 0).At(2, 4), V(0, 30), options).Position);

        BodyId lift = world.Add(Box(50, 0, 90, 4));
        world.Add(Box(50, -40, 90, -30));
        Passenger[] hero = [new(world.Add(Box(0, -8, 4, 0).At(60, 0)))];
        Near(61, 0, world.Move(hero[0].Body, V(1.25f, 1), options, ref hero[0].State).Position);
        Near(0.25f, 0, hero[0].State.Remainder);
        world.MoveSolid(lift, new Pose(V(3, -10), 0), options, hero);
        Near(3, -10, hero[0].Offset);
        True(hero[0].Carried && !hero[0].Pushed && !hero[0].Crushed);
        world.MoveSolid(lift, new Pose(V(3, -25), 0), options, hero);
        True(hero[0].Crushed);
    }

    public static void AMoverLandsSlidesAndDropsThrough()
    {
        using var world = new World();
        using var floor = new TileMap([1, 1], 2, 16, 16, [default, new Tile(Box(0, 0, 16, 16), oneWay: true)]);
        BodyId ground = world.Add(floor), hero = world.Add(Box(0, -8, 4, 0).At(2, -3));
        var options = new MoverOptions { Up = V(0, -1) };
        MoverState state = default;
        MoveResult result = world.Move(hero, V(20, 6), options, ref state);
        Near(22, 0, result.Position);
        True(result.OnFloor && !result.OnWall && result.Floor.Body == ground && state.Floor == ground);
        Equal(SurfaceKind.Floor, result.GetSurface(result.SurfaceCount - 1).Kind);
        Equal(result.Position, world.GetPose(hero).Position);
        Near(22, 5, world.Move(hero, V(0, 5), options with { DropThrough = true }, ref state).Position);
    }
}
