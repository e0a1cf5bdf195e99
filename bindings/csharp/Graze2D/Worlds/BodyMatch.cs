namespace Graze2D;

/// <summary>A body that is not apart from what was asked about.</summary>
[DebuggerDisplay(Wording.Display)]
public struct BodyMatch
{
    internal graze_match Raw;

    /// <summary>The body.</summary>
    public readonly BodyId Body => new(Raw.body);

    /// <summary>That body's user number.</summary>
    public readonly ulong User => Raw.user;

    /// <summary>Touching or overlapping.</summary>
    public readonly Relation Relation => (Relation)Raw.relation;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} {1}", Relation, Body);
}
