namespace Graze2D;

/// <summary>One point of a <see cref="Contact"/>.</summary>
[DebuggerDisplay(Wording.Display)]
public struct ContactPoint
{
    internal graze_contact_point Raw;

    /// <summary>Midway between the two surfaces.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>How far the surfaces have passed each other; negative across a gap.</summary>
    public readonly float Depth => Raw.depth;

    /// <summary>With the contact's parts, names this point for as long as the same features meet.</summary>
    public readonly uint Id => Raw.id;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0}, depth {1}", Point, Depth);
}
