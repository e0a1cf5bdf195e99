using System.Diagnostics;

namespace Graze2D.Tests;

internal static class ComfortTests
{
    internal enum Layer { Wall = 1, Enemy = 2, Last = int.MinValue }

    private enum Counted { Player, Enemy, Wall, Shot }

    public static void OptionsAreNotTakenForAnOwner()
    {
        using var world = new World();
        BodyOptions options = new() { Layers = 2, Flags = BodyFlags.Fast };
        BodyOptions? maybe = options;
        Shape ball = Shape.Circle(1);
        BodyId[] bodies =
        [
            world.Add(ball, options),
            world.Add(ball, maybe),
            world.Add(ball, new() { Layers = 2, Flags = BodyFlags.Fast }),
            world.Add(new Microsoft.Xna.Framework.Rectangle(), options),
            world.Add(ball, null, options),
            world.Add(ball, default, options),
        ];
        True(bodies.All(body => world.GetLayers(body, out _) == 2 && world.GetFlags(body) == BodyFlags.Fast && world.GetOwner(body) is null));
        Equal(0, world.GetOwner(world.Add(ball, 0)));
        Equal(null, world.GetOwner(world.Add(ball, default)));
#pragma warning disable CS0618 // tools/csharp/package-test.sh checks the warning.
        Equal(V(1, 2), world.GetOwner(world.Add(ball, V(1, 2), options)));
#pragma warning restore CS0618
    }

    public static void AnEnumNamesLayersIfItHasABitForEach()
    {
        BodyOptions options = new BodyOptions().On(Layer.Enemy | Layer.Last).Ignoring(Layer.Wall).Ignoring(Layer.Enemy);
        True(options.Layers == 0x8000_0002 && options.Ignore == 3);
        Sequence([options.Meeting(Layer.Wall).Ignore, new QueryFilter().On(Layer.Wall).Ignore, new MoverOptions().BlockedBy(Layer.Wall).Ignore], ~1ul, ~1ul, ~1ul);
        Equal(2ul, new Tile(Box(0, 0, 1, 1)).On(Layer.Enemy).Layers);
        Throws<ArgumentException>(() => options.On(Counted.Enemy), "1, 2, 4, 8");
        Throws<ArgumentException>(() => options.On(default(Layer)), "no layer");
    }

    public static void ShortcutsKeepTheRestOfThePose()
    {
        using var world = new World();
        BodyId[] bodies = [world.Add(Box(0, 0, 4, 4).Turned(1).Mirrored())];
        world.SetPosition(bodies[0], V(1, 2));
        world.Reshape(bodies[0], Box(0, 0, 8, 8));
        Equal(new Pose(V(1, 2), 1, true), world.GetPose(bodies[0]));
        world.SetPositions(bodies, [V(3, 4)]);
        world.MoveSolid(bodies[0], V(5, 6), default, new Passenger[0]);
        Equal(new Pose(V(5, 6), 1, true), world.GetPose(bodies[0]));
        world.SetPoses(bodies, [V(7, 8)]);
        Equal(new Pose(7, 8), world.GetPose(bodies[0]));
        Throws<ArgumentException>(() => world.SetPoses(bodies, new Vec2[2]), "positions");

        world.Subtract(bodies[0], Box(0, 0, 9, 10));
        world.Subtract(bodies[0], Box(14, 15, 99, 99));
        Throws<GrazeException>(() => world.Subtract(bodies[0], Shape.Circle(-1)), "cutter.Radius");
        Near(64 - 4 - 1, world.GetShape(bodies[0]).GetArea());
        Equal(new Pose(7, 8), world.GetPose(bodies[0]));
    }

    public static void AWorldMayChangeWhileItIsWalked()
    {
        using var world = new World();
        BodyId[] bodies = world.AddRange([Shape.Circle(1), Shape.Circle(2), Shape.Circle(3)]);
        Equal(9, world.Sum(_ => world.Count(_ => true)));
        List<BodyId> walked = [];
        foreach (BodyId body in world)
        {
            walked.Add(body);
            world.TryRemove(bodies[1]);
            world.Add(Shape.Circle(1));
        }

        Sequence(walked, bodies[0], bodies[2]);
    }

    public static void ATileMapTakesRowsOfInts()
    {
        using var map = new TileMap(new[,] { { 0, 0, 1 }, { 0, 0, 0 } }, 4, 8);
        True(map.Columns == 3 && map.Rows == 2 && map[2, 0] == 1);
        Throws<ArgumentException>(() => new TileMap(new[,] { { 0, 0 }, { 65536, 0 } }, 1, 1).Dispose(), "tiles[1, 0] is 65536");
    }

    public static void ResultsDescribeThemselves()
    {
        Box(2.5f, -1, 3, 1).TryCastRay(V(0, 0), V(5, 0), out Hit hit);
        True($"{hit}".StartsWith("hit at (2.5, 0), fraction 0.5, normal (-1, ", StringComparison.Ordinal), $"{hit}");
        Equal("[(1, 2)]", Points.FindHull([V(1, 2)], new()).ToString());
        IEnumerable<Type> results = typeof(Hit).Assembly.GetExportedTypes()
            .Where(type => type != typeof(TileEdit) && type.GetField("Raw", (System.Reflection.BindingFlags)(-1)) is not null);
        True(results.Count() > 20);
        Sequence(results.Where(type => !type.IsDefined(typeof(DebuggerDisplayAttribute), false) || Activator.CreateInstance(type).ToString() == type.FullName));
    }

    public static void TheCollectorHearsOfGrowthButNotOfChurn()
    {
        const int Side = 300;
        byte[] checkers = Enumerable.Range(0, Side * Side).Select(i => (byte)((i + (i / Side)) % 2)).ToArray();
        Geometry Mask() => Geometry.Mask(checkers, new(Side, Side) { PixelStride = 1 });
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Geometry[] masks = [Mask(), Mask(), Mask()];
        long most = MemoryPressure.Reported;
        True(masks[0].ByteCount > 1 << 20 && most >= 3 * masks[0].ByteCount);
        masks[0].Dispose();
        Equal(most, MemoryPressure.Reported);
        masks[0] = Mask();
        Equal(most, MemoryPressure.Reported);
        Array.ForEach(masks, mask => mask.Dispose());
        True(MemoryPressure.Reported < most / 4);

        using var world = new World();
        world.Reserve(200_000);
        True(MemoryPressure.Reported >= world.ByteCount && world.ByteCount > 4 << 20);
    }

#if NET
    public static void VectorsOfBothKindsMix()
    {
        System.Numerics.Vector2 position = new(1, 2);
        position += V(1, 1);
        True(position == V(2, 3) && V(2, 3) == position && position != V(0, 0) && V(5, 5) - position == V(3, 2));
        True(V(0, 0) == default && V(1, 2) == new Vec2(1, 2));
    }
#endif
}
