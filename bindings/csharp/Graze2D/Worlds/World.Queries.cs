namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>Lists the bodies that are not apart from <paramref name="shape"/>.</summary>
    public Results<BodyMatch> Query(Shape shape, Results<BodyMatch> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyMatch* items = results.Buffer)
            {
                Check(graze_world_query_shape(Handle, &shape.Raw, &seen, &items->Raw, results.Capacity, &total), shape);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Whether any bodies are not apart from <paramref name="shape"/>. It stops at the first.</summary>
    public bool QueryAny(Shape shape, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_query_shape_any(Handle, &shape.Raw, &seen, &found), shape);
        return found != 0;
    }

    /// <summary>Lists the bodies that hold <paramref name="point"/>.</summary>
    public Results<BodyMatch> QueryPoint(Vec2 point, Results<BodyMatch> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyMatch* items = results.Buffer)
            {
                Check(graze_world_query_point(
                    Handle, (graze_vec2*)&point, &seen,
                    &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Whether any bodies hold <paramref name="point"/>. It stops at the first.</summary>
    public bool QueryPointAny(Vec2 point, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_query_point_any(Handle, (graze_vec2*)&point, &seen, &found));
        return found != 0;
    }

    /// <summary>Lists the bodies that meet the box between two opposite corners.</summary>
    public Results<BodyMatch> QueryBox(
        Vec2 cornerA, Vec2 cornerB, Results<BodyMatch> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyMatch* items = results.Buffer)
            {
                Check(graze_world_query_box(
                    Handle, (graze_vec2*)&cornerA, (graze_vec2*)&cornerB, &seen,
                    &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Whether any bodies meet the box between two opposite corners. It stops at the first.</summary>
    public bool QueryBoxAny(Vec2 cornerA, Vec2 cornerB, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_query_box_any(Handle, (graze_vec2*)&cornerA, (graze_vec2*)&cornerB, &seen, &found));
        return found != 0;
    }

    /// <summary>Lists the bodies that would pair with <paramref name="body"/>.</summary>
    public Results<BodyMatch> QueryBody(BodyId body, Results<BodyMatch> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyMatch* items = results.Buffer)
            {
                Check(graze_world_query_body(Handle, body.Value, &seen, &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Whether any bodies would pair with <paramref name="body"/>. It stops at the first.</summary>
    public bool QueryBodyAny(BodyId body, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint found;
        Check(graze_world_query_body_any(Handle, body.Value, &seen, &found));
        return found != 0;
    }

    /// <summary>
    /// Lists segments that draw the outlines of the bodies within the view between two opposite corners.
    /// </summary>
    public Results<Stroke> FindStrokes(
        Vec2 cornerA, Vec2 cornerB, Results<Stroke> results, float tolerance = 0, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (Stroke* items = results.Buffer)
            {
                Check(graze_world_strokes(
                    Handle, (graze_vec2*)&cornerA, (graze_vec2*)&cornerB, tolerance, &seen,
                    &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
