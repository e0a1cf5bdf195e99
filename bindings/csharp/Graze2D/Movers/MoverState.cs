namespace Graze2D;

/// <summary>
/// All that one move hands on to the next. Start with the default value, and go back to it after a teleport.
/// </summary>
[DebuggerDisplay(Wording.Display)]
public struct MoverState
{
    internal graze_mover_state Raw;

    /// <summary>Whether the last move ended on a floor, so that the mover may jump.</summary>
    public readonly bool OnFloor => !Floor.IsNone;

    /// <summary>What the mover stood on after its last move, or none.</summary>
    public readonly BodyId Floor => new(Raw.floor.body);

    /// <summary>The normal of that floor.</summary>
    public readonly Vec2 FloorNormal => Raw.floor_normal;

    /// <summary>With a pixel size, the motion that has not yet come to a whole pixel.</summary>
    public readonly Vec2 Remainder => Raw.remainder;

    /// <summary>
    /// Follows <see cref="World.ShiftOrigin"/>, so that no platform seems to have moved. <paramref name="position"/> is the
    /// mover's, before the shift.
    /// </summary>
    public unsafe void ShiftOrigin(Vec2 origin, Vec2 position)
    {
        Library.Require();
        fixed (graze_mover_state* state = &Raw)
        {
            Guard.Check(graze_mover_state_shift_origin(state, (graze_vec2*)&origin, (graze_vec2*)&position));
        }
    }

    /// <inheritdoc/>
    public override readonly string ToString() => OnFloor ? Wording.Format("on {0}, normal {1}", Floor, FloorNormal) : "on no floor";
}
