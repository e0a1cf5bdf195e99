namespace Graze2D;

/// <summary>
/// A prepared polygon, polyline, mask, compound or tile map. It is immutable, so any number of shapes, bodies and
/// threads may share it. Bodies that use it go on working after it is disposed; shapes do not.
/// </summary>
public unsafe partial class Geometry : NativeObject
{
    /// <summary><paramref name="ownBytes"/> is for a geometry that shares most of its memory with another.</summary>
    internal Geometry(ulong handle, long? ownBytes = null)
    {
        Handle = handle;
        Weigh(ownBytes ?? ByteCount);
    }

    /// <summary>The bytes of native memory that this geometry holds.</summary>
    public long ByteCount
    {
        get
        {
            ulong bytes;
            Check(graze_geometry_count_bytes(Handle, &bytes));
            return (long)bytes;
        }
    }

    /// <summary>The shape of a geometry, at the zero pose.</summary>
    public static implicit operator Shape(Geometry geometry) => Guard.NotNull(geometry, nameof(geometry)).ToShape();

    /// <summary>
    /// A polygon, convex or not: the even-odd fill of its rings, in any winding. <paramref name="ringSizes"/> add up to the number of
    /// points; null means one ring. Results number an edge by the index of its start.
    /// </summary>
    public static Geometry Polygon(Vec2[] points, int[]? ringSizes = null, PolygonOptions options = default)
    {
        fixed (Vec2* first = Guard.NotNull(points, nameof(points)))
        fixed (int* sizes = ringSizes)
        {
            return Polygon(first, points.Length, sizes, ringSizes?.Length ?? 0, options);
        }
    }

    /// <summary>An open chain of zero-width edges. It has no inside, even if it is closed.</summary>
    public static Geometry Polyline(Vec2[] points)
    {
        fixed (Vec2* first = Guard.NotNull(points, nameof(points)))
        {
            return Polyline(first, points.Length);
        }
    }

#if NET
    /// <inheritdoc cref="Polygon(Vec2[], int[], PolygonOptions)"/>
    public static Geometry Polygon(
        ReadOnlySpan<SpanVector> points, ReadOnlySpan<int> ringSizes = default, PolygonOptions options = default)
    {
        fixed (SpanVector* first = points)
        fixed (int* sizes = ringSizes)
        {
            return Polygon((Vec2*)first, points.Length, sizes, ringSizes.Length, options);
        }
    }

    /// <inheritdoc cref="Polyline(Vec2[])"/>
    public static Geometry Polyline(ReadOnlySpan<SpanVector> points)
    {
        fixed (SpanVector* first = points)
        {
            return Polyline((Vec2*)first, points.Length);
        }
    }
#endif

    /// <summary>
    /// The ellipse within the box that has these opposite corners, as a convex polygon whose edges are at most
    /// <paramref name="tolerance"/> inside it. A tolerance of 0 gives 32 edges.
    /// </summary>
    public static Geometry Ellipse(Vec2 cornerA, Vec2 cornerB, float tolerance = 0)
    {
        Library.Require();
        ulong handle;
        Guard.Check(graze_ellipse_create((graze_vec2*)&cornerA, (graze_vec2*)&cornerB, tolerance, &handle));
        return new(handle);
    }

    /// <summary>
    /// The union of copies of any shapes. Results name a child by its index. With none, it meets nothing.
    /// </summary>
    public static Geometry Compound(params Shape[] children)
    {
        Library.Require();
        ulong handle;
        fixed (graze_shape* first = Array.ConvertAll(Guard.NotNull(children, nameof(children)), child => child.Raw))
        {
            Guard.Check(graze_compound_create(first, 0, (uint)children.Length, &handle));
        }

        GC.KeepAlive(children);
        return new(handle);
    }

    /// <summary>A copy in which the point (x, y) stands at x * <paramref name="xAxis"/> + y * <paramref name="yAxis"/> + <paramref name="offset"/>.</summary>
    public Geometry Transformed(Vec2 xAxis, Vec2 yAxis, Vec2 offset = default)
    {
        var transform = new graze_transform { x_axis = xAxis, y_axis = yAxis, offset = offset };
        ulong handle;
        Check(graze_geometry_transform(Handle, &transform, &handle));
        return new(handle);
    }

    /// <summary>
    /// A copy that is scaled about the local origin. A negative factor mirrors. <see cref="Shape.Scaled(float, float)"/>
    /// needs no copy.
    /// </summary>
    public Geometry Scaled(float x, float y) => Transformed(new Vec2(x, 0), new Vec2(0, y));

    /// <summary>The shape of this geometry, at the zero pose.</summary>
    public Shape ToShape() => new(new graze_shape { kind = GRAZE_SHAPE_GEOMETRY, geometry = Handle }, this);

    /// <summary>The shape of this geometry, with its local origin at <paramref name="position"/>.</summary>
    public Shape At(Vec2 position) => ToShape().At(position);

    /// <summary>The shape of this geometry, with its local origin at (x, y).</summary>
    public Shape At(float x, float y) => ToShape().At(x, y);

    private protected override int Destroy(ulong id) => graze_geometry_destroy(id);

    private static Geometry Polygon(Vec2* points, int count, int* ringSizes, int ringCount, PolygonOptions options)
    {
        Library.Require();
        graze_polygon_options raw = options.ToRaw();
        ulong handle;
        Guard.Check(
            graze_polygon_create((graze_vec2*)points, (uint)count, (uint*)ringSizes, (uint)ringCount, &raw, &handle));
        return new(handle);
    }

    private static Geometry Polyline(Vec2* points, int count)
    {
        Library.Require();
        ulong handle;
        Guard.Check(graze_polyline_create((graze_vec2*)points, (uint)count, &handle));
        return new(handle);
    }
}
