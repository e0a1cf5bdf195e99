namespace Graze2D;

/// <summary>The points A + t (B - A) whose parameter t is within the extent.</summary>
[DebuggerDisplay(Wording.Display)]
public unsafe struct Line
{
    internal graze_line Raw;

    /// <summary>Creates a line. <paramref name="b"/> is a point, not a direction, for a ray too.</summary>
    public Line(Vec2 a, Vec2 b, LineExtent extent = LineExtent.Segment) =>
        Raw = new() { a = a, b = b, extent = (uint)extent };

    /// <summary>The point with parameter 0.</summary>
    public readonly Vec2 A => Raw.a;

    /// <summary>The point with parameter 1.</summary>
    public readonly Vec2 B => Raw.b;

    /// <summary>How far the line reaches.</summary>
    public readonly LineExtent Extent => (LineExtent)Raw.extent;

    /// <summary>
    /// Whether the lines share a point, and where. Vertical, parallel and zero-length lines are ordinary.
    /// </summary>
    public readonly bool TryIntersect(Line other, out Crossing crossing)
    {
        graze_line raw = Load();
        Crossing found;
        Guard.Check(graze_line_intersect(&raw, &other.Raw, &found.Raw));
        return (crossing = found).Kind != CrossingKind.None;
    }

    /// <summary>The point of this line that is nearest to <paramref name="point"/>.</summary>
    public readonly LinePoint Nearest(Vec2 point)
    {
        graze_line raw = Load();
        LinePoint nearest;
        Guard.Check(graze_line_nearest(&raw, (graze_vec2*)&point, &nearest.Raw));
        return nearest;
    }

    /// <summary>Lists every point where this line meets the outline of <paramref name="shape"/>, in order along the line.</summary>
    public readonly Results<Passage> FindPassages(Shape shape, Results<Passage> results)
    {
        Guard.NotNull(results, nameof(results));
        graze_line raw = Load();
        uint total;
        do
        {
            fixed (Passage* items = results.Buffer)
            {
                Guard.Check(graze_line_passages(&raw, &shape.Raw, &items->Raw, results.Capacity, &total), shape);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    private readonly graze_line Load()
    {
        Library.Require();
        return Raw;
    }

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} from {1} to {2}", Extent, A, B);
}
