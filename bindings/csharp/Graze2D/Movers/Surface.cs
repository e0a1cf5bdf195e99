namespace Graze2D;

/// <summary>A surface that a mover met.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Surface
{
    internal graze_surface Raw;

    /// <summary>What it is to the mover.</summary>
    public readonly SurfaceKind Kind => (SurfaceKind)Raw.kind;

    /// <summary>Where it was met.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Of length 1, out of the surface.</summary>
    public readonly Vec2 Normal => Raw.normal;

    /// <summary>The edge, child, tile or pixel, as you numbered it.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>The body.</summary>
    public readonly BodyId Body => new(Raw.body);

    /// <summary>That body's user number.</summary>
    public readonly ulong User => Raw.user;

    /// <inheritdoc/>
    public override readonly string ToString() => Kind == SurfaceKind.None
        ? "no surface"
        : Wording.Format("{0} at {1}, normal {2}, {3}", Kind, Point, Normal, Wording.Place(Part, Body));
}
