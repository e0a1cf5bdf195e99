namespace Graze2D;

/// <summary>A line segment of an outline, in world coordinates.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Stroke
{
    internal graze_stroke Raw;

    /// <summary>One end.</summary>
    public readonly Vec2 A => Raw.a;

    /// <summary>The other end; the same for a shape that is a point.</summary>
    public readonly Vec2 B => Raw.b;

    /// <summary>The edge, child, tile or pixel, as you numbered it.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>The body; none outside a world.</summary>
    public readonly BodyId Body => new(Raw.body);

    /// <summary>That body's user number.</summary>
    public readonly ulong User => Raw.user;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} to {1}, {2}", A, B, Wording.Place(Part, Body));
}
