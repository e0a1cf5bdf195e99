namespace Graze2D;

public readonly unsafe partial struct Shape
{
    /// <summary>
    /// What is in this shape or in <paramref name="other"/>, as a polygon that takes this shape's place at the same pose, with no
    /// radius and no scale. Arcs are right to <paramref name="tolerance"/>; 0 gives 32 segments to a circle.
    /// </summary>
    public Geometry Union(Shape other, float tolerance = 0) => Combine(other, GRAZE_COMBINE_UNION, tolerance);

    /// <summary>Like <see cref="Union"/>, for what is in this shape and not in <paramref name="other"/>. It never overlaps that shape's area.</summary>
    public Geometry Subtract(Shape other, float tolerance = 0) => Combine(other, GRAZE_COMBINE_SUBTRACT, tolerance);

    /// <summary>Like <see cref="Union"/>, for what is in both shapes.</summary>
    public Geometry Intersect(Shape other, float tolerance = 0) => Combine(other, GRAZE_COMBINE_INTERSECT, tolerance);

    /// <summary>The outline of the area in world coordinates, as <see cref="Geometry.Polygon(Vec2[], int[], PolygonOptions)"/> takes it.</summary>
    public Vec2[] GetRings(out int[] ringSizes, float tolerance = 0)
    {
        var points = new Results<Vec2>(256);
        var sizes = new Results<int>();
        FindRings(points, sizes, tolerance);
        ringSizes = sizes.ToArray();
        return points.ToArray();
    }

    /// <summary>Like <see cref="GetRings"/>, but fills lists of yours, and so makes no garbage.</summary>
    public void FindRings(Results<Vec2> points, Results<int> ringSizes, float tolerance = 0)
    {
        Guard.NotNull(points, nameof(points));
        Guard.NotNull(ringSizes, nameof(ringSizes));
        graze_shape raw = Load();
        uint pointTotal, ringTotal;
        do
        {
            fixed (Vec2* firstPoint = points.Buffer)
            fixed (int* firstRing = ringSizes.Buffer)
            {
                Guard.Check(
                    graze_shape_rings(
                        &raw, tolerance,
                        (graze_vec2*)firstPoint, points.Capacity, &pointTotal,
                        (uint*)firstRing, ringSizes.Capacity, &ringTotal),
                    this);
            }
        }
        while (!(points.Accept(pointTotal) & ringSizes.Accept(ringTotal)));
    }

    /// <summary>
    /// The connected pieces of the area, the largest first. Each is a polygon that stands at this shape's pose. Pieces that meet
    /// only at points are separate.
    /// </summary>
    public Geometry[] GetIslands(float tolerance = 0)
    {
        graze_shape raw = Load();
        var handles = new ulong[16];
        while (true)
        {
            uint total;
            fixed (ulong* first = handles)
            {
                Guard.Check(graze_shape_islands(&raw, tolerance, first, (uint)handles.Length, &total), this);
            }

            if (total <= handles.Length)
            {
                Array.Resize(ref handles, (int)total);
                return Array.ConvertAll(handles, handle => new Geometry(handle));
            }

            Array.ForEach(handles, handle => Guard.Check(graze_geometry_destroy(handle)));
            handles = new ulong[total];
        }
    }

    private Geometry Combine(Shape other, uint operation, float tolerance)
    {
        graze_shape a = Load(), b = other.Raw;
        ulong handle;
        Guard.Check(graze_shape_combine(&a, &b, operation, tolerance, &handle), this, other);
        return new(handle);
    }
}
