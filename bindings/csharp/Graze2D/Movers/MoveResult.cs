namespace Graze2D;

/// <summary>The outcome of a move.</summary>
[DebuggerDisplay(Wording.Display)]
public struct MoveResult
{
    internal graze_moved Raw;

    /// <summary>The final position.</summary>
    public readonly Vec2 Position => Raw.position;

    /// <summary>
    /// The motion without what the surfaces took from it. Over the time step, it is the velocity to go on with.
    /// </summary>
    public readonly Vec2 KeptMotion => Raw.kept_motion;

    /// <summary>How far a platform carried the mover first.</summary>
    public readonly Vec2 Carried => Raw.carried;

    /// <summary>How far it was then pushed to end an overlap.</summary>
    public readonly Vec2 Recovered => Raw.recovered;

    /// <summary>Whether it ends on a floor.</summary>
    public readonly bool OnFloor => (Raw.flags & GRAZE_ON_FLOOR) != 0;

    /// <summary>Whether it ran into a wall.</summary>
    public readonly bool OnWall => (Raw.flags & GRAZE_ON_WALL) != 0;

    /// <summary>Whether it ran into a ceiling.</summary>
    public readonly bool OnCeiling => (Raw.flags & GRAZE_ON_CEILING) != 0;

    /// <summary>Whether it overlaps something and has no room to go.</summary>
    public readonly bool IsStuck => (Raw.flags & GRAZE_STUCK) != 0;

    /// <summary>What it stands on at the end.</summary>
    public readonly Surface Floor => new() { Raw = Raw.floor };

    /// <summary>The last wall that it ran into.</summary>
    public readonly Surface Wall => new() { Raw = Raw.wall };

    /// <summary>The last ceiling that it ran into.</summary>
    public readonly Surface Ceiling => new() { Raw = Raw.ceiling };

    /// <summary>How many surfaces it met, up to eight.</summary>
    public readonly int SurfaceCount => (int)Raw.surface_count;

    /// <summary>One of the <see cref="SurfaceCount"/> surfaces, in the order in which they were met.</summary>
    public readonly unsafe Surface GetSurface(int index)
    {
        fixed (graze_surface* surfaces = &Raw.surfaces_0)
        {
            return (uint)index < Raw.surface_count
                ? new() { Raw = surfaces[index] }
                : throw new ArgumentOutOfRangeException(nameof(index));
        }
    }

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format(
        "at {0}, kept motion {1}{2}{3}{4}{5}", Position, KeptMotion,
        OnFloor ? ", on a floor" : "", OnWall ? ", on a wall" : "", OnCeiling ? ", on a ceiling" : "", IsStuck ? ", stuck" : "");
}
