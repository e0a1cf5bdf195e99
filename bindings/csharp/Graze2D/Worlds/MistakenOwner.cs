using System.ComponentModel;

namespace Graze2D;

/// <summary>
/// A value that <c>World.Add</c> takes as the owner, though it looks like a setting of the body. Converting one warns.
/// </summary>
/// <remarks>
/// With an obsolete overload for each type instead, <c>Add(shape, default, options)</c> would be ambiguous.
/// </remarks>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly partial struct MistakenOwner
{
    private const string UseAt =
        "This becomes the body's owner, and does not place it. Write Add(shape.At(position)), or cast it to object if you mean the owner.";

    private const string UseOptions =
        "This becomes the body's owner, and sets no flag. Write Add(shape, new BodyOptions { Flags = flags }).";

    private MistakenOwner(object value) => Value = value;

    internal object? Value { get; }

    /// <summary>The vector as an owner.</summary>
    [Obsolete(UseAt)]
    public static implicit operator MistakenOwner(Vec2 position) => new(position);

#if NET
    /// <summary>The vector as an owner.</summary>
    [Obsolete(UseAt)]
    public static implicit operator MistakenOwner(System.Numerics.Vector2 position) => new(position);
#endif

    /// <summary>The pose as an owner.</summary>
    [Obsolete(UseAt)]
    public static implicit operator MistakenOwner(Pose pose) => new(pose);

    /// <summary>The flags as an owner.</summary>
    [Obsolete(UseOptions)]
    public static implicit operator MistakenOwner(BodyFlags flags) => new(flags);
}
