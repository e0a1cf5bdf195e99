namespace Graze2D;

/// <summary>
/// Any shape at a pose, as an immutable value with nothing to free. Every query takes every kind on both sides. Numbers
/// must be finite and at most 1e15 in magnitude, which a query checks.
/// </summary>
[DebuggerDisplay(Wording.Display)]
public readonly partial struct Shape
{
    internal readonly graze_shape Raw;

    internal Shape(graze_shape raw, Geometry? geometry)
    {
        Raw = raw;
        Geometry = geometry;
    }

    private Shape(uint kind, Vec2 a, Vec2 b, float radius) => Raw = new() { kind = kind, a = a, b = b, radius = radius };

    /// <summary>What the shape is made of.</summary>
    public ShapeKind Kind => (ShapeKind)Raw.kind;

    /// <summary>The shape is every point within this distance of what it is made of.</summary>
    public float Radius => Raw.radius;

    /// <summary>A circle's centre, a segment's start or a box's corner, in local coordinates, or a geometry's scale.</summary>
    public Vec2 A => Raw.a;

    /// <summary>A segment's end or a box's opposite corner, in local coordinates.</summary>
    public Vec2 B => Raw.b;

    /// <summary>Where the shape stands.</summary>
    public Pose Pose => new() { Raw = Raw.pose };

    /// <summary>The geometry, which the shape keeps from being finalized; null for the other kinds.</summary>
    public Geometry? Geometry { get; }

    /// <summary>A filled circle about the local origin.</summary>
    public static Shape Circle(float radius) => new(GRAZE_SHAPE_CIRCLE, default, default, radius);

    /// <summary>A filled circle whose position is its centre.</summary>
    public static Shape Circle(Vec2 center, float radius) => Circle(radius).At(center);

    /// <summary>A single point at this position.</summary>
    public static Shape Point(Vec2 position) => Circle(position, 0);

    /// <summary>The zero-width segment between two local points.</summary>
    public static Shape Segment(Vec2 a, Vec2 b) => Capsule(a, b, 0);

    /// <summary>Every point within <paramref name="radius"/> of the segment between two local points.</summary>
    public static Shape Capsule(Vec2 a, Vec2 b, float radius) => new(GRAZE_SHAPE_SEGMENT, a, b, radius);

    /// <summary>The filled box between two opposite local corners, in any order.</summary>
    public static Shape Box(Vec2 cornerA, Vec2 cornerB) => new(GRAZE_SHAPE_BOX, cornerA, cornerB, 0);

    /// <summary>A filled box centred on the local origin.</summary>
    public static Shape Box(float width, float height) =>
        Box(new Vec2(-width / 2, -height / 2), new Vec2(width / 2, height / 2));

    /// <summary>This shape with its local origin at <paramref name="position"/>.</summary>
    public Shape At(Vec2 position) => At(Pose with { Position = position });

    /// <summary>This shape with its local origin at (x, y).</summary>
    public Shape At(float x, float y) => At(new Vec2(x, y));

    /// <summary>This shape at another pose.</summary>
    public Shape At(Pose pose) => new(Raw with { pose = pose.Raw }, Geometry);

    /// <summary>This shape at <paramref name="angle"/>, in radians, about its local origin.</summary>
    public Shape Turned(float angle) => At(Pose with { Angle = angle });

    /// <summary>This shape with local x negated. Twice gives the shape back.</summary>
    public Shape Mirrored() => At(Pose with { Mirrored = !Pose.Mirrored });

    /// <summary>This shape with another radius.</summary>
    public Shape Rounded(float radius) => new(Raw with { radius = radius }, Geometry);

    /// <summary>
    /// This shape stretched along its local x and y, about its local origin. A geometry is scaled exactly and is not
    /// copied; a factor of zero leaves it no points. The points of any other shape are multiplied. The radius is
    /// multiplied by sqrt(|x * y|), so a circle stays round.
    /// </summary>
    public Shape Scaled(float x, float y)
    {
        graze_shape raw = Kind == ShapeKind.Geometry ? Raw with { kind = GRAZE_SHAPE_SCALED, a = new Vec2(1, 1) } : Raw;
        raw.radius = (float)(raw.radius * Math.Sqrt(Math.Abs((double)x * y)));
        raw.a = new Vec2(raw.a.x * x, raw.a.y * y);
        if (Kind is ShapeKind.Segment or ShapeKind.Box)
        {
            raw.b = new Vec2(raw.b.x * x, raw.b.y * y);
        }

        return new(raw, Geometry);
    }

    /// <inheritdoc cref="Scaled(float, float)"/>
    public Shape Scaled(Vec2 scale) => Scaled(scale.X, scale.Y);

    /// <summary>This shape with both axes and its radius scaled alike, about its local origin.</summary>
    public Shape Scaled(float scale) => Scaled(scale, scale);

    /// <inheritdoc/>
    public override string ToString() => Wording.Format(
        Kind switch
        {
            ShapeKind.None => "no shape",
            ShapeKind.Segment or ShapeKind.Box => "{0} from {1} to {2}, radius {3}, at {4}",
            ShapeKind.Scaled => "Geometry scaled by {1}, radius {3}, at {4}",
            _ => "{0}, radius {3}, at {4}",
        },
        Kind, A, B, Radius, Pose);

    /// <summary>The native value, for a call that could be the program's first.</summary>
    internal graze_shape Load()
    {
        Library.Require();
        return Raw;
    }
}
