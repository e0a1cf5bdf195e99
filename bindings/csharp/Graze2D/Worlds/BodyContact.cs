namespace Graze2D;

/// <summary>A place where two bodies push on each other.</summary>
[DebuggerDisplay(Wording.Display)]
public struct BodyContact
{
    internal graze_body_contact Raw;

    /// <summary>One body.</summary>
    public readonly BodyId A => new(Raw.a);

    /// <summary>The other.</summary>
    public readonly BodyId B => new(Raw.b);

    /// <summary>The user number of <see cref="A"/>.</summary>
    public readonly ulong UserA => Raw.user_a;

    /// <summary>The user number of <see cref="B"/>.</summary>
    public readonly ulong UserB => Raw.user_b;

    /// <summary>Its normal points from <see cref="A"/> to <see cref="B"/>.</summary>
    public readonly Contact Contact => new() { Raw = Raw.contact };

    /// <summary>Whether <paramref name="body"/> is one of the two. If so, gives the other.</summary>
    public readonly bool Involves(BodyId body, out BodyId other) => body.IsOneOf(A, B, out other);

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} and {1}: {2}", A, B, Contact);
}
