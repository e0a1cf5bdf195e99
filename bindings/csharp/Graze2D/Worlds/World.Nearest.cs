namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>As the distance of a nearest query: no limit.</summary>
    public const float AnyDistance = GRAZE_ANY_DISTANCE;

    /// <summary>Gives the body nearest to <paramref name="shape"/>, if there is one within <paramref name="maxDistance"/>.</summary>
    public bool TryFindNearest(
        Shape shape, out Neighbor neighbor, float maxDistance = AnyDistance, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        Neighbor found;
        Check(graze_world_query_nearest(Handle, &shape.Raw, maxDistance, &seen, &found.Raw), shape);
        return !(neighbor = found).Body.IsNone;
    }

    /// <summary>
    /// Lists the <paramref name="count"/> bodies nearest to <paramref name="shape"/>, nearest first, or fewer if no more are within <paramref name="maxDistance"/>.
    /// </summary>
    public Results<Neighbor> FindNearest(
        Shape shape, int count, Results<Neighbor> results, float maxDistance = AnyDistance, QueryFilter filter = default)
    {
        uint most = Math.Min(Guard.NotNegative(count, nameof(count)), (uint)Count), total;
        Guard.NotNull(results, nameof(results)).Reserve(most);
        graze_filter seen = filter.ToRaw();
        fixed (Neighbor* items = results.Buffer)
        {
            Check(graze_world_query_k_nearest(Handle, &shape.Raw, maxDistance, &seen, &items->Raw, most, &total), shape);
        }

        results.Accept(total);
        return results;
    }
}
