namespace Graze2D.Tests;

internal static class VisibilityTests
{
    public static void AWallHidesWhatIsBehindIt()
    {
        using var world = new World();
        BodyId guard = world.Add(Shape.Circle(1)), wall = world.Add(Box(2, -1, 3, 1));
        world.Add(Shape.Circle(1).At(6, 0));
        var view = new FieldOfView(V(0, 0), V(-8, -8), V(8, 8)) { Spread = 1.5f };
        var seen = new Results<Stroke>(1);
        Equal(0, world.FindVisible(view, seen).Count);
        Sequence(world.FindVisible(view, seen, QueryFilter.Except(guard)).Select(it => it.Body), default, wall, default);
        Near(2, -1, seen[1].A);
        Near(8, 4, seen[2].A);
        view.Eye = V(9, 0);
        Throws<GrazeException>(() => world.FindVisible(view, seen), "outside the box");
    }
}
