namespace Graze2D.Tests;

internal static class WorldContactTests
{
    public static void PairsWithinAMarginHaveTheirContacts()
    {
        using var world = new World();
        BodyId a = world.Add(Box(0, 0, 4, 4)), b = world.Add(Box(5, 0, 9, 4)), c = world.Add(Box(9, 0, 12, 4));
        Results<BodyPair> pairs = world.FindPairsWithin(1);
        Sequence(pairs.Select(pair => pair.Relation), Relation.Apart, Relation.Touching);
        Sequence(world.FindContacts(1, QueryFilter.Except(c)).Select(it => it.B), b);
        Sequence(world.QueryContacts(pairs, 1, 1, 1, new(0)).Select(it => it.B), c);
        Near(-1, 0, world.QueryContacts([b], [a], 1, 1, new(0))[0].Contact.Normal);
        Throws<ArgumentOutOfRangeException>(() => world.QueryContacts(pairs, 1, 2, 1, new(0)));

        world.SetFlags(b, BodyFlags.Ground);
        world.SetFlags(c, BodyFlags.Ground);
        Sequence(world.FindContacts(1).Select(it => it.A), a);
    }

    public static void GroupsKeepAGunnerApartFromHisOwn()
    {
        using var world = new World();
        BodyId gunner = world.Add(Shape.Circle(2), null, new() { Group = 7 }), gun = world.Add(Shape.Circle(1));
        BodyId wall = world.Add(Box(10, -9, 12, 9));
        Equal(1, world.FindPairs().Count);
        world.SetGroup(gun, world.GetGroup(gunner));
        Equal(0, world.FindPairs().Count);
        True(world.TryCastRay(V(0, 0), V(20, 0), out Hit hit, QueryFilter.ExceptGroup(7)) && hit.Body == wall);
        Near(9, 0, world.Move(Shape.Circle(1), V(20, 0), new MoverOptions { SkipGroup = 7 }).Position);
    }

    public static void ABeginHasItsHitAndATeleportHasNone()
    {
        using var world = new World();
        BodyId wall = world.Add(Box(10, -9, 12, 9)), bullet = world.Add(Shape.Circle(1), null, new() { Flags = BodyFlags.Fast });
        world.SetPose(bullet, V(20, 0));
        Hit hit = world.GetEventHit(world.TakeEvents()[0], wall);
        Near(10, 0, hit.Point);
        Near(-1, 0, hit.Normal);
        world.Teleport(bullet, V(0, 0));
        Equal(0, world.TakeEvents().Count);
    }
}
