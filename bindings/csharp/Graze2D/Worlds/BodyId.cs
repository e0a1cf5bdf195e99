namespace Graze2D;

/// <summary>
/// Names a body of one world. The default value is no body. Once the body is removed, its id is refused.
/// </summary>
public readonly struct BodyId(ulong value) : IEquatable<BodyId>
{
    /// <summary>
    /// The id as a number, to save or send. It depends only on the world's tag and its adds and removes.
    /// </summary>
    public ulong Value { get; } = value;

    /// <summary>Whether this is the default value, which names no body.</summary>
    public bool IsNone => Value == 0;

    /// <summary>Whether both name the same body.</summary>
    public static bool operator ==(BodyId a, BodyId b) => a.Value == b.Value;

    /// <summary>Whether they name different bodies.</summary>
    public static bool operator !=(BodyId a, BodyId b) => a.Value != b.Value;

    /// <inheritdoc/>
    public bool Equals(BodyId other) => this == other;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is BodyId other && this == other;

    /// <inheritdoc/>
    public override int GetHashCode() => Value.GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => IsNone ? "no body" : $"body {Value:x}";

    internal bool IsOneOf(BodyId a, BodyId b, out BodyId other)
    {
        other = this == a ? b : this == b ? a : default;
        return !other.IsNone;
    }
}
