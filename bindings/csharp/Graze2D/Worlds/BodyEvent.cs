namespace Graze2D;

/// <summary>A pair that began or ended.</summary>
[DebuggerDisplay(Wording.Display)]
public struct BodyEvent
{
    internal graze_event Raw;

    /// <summary>One body.</summary>
    public readonly BodyId A => new(Raw.a);

    /// <summary>The other.</summary>
    public readonly BodyId B => new(Raw.b);

    /// <summary>The user number of <see cref="A"/>.</summary>
    public readonly ulong UserA => Raw.user_a;

    /// <summary>The user number of <see cref="B"/>.</summary>
    public readonly ulong UserB => Raw.user_b;

    /// <summary>Whether the bodies have become a pair.</summary>
    public readonly bool Began => Raw.kind == GRAZE_EVENT_BEGIN;

    /// <summary>Whether they are a pair no more. Either may have been removed.</summary>
    public readonly bool Ended => Raw.kind == GRAZE_EVENT_END;

    /// <summary>
    /// For a begin that the sweep of a fast body found, the share of its motion before it; otherwise 1.
    /// </summary>
    public readonly float Fraction => Raw.fraction;

#if GRAZE2D_XNA
    /// <summary>
    /// For a begin, the point of <see cref="B"/>'s surface where the two met, which stays valid after either is removed. Zero
    /// for an end. <see cref="World.GetEventHit"/> also gives the normal and the part.
    /// </summary>
    public Vec2 Point { readonly get; internal set; }

#endif
    /// <summary>Whether <paramref name="body"/> is one of the two. If so, gives the other.</summary>
    public readonly bool Involves(BodyId body, out BodyId other) => body.IsOneOf(A, B, out other);

    /// <inheritdoc/>
    public override readonly string ToString() =>
        Wording.Format("{0} and {1} {2}, fraction {3}", A, B, Began ? "began" : "ended", Fraction);
}
