namespace Graze2D;

/// <summary>Two places in your array.</summary>
[DebuggerDisplay(Wording.Display)]
public struct IndexPair
{
    internal graze_index_pair Raw;

    /// <summary>The lower index.</summary>
    public readonly int A => (int)Raw.a;

    /// <summary>The higher index.</summary>
    public readonly int B => (int)Raw.b;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} and {1}", A, B);
}
