namespace Graze2D;

/// <summary>Queries about loose points.</summary>
public static unsafe class Points
{
    /// <summary>A volume that is sure to hold one or more points, as in <see cref="Shape.Enclose"/>.</summary>
    public static Shape Enclose(Vec2[] points, Volume volume = Volume.Box)
    {
        Library.Require();
        graze_shape bound;
        fixed (Vec2* first = Guard.NotNull(points, nameof(points)))
        {
            Guard.Check(graze_points_enclose((graze_vec2*)first, 0, (uint)points.Length, (uint)volume, &bound));
        }

        return new(bound, null);
    }

    /// <summary>Lists the corners of the exact convex hull of one or more points, turning from +x toward +y.</summary>
    public static Results<Vec2> FindHull(Vec2[] points, Results<Vec2> results)
    {
        Library.Require();
        uint count = (uint)Guard.NotNull(points, nameof(points)).Length, total;
        Guard.NotNull(results, nameof(results)).Reserve(count);
        fixed (Vec2* first = points, items = results.Buffer)
        {
            Guard.Check(graze_points_hull((graze_vec2*)first, 0, count, (graze_vec2*)items, results.Capacity, &total));
        }

        results.Accept(total);
        return results;
    }
}
