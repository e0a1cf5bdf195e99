namespace Graze2D;

/// <summary>Two bodies that the layers admit and that are not apart, or are within a margin.</summary>
[DebuggerDisplay(Wording.Display)]
public struct BodyPair
{
    internal graze_pair Raw;

    /// <summary>One body.</summary>
    public readonly BodyId A => new(Raw.a);

    /// <summary>The other.</summary>
    public readonly BodyId B => new(Raw.b);

    /// <summary>The user number of <see cref="A"/>.</summary>
    public readonly ulong UserA => Raw.user_a;

    /// <summary>The user number of <see cref="B"/>.</summary>
    public readonly ulong UserB => Raw.user_b;

    /// <summary>Touching or overlapping. Only a list within a margin also has pairs that are apart.</summary>
    public readonly Relation Relation => (Relation)Raw.relation;

    /// <summary>Whether <paramref name="body"/> is one of the two. If so, gives the other.</summary>
    public readonly bool Involves(BodyId body, out BodyId other) => body.IsOneOf(A, B, out other);

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} and {1}, {2}", A, B, Relation);
}
