namespace Graze2D.Tests;

internal static class TerrainTests
{
    public static void ShapesCombine()
    {
        Shape ground = Box(0, 0, 10, 4), bite = Box(4, 2, 6, 6);
        using Geometry union = ground.Union(bite), rest = ground.Subtract(bite), common = ground.Intersect(bite);
        Sequence(new[] { union, rest, common }.Select(it => it.ToShape().GetArea()), 44, 36, 4);
        Equal(Relation.Touching, bite.Relate(rest));
        Sequence(common.At(1, 0).GetRings(out int[] sizes), V(5, 2), V(7, 2), V(7, 4), V(5, 4));
        Sequence(sizes, 4);
        Throws<GrazeException>(() => ground.Subtract(bite, -1), "tolerance");
    }

    public static void IslandsComeLargestFirstHoweverManyThereAre()
    {
        using var cuts = Geometry.Compound(Enumerable.Range(1, 20).Select(x => Box(2 * x, -1, (2 * x) + 1, 2)).ToArray());
        using Geometry pieces = Box(1, 0, 44, 1).Subtract(cuts);
        Geometry[] islands = pieces.ToShape().GetIslands();
        Sequence(islands.Select(it => it.ToShape().GetArea()), [3, .. Enumerable.Repeat(1f, 20)]);
        Near(2.5f, islands[0].ToShape().GetInertia());
        Array.ForEach(islands, it => it.Dispose());
        Equal(0, Shape.Point(V(0, 0)).GetIslands().Length);
    }
}
