using System.Diagnostics.CodeAnalysis;

namespace Graze2D;

public sealed partial class World
{
    /// <summary>
    /// The game's object for a body, or null. A removed body keeps it for as long as its end events may be in your
    /// hands: until the second <see cref="TakeEvents"/> after its removal, in a world that uses events.
    /// </summary>
    public object? GetOwner(BodyId body) => attachments.OwnerOf(body);

    /// <summary>Attaches any object to a body, or none.</summary>
    public void SetOwner(BodyId body, object? owner)
    {
        _ = GetFlags(body); // Throws unless the body is in this world.
        attachments.SetOwner(body, owner);
    }

    /// <summary>Gives a body's owner, if it is a <typeparamref name="T"/>.</summary>
    public bool TryGetOwner<T>(BodyId body, [NotNullWhen(true)] out T? owner)
        where T : class => (owner = GetOwner(body) as T) is not null;

    /// <summary>Gives the owners of two bodies if they have these types, in either order.</summary>
    public bool TryGetOwners<TFirst, TSecond>(
        BodyId a, BodyId b, [NotNullWhen(true)] out TFirst? first, [NotNullWhen(true)] out TSecond? second)
        where TFirst : class
        where TSecond : class
    {
        object? ownerA = GetOwner(a), ownerB = GetOwner(b);
        bool inOrder = ownerA is TFirst && ownerB is TSecond;
        first = (inOrder ? ownerA : ownerB) as TFirst;
        second = (inOrder ? ownerB : ownerA) as TSecond;
        return first is not null && second is not null;
    }
}
