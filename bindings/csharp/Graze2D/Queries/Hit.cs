namespace Graze2D;

/// <summary>Where a moving shape or a ray first hits.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Hit
{
    internal graze_hit Raw;

    /// <summary>Whether anything was hit.</summary>
    public readonly bool IsHit => (Raw.flags & GRAZE_HIT) != 0;

    /// <summary>Whether the shapes overlapped before the move.</summary>
    public readonly bool StartedInside => (Raw.flags & GRAZE_HIT_STARTED_INSIDE) != 0;

    /// <summary>The share of the motion before the hit, from 0 to 1. It is 1 for a miss.</summary>
    public readonly float Fraction => Raw.fraction;

    /// <summary>The point of the target that is hit.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>Of length 1, out of the target. Zero for a miss, and after a start inside.</summary>
    public readonly Vec2 Normal => Raw.normal;

    /// <summary>The edge, child, tile or pixel, as you numbered it.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>The body; none outside a world.</summary>
    public readonly BodyId Body => new(Raw.body);

    /// <summary>That body's user number.</summary>
    public readonly ulong User => Raw.user;

    /// <inheritdoc/>
    public override readonly string ToString() => !IsHit ? "no hit" : Wording.Format(
        "{0} at {1}, fraction {2}, normal {3}, {4}",
        StartedInside ? "start inside" : "hit", Point, Fraction, Normal, Wording.Place(Part, Body));
}
