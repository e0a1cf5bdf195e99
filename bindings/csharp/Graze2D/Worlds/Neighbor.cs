namespace Graze2D;

/// <summary>A body, and how far it is from what was asked about.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Neighbor
{
    internal graze_neighbor Raw;

    /// <summary>The body.</summary>
    public readonly BodyId Body => new(Raw.body);

    /// <summary>That body's user number.</summary>
    public readonly ulong User => Raw.user;

    /// <summary>From the shape that was asked about to the body.</summary>
    public readonly Gap Gap => new() { Raw = Raw.gap };

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0}, {1}", Body, Gap);
}
