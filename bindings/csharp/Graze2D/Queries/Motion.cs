namespace Graze2D;

/// <summary>A change of pose, made at a steady rate. The default value is standing still.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Motion
{
    internal graze_motion Raw;

    /// <summary>Creates a motion. <paramref name="turn"/> is in radians, and may be more than a whole turn.</summary>
    public Motion(Vec2 translation, float turn = 0) => Raw = new() { translation = translation, turn = turn };

    /// <summary>What is added to the position.</summary>
    public readonly Vec2 Translation => Raw.translation;

    /// <summary>What is added to the angle.</summary>
    public readonly float Turn => Raw.turn;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("by {0}, turn {1}", Translation, Turn);
}
