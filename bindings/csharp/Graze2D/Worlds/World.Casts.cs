namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>Stands in for a list that is too short to be pinned by its first two items.</summary>
    private static readonly Shape[] NoMovers = new Shape[2];

    /// <summary>
    /// Moves <paramref name="mover"/> by <paramref name="motion"/>, and gives its first hit on any body. Going as far as the hit starts no overlap.
    /// </summary>
    public bool TryCast(Shape mover, Vec2 motion, out Hit hit, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        Hit found;
        Check(graze_world_cast(Handle, &mover.Raw, (graze_vec2*)&motion, &seen, &found.Raw), mover);
        return (hit = found).IsHit;
    }

    /// <summary>Whether any body is in the way of <paramref name="mover"/>. Faster than finding the first.</summary>
    public bool CastAny(Shape mover, Vec2 motion, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_cast_any(Handle, &mover.Raw, (graze_vec2*)&motion, &seen, &found), mover);
        return found != 0;
    }

    /// <summary>Lists a hit for each body in the way of <paramref name="mover"/>, nearest first.</summary>
    public Results<Hit> CastAll(Shape mover, Vec2 motion, Results<Hit> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (Hit* items = results.Buffer)
            {
                int status = graze_world_cast_all(
                    Handle, &mover.Raw, (graze_vec2*)&motion, &seen, &items->Raw, results.Capacity, &total);
                Check(status, mover);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Gives the first hit of the ray from <paramref name="origin"/> to <paramref name="origin"/> + <paramref name="motion"/>.</summary>
    public bool TryCastRay(Vec2 origin, Vec2 motion, out Hit hit, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        Hit found;
        Check(graze_world_cast_ray(Handle, (graze_vec2*)&origin, (graze_vec2*)&motion, &seen, &found.Raw));
        return (hit = found).IsHit;
    }

    /// <summary>Whether any body blocks a line of sight. Faster than finding the first.</summary>
    public bool CastRayAny(Vec2 origin, Vec2 motion, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_cast_ray_any(Handle, (graze_vec2*)&origin, (graze_vec2*)&motion, &seen, &found));
        return found != 0;
    }

    /// <summary>Lists a hit for each body along a ray, nearest first.</summary>
    public Results<Hit> CastRayAll(Vec2 origin, Vec2 motion, Results<Hit> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (Hit* items = results.Buffer)
            {
                Check(graze_world_cast_ray_all(
                    Handle, (graze_vec2*)&origin, (graze_vec2*)&motion, &seen, &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>
    /// Casts the first <paramref name="count"/> rays of two arrays in one call. The list has a result for each, misses included.
    /// </summary>
    public Results<Hit> CastRays(
        Vec2[] origins, Vec2[] motions, int count, Results<Hit> results, QueryFilter filter = default)
    {
        Guard.Holds(origins, count, nameof(origins));
        fixed (Vec2* firstOrigin = origins, firstMotion = motions)
        {
            return CastRays(firstOrigin, firstMotion, Guard.Holds(motions, count, nameof(motions)), results, filter);
        }
    }

#if NET
    /// <summary>Casts many rays in one call. The list has a result for each, misses included.</summary>
    public Results<Hit> CastRays(
        ReadOnlySpan<SpanVector> origins,
        ReadOnlySpan<SpanVector> motions,
        Results<Hit> results,
        QueryFilter filter = default)
    {
        int count = Guard.SameLength(origins.Length, motions.Length, nameof(motions));
        fixed (SpanVector* firstOrigin = origins, firstMotion = motions)
        {
            return CastRays((Vec2*)firstOrigin, (Vec2*)firstMotion, count, results, filter);
        }
    }
#endif

    /// <summary>
    /// Casts the first <paramref name="count"/> movers of an array in one call, each by the motion of the same index. The list has a
    /// result for each, misses included.
    /// </summary>
    public Results<Hit> CastShapes(Shape[] movers, Vec2[] motions, int count, Results<Hit> results, QueryFilter filter = default)
    {
        Guard.Holds(movers, count, nameof(movers));
        Guard.Holds(motions, count, nameof(motions));
        fixed (graze_shape* first = &(count > 0 ? movers : NoMovers)[0].Raw, second = &(count > 1 ? movers : NoMovers)[1].Raw)
        fixed (Vec2* firstMotion = motions)
        {
            return CastShapes(first, second, firstMotion, count, results, filter);
        }
    }

#if NET
    /// <summary>Casts many movers in one call. The list has a result for each, misses included.</summary>
    public Results<Hit> CastShapes(
        ReadOnlySpan<Shape> movers, ReadOnlySpan<SpanVector> motions, Results<Hit> results, QueryFilter filter = default)
    {
        int count = Guard.SameLength(movers.Length, motions.Length, nameof(motions));
        fixed (graze_shape* first = &(count > 0 ? movers : NoMovers)[0].Raw, second = &(count > 1 ? movers : NoMovers)[1].Raw)
        fixed (SpanVector* firstMotion = motions)
        {
            return CastShapes(first, second, (Vec2*)firstMotion, count, results, filter);
        }
    }
#endif

    // The runtime chooses the layout of a Shape, so two neighbours give the stride. Pinning them keeps all their geometry alive.
    private Results<Hit> CastShapes(
        graze_shape* first, graze_shape* second, Vec2* motions, int count, Results<Hit> results, QueryFilter filter)
    {
        Guard.NotNull(results, nameof(results)).Reserve((uint)count);
        graze_filter seen = filter.ToRaw();
        uint stride = count > 1 ? (uint)((byte*)second - (byte*)first) : 0;
        fixed (Hit* items = results.Buffer)
        {
            Check(graze_world_cast_shapes(Handle, first, stride, (graze_vec2*)motions, 0, (uint)count, &seen, &items->Raw));
        }

        results.Accept((uint)count);
        return results;
    }

    private Results<Hit> CastRays(Vec2* origins, Vec2* motions, int count, Results<Hit> results, QueryFilter filter)
    {
        Guard.NotNull(results, nameof(results)).Reserve((uint)count);
        graze_filter seen = filter.ToRaw();
        fixed (Hit* items = results.Buffer)
        {
            Check(graze_world_cast_rays(
                Handle, (graze_vec2*)origins, 0, (graze_vec2*)motions, 0, (uint)count, &seen, &items->Raw));
        }

        results.Accept((uint)count);
        return results;
    }
}
