using System.Threading.Tasks;

namespace Graze2D.Tests;

internal static class HostTests
{
    public static void JobsOnParallelForGiveWhatPlainCallsDo()
    {
        using var world = new World();
        world.AddRange(Enumerable.Range(0, 500).Select(i => Shape.Circle(0.6f).At(V(i % 25, i / 25))).ToArray());
        using World plain = world.Clone();
        int run = 0;
        void Work(Func<int> plan)
        {
            for (int parts; (parts = plan()) > 0; run += parts)
            {
                Parallel.For(0, parts, world.RunPart);
            }
        }

        Work(() => world.PlanPairs(3));
        Sequence(world.FindPairs().Select(it => it.B), plain.FindPairs().Select(it => it.B).ToArray());
        Work(() => world.PlanContacts(0.5f, 3));
        Sequence(world.FindContacts(0.5f).Select(it => it.B), plain.FindContacts(0.5f).Select(it => it.B).ToArray());
        Work(() => world.PlanEvents(3));
        Equal(plain.TakeEvents().Count, world.TakeEvents().Count);
        True(run >= 9);
        Throws<GrazeException>(() => world.RunPart(0), "no parts");
    }

    public static void BodiesAreListedMovedAndTrimmed()
    {
        using var world = new World();
        using Geometry ramp = Geometry.Polygon([V(0, 0), V(4, 0), V(0, 4)]);
        BodyId[] bodies = world.AddRange([Shape.Circle(1), ramp]);
        Sequence(world.GetBodies(new(0)), bodies);
        world.SetPositions(bodies, [V(1, 2), V(3, 4)], [5, 6], 2);
        world.SetPositions(bodies, [V(7, 8), V(9, 10)], null, 2);
        Near(9, 10, world.GetPose(bodies[1]).Position);
        Near(6, world.GetPose(bodies[1]).Angle);
        Throws<ArgumentException>(() => world.SetPositions(bodies, [V(1, 2), V(3, 4)], [5], 2));

        world.Reserve(10_000);
        long reserved = world.ByteCount;
        world.Trim();
        True(world.ByteCount < reserved / 100 && ramp.ByteCount > 100);
    }

    public static void ALoadedWorldHasTheSameIdsEventsAndShapes()
    {
        using var world = new World();
        using Geometry ramp = Geometry.Polygon([V(0, 0), V(4, 0), V(0, 4)]);
        BodyId[] bodies = world.AddRange([Shape.Circle(1), ramp]);
        Equal(1, world.TakeEvents().Count);
        byte[] bytes = world.Save();
        using World loaded = World.Load(bytes);
        Sequence(loaded.Save(), bytes);
        Equal(0, loaded.TakeEvents().Count);
        True(loaded.GetShape(bodies[1]).Geometry.ByteCount > 0 && loaded.GetShape(bodies[0]).Geometry is null);
        Equal(world.Add(Shape.Circle(1)), loaded.Add(Shape.Circle(1)));
        bytes[30] ^= 1;
        Throws<GrazeException>(() => World.Load(bytes), "damaged");
    }

    public static void AShiftedMoverIsNotCarried()
    {
        using var world = new World();
        world.Add(Box(-9, 0, 9, 1));
        BodyId hero = world.Add(Box(-1, -3, 1, -1));
        var options = new MoverOptions { Up = V(0, -1) };
        MoverState state = default;
        Vec2 position = world.Move(hero, V(0, 5), options, ref state).Position;
        world.ShiftOrigin(V(1024, 0));
        state.ShiftOrigin(V(1024, 0), position);
        Near(-1024, 1, world.Move(hero, V(0, 5), options, ref state).Position);
    }
}
