using System.Runtime.CompilerServices;
using Graze2D.Native;

namespace Graze2D.Tests;

internal static class MisuseTests
{
    public static void ExceptionsCarryTheNativeMessage()
    {
        Vec2[] points = [V(0, 0), V(1, float.NaN)];
        Equal(GrazeError.Argument, Throws<GrazeException>(() => Geometry.Polygon(points), "points[1].Y is NaN").Error);
        Throws<GrazeException>(() => default(Shape).GetArea(), "shape.Kind is 0, which is no ShapeKind (");
        Throws<GrazeException>(() => Geometry.Polygon([V(0, 0)], [-1]));

        using World world = new(), other = new();
        BodyId foreign = other.Add(Shape.Circle(1));
        Equal(GrazeError.Handle, Throws<GrazeException>(() => world.Remove(foreign), "GrazeError.Handle").Error);
        Throws<GrazeException>(() => world.SetOwner(foreign, "owner"));
    }

    public static void MessagesUseTheNamesOfCSharp()
    {
        using var world = new World();
        Shape bad = Shape.Circle(-1), good = Shape.Circle(1);
        Throws<GrazeException>(() => bad.Meets(good), "this.Radius is negative (-1.0)");
        Throws<GrazeException>(() => good.TryPushOut(bad, out Vec2 _), "obstacle.Radius");
        Throws<GrazeException>(() => good.TryCast(default, good, new Motion(V(float.NaN, 0)), out _), "targetMotion.Translation.X");
        Throws<GrazeException>(() => world.Move(good, V(0, 0), new() { StepHeight = -1 }), "options.StepHeight");
        Throws<GrazeException>(() => world.TryFindNearest(good, out _, float.NaN), "maxDistance is NaN");
        Throws<GrazeException>(() => Geometry.Mask(new byte[9], new(2, 1) { RowStride = 1 }), "layout.RowStride");
        Throws<GrazeException>(() => Geometry.Polygon([V(0, 0)], [2]), "ringSizes add up");
        Throws<GrazeException>(() => good.Enclose((Volume)9), "which is no Volume (GrazeError.Argument)");
    }

    public static void CountsAreCheckedAgainstArrays()
    {
        using var world = new World();
        Throws<ArgumentException>(() => world.SetPoses(new BodyId[2], new Pose[1], 2), "poses");
        Throws<ArgumentException>(() => world.CastRays(new Vec2[1], new Vec2[2], 2, new()), "origins");
        Throws<ArgumentException>(() => world.AddRange(new Shape[2], new BodyOptions[1]), "options");
        Throws<ArgumentOutOfRangeException>(() => world.RemoveRange(new BodyId[1], -1));
        Throws<ArgumentNullException>(() => world.QueryPoint(V(0, 0), null));
        Throws<ArgumentOutOfRangeException>(() => _ = world.FindPairs()[0]);
        world.SetPoses([], [], 0);
        Equal(0, world.AddRange([]).Length);
    }

    public static void RefillingResultsInTheirOwnLoopIsNoticed()
    {
        using var world = new World();
        world.Add(Shape.Circle(1));
        var found = new Results<BodyMatch>();
        Throws<InvalidOperationException>(() => _ = world.QueryPoint(V(0, 0), found).Sum(it => world.QueryBody(it.Body, found).Count), "filled again");
    }

    public static void DisposalMayComeInAnyOrderAndTwice()
    {
        Geometry geometry = Geometry.Polyline([V(0, 0), V(1, 0)]);
        Shape shape = geometry;
        var world = new World();
        world.Add(shape);
        geometry.Dispose();
        geometry.Dispose();
        True(world.QueryPointAny(V(1, 0)));
        Equal(GrazeError.Handle, Throws<GrazeException>(() => shape.GetArea()).Error);
        Throws<ObjectDisposedException>(() => geometry.ToShape());
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.FindPairs());
    }

    public static void ABodysShapeOutlivesItsDisposedGeometry()
    {
        using var world = new World();
        Shape first = Triangle().At(5, 0);
        BodyId body = world.Add(first);
        True(world.GetShape(body).Geometry == first.Geometry);
        first.Geometry.Dispose();
        BodyId copy = world.Add(world.GetShape(body));
        world.Remove(body);
        Collect();
        Near(2, world.GetShape(copy).GetArea());
        Near(5, 0, world.GetShape(copy).Pose.Position);
    }

    public static void ShapesAndBodiesKeepTheirGeometryFromTheFinalizer()
    {
        using var world = new World();
        Shape shape = Triangle();
        BodyId body = world.Add(Triangle());
        Collect();
        Near(2, shape.GetArea());
        Near(2, world.GetShape(body).GetArea());
    }

    public static void TheFinalizerFreesWhatWasForgotten()
    {
        ulong[] handles = Enumerable.Range(0, 100).Select(_ => ForgottenWorld()).ToArray();
        Collect();

        // Mono scans stacks conservatively, so it may keep a few.
        True(handles.Count(handle => NativeMethods.graze_world_prepare(handle) == NativeMethods.GRAZE_ERROR_HANDLE) > 90);
    }

    private static Shape Triangle() => Geometry.Polygon([V(0, 0), V(2, 0), V(0, 2)]);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ulong ForgottenWorld() => new World().Handle;

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
