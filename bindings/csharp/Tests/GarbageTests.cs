using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D.Tests;

internal static class GarbageTests
{
    public static void TheCounterSeesGarbage() => True(BytesWhenWarm(_ => GC.KeepAlive(new byte[8])) > 0);

    public static void AWarmFrameMakesNone()
    {
        using var world = new World();
        using var sprite = new SpriteCollider(Zombies.Art.Pixels(), Zombies.Art.Width, Zombies.Art.Height);
        using var debug = new DebugDraw(new GraphicsDevice());
        BodyId[] bodies = Enumerable.Range(0, 100).Select(i => world.Add(Shape.Circle(4), $"{i}")).ToArray();
        BodyId animated = world.Add(Shape.Circle(1));
        using World saved = world.Clone();
        var poses = new Pose[bodies.Length];
        var matches = new Results<BodyMatch>();
        var hits = new Results<Hit>();
        var neighbors = new Results<Neighbor>();
        var batch = new SpriteBatch();
        int seen = 0;

        Equal(0, BytesWhenWarm(frame =>
        {
            for (int i = 0; i < poses.Length; i++)
            {
                poses[i] = new Pose((i * 7) + (i * frame % 10), i % 5, frame);
            }

            world.SetPoses(bodies, poses, poses.Length);
            Shape shape = sprite.At(new Vector2(frame, 0), Zombies.Art.Zombie(frame), frame, Vector2.One, 2, SpriteEffects.None);
            world.SetShape(animated, shape);
            BodyId bullet = world.Add(Shape.Circle(V(-20, 0), 1), batch, new() { Flags = BodyFlags.Fast });
            seen += world.Move(bullet, new Vector2(30, 0)).SurfaceCount;
            foreach (BodyPair pair in world.FindPairs())
            {
                seen += world.TryGetOwners(pair.A, pair.B, out string _, out string _) ? 1 : 0;
            }

            foreach (XnaHit hit in world.CastRayAll(Vector2.Zero, new Vector2(500, 3), hits))
            {
                seen += hit.Part;
            }

            seen += world.TakeEvents().Count + world.FindContacts().Count + world.FindNearest(shape, 3, neighbors).Count;
            seen += world.Query(new Rectangle(0, 0, 50, 50), matches).Count + (shape.Overlaps(Shape.Circle(9)) ? 1 : 0);
            foreach (BodyId body in world)
            {
                seen += world.QueryBodyAny(body, new QueryFilter().On(ComfortTests.Layer.Wall)) ? 1 : 0;
            }

            debug.Draw(batch, world, new Rectangle(0, 0, 50, 50), Color.White);
            world.Remove(bullet);
            saved.Restore(world);
        }));
        True(seen > 0);
    }

    private static long BytesWhenWarm(Action<int> frame)
    {
        long before = 0;
        for (int i = 0; i < 90; i++)
        {
            before = i == 60 ? Allocated() : before;
            frame(i % 30);
        }

        return Allocated() - before;
    }
}
