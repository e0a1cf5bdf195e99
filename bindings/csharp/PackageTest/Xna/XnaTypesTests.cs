using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D.Tests;

internal static class XnaTypesTests
{
    private enum MyLayers { Wall = 1, Enemy = 2 }

    public static void NoMemberHasAnotherVector()
    {
        Type[] types = typeof(Shape).Assembly.GetTypes();
        True(types.Length > 50 && !types.Any(type => type.Name == "Vec2"));
        True(typeof(Shape).Assembly.GetReferencedAssemblies().All(it => it.Name != "Graze2D.Net"));
    }

    public static void ShapesTakeAndGiveTheFrameworksTypes()
    {
        Vector2 v = new(3, 4), position = v;
        Rectangle r = new(0, 0, 20, 6);
        Shape ball = Shape.Circle(v, 8);
        True(ball.Meets(r) && new Pose(v, 1f).Position == new Motion(v).Translation);
        ball.TryPushOut(new Rectangle(9, -50, 100, 100), out var push);
        position += push;
        Equal(new Vector2(1, 4), position);
        r = ball.Scaled(2).At(0.5f, 0).Bounds;
        Equal(new Rectangle(-16, -16, 33, 32), r);
        Vector2[] vectors = [Vector2.Zero, new(3, 0), v];
        Near(6, Geometry.Polygon(vectors).ToShape().GetArea());
        Near(6, Geometry.Polygon(new List<Vector2>(vectors)).ToShape().GetArea());
        Vector2[] ring = ball.Subtract(new Rectangle(-99, -99, 102, 200)).At(v).GetRings(out _);
        Equal(3, ring.Min(point => point.X));
        Equal(4, new TileMap(new int[3, 4], 16, 16).Columns);
    }

    public static void TexturesBecomeShapes()
    {
        var v = new Vector2(1, 0);
        using var texture = new Texture2D(new GraphicsDevice(), 3, 1);
        texture.SetData(new[] { default, Color.White, Color.White });
        using var collider = new SpriteCollider(texture);
        Equal(new Rectangle(0, 0, 2, 1), Geometry.Mask(texture, origin: v).ToShape().Bounds);
        True(Geometry.Silhouette(texture, 1.5f).ToShape().Meets(new Rectangle(1, 0, 2, 1)));
        Equal(new Rectangle(1, 0, 4, 2), collider.At(v, null, 0f, v, 2, SpriteEffects.None, 0f).Bounds);
        Equal(1, collider.At(v, rotation: 1f, origin: v).Pose.Angle);
    }

    public static void AWorldTakesAndGivesThem()
    {
        using var w = new World();
        Vector2 v = new(20, 0), position = default;
        BodyId wall = w.Add(new Rectangle(10, -5, 5, 10), new BodyOptions().On(MyLayers.Enemy)), id = w.Add(Shape.Circle(1).At(-2, 0));
        foreach (var h in w.CastRayAll(Vector2.Zero, v, new()))
        {
            position = h.Point;
        }

        Equal(new Vector2(10, 0), position);
        Equal(-v, Vector2.Reflect(v, w.Move(id, v).Wall.Normal));
        Equal(new Vector2(9, 0), w.GetPose(id).Position);
        Equal(new Vector2(8, 3), w.Move(new Rectangle(0, 3, 2, 1), v, new MoverOptions { Up = -Vector2.UnitY }).Position);
        Passenger[] passengers = [new(id)];
        w.MoveSolid(wall, new Vector2(5, -5), default, passengers);
        Equal(new Vector2(-5, 0), passengers[0].Offset);
        w.SetPoses([id], [v]);
        Sequence(w, wall, id);
        Equal(10, w.FindVisible(new FieldOfView(Vector2.Zero, new Rectangle(-9, -9, 99, 99)), new()).Where(it => it.Body == wall).Sum(it => (it.B - it.A).Length()));
    }

    public static void EventsKeepTheirPoints()
    {
        using var world = new World();
        world.Add(new Rectangle(10, 0, 5, 100));
        BodyId[] shots = Enumerable.Range(1, 40).Select(y => world.Add(Shape.Point(new Vector2(0, y)), new BodyOptions { Flags = BodyFlags.Fast })).ToArray();
        world.SetPositions(shots, shots.Select(shot => world.GetPosition(shot) + new Vector2(50, 0)).ToArray());
        Results<BodyEvent> events = world.TakeEvents();
        world.Clear();
        Equal(80, events.Count);
        foreach (BodyEvent begin in events.Where(it => it.Began))
        {
            Near(10, 1 + Math.Max(Array.IndexOf(shots, begin.A), Array.IndexOf(shots, begin.B)), begin.Point);
        }
    }
}
