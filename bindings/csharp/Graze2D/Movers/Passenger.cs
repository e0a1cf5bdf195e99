using System.Runtime.InteropServices;

namespace Graze2D;

/// <summary>A mover that <c>World.MoveSolid</c> may carry or push. Keep them in an array.</summary>
[StructLayout(LayoutKind.Sequential)]
[DebuggerDisplay(Wording.Display)]
public struct Passenger(BodyId body)
{
    // The fields are those of graze_passenger, so that the library updates an array in place.
    private readonly ulong id = body.Value;

    /// <summary>The state to give to the mover's own moves.</summary>
    public MoverState State;

    private readonly graze_vec2 offset = default;
    private readonly uint flags = 0;
#pragma warning disable CS0414, IDE0052 // Only the library reads it.
    private readonly uint reserved = 0;
#pragma warning restore CS0414, IDE0052

    /// <summary>The mover's body.</summary>
    public readonly BodyId Body => new(id);

    /// <summary>How far the last call moved it.</summary>
    public readonly Vec2 Offset => offset;

    /// <summary>Whether it rode on the solid, or on another passenger that was moved.</summary>
    public readonly bool Carried => (flags & GRAZE_PASSENGER_CARRIED) != 0;

    /// <summary>Whether the solid pushed it, directly or through other passengers.</summary>
    public readonly bool Pushed => (flags & GRAZE_PASSENGER_PUSHED) != 0;

    /// <summary>Whether it had no room to get out of the solid's way.</summary>
    public readonly bool Crushed => (flags & GRAZE_PASSENGER_CRUSHED) != 0;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format(
        "{0} moved by {1}{2}{3}{4}", Body, Offset, Carried ? ", carried" : "", Pushed ? ", pushed" : "", Crushed ? ", crushed" : "");
}
