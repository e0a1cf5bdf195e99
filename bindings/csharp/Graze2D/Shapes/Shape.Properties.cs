namespace Graze2D;

public readonly unsafe partial struct Shape
{
    /// <summary>
    /// The area that the shape covers, each point once. Slow for rounded geometry that is not convex.
    /// </summary>
    public float GetArea()
    {
        graze_shape raw = Load();
        float area;
        Guard.Check(graze_shape_area(&raw, &area), this);
        return area;
    }

    /// <summary>The centre of the area, or else of the edges, in world coordinates.</summary>
    public Vec2 GetCentroid()
    {
        graze_shape raw = Load();
        graze_vec2 centroid;
        Guard.Check(graze_shape_centroid(&raw, &centroid), this);
        return centroid;
    }

    /// <summary>The moment of inertia about the centroid, at a density of 1. For a body, multiply it by mass / area.</summary>
    public float GetInertia()
    {
        graze_shape raw = Load();
        float inertia;
        Guard.Check(graze_shape_inertia(&raw, &inertia), this);
        return inertia;
    }

    /// <summary>Whether the shape without its radius is exactly its own convex hull.</summary>
    public bool IsConvex()
    {
        graze_shape raw = Load();
        uint convex;
        Guard.Check(graze_shape_is_convex(&raw, &convex), this);
        return convex != 0;
    }

    /// <summary>Whether the outline is one ring or one chain that never crosses or touches itself.</summary>
    public bool IsSimple()
    {
        graze_shape raw = Load();
        uint simple;
        Guard.Check(graze_shape_is_simple(&raw, &simple), this);
        return simple != 0;
    }

    /// <summary>
    /// A volume that is sure to hold the shape as it stands. Unless it is oriented, its <see cref="A"/> and
    /// <see cref="B"/> are world coordinates, and a box's <see cref="A"/> is its least corner.
    /// </summary>
    public Shape Enclose(Volume volume = Volume.Box)
    {
        graze_shape raw = Load(), bound;
        Guard.Check(graze_shape_enclose(&raw, (uint)volume, &bound), this);
        return new(bound, null);
    }

    /// <summary>Lists the corners of the convex hull, in local coordinates and without the radius.</summary>
    public Results<Vec2> FindHull(Results<Vec2> results)
    {
        Guard.NotNull(results, nameof(results));
        graze_shape raw = Load();
        uint total;
        do
        {
            fixed (Vec2* items = results.Buffer)
            {
                Guard.Check(graze_shape_hull(&raw, (graze_vec2*)items, results.Capacity, &total), this);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Lists segments that draw the outline. Arcs are right to <paramref name="tolerance"/>; 0 gives 32 to a circle.</summary>
    public Results<Stroke> FindStrokes(Results<Stroke> results, float tolerance = 0)
    {
        Guard.NotNull(results, nameof(results));
        graze_shape raw = Load();
        uint total;
        do
        {
            fixed (Stroke* items = results.Buffer)
            {
                Guard.Check(graze_shape_strokes(&raw, tolerance, &items->Raw, results.Capacity, &total), this);
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
