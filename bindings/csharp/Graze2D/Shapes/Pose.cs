namespace Graze2D;

/// <summary>Where a shape stands: it is mirrored, then turned about its local origin, then moved.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Pose
{
    internal graze_pose Raw;

    /// <summary>Creates a pose. A positive <paramref name="angle"/>, in radians, turns +x toward +y.</summary>
    public Pose(Vec2 position, float angle = 0, bool mirrored = false) =>
        Raw = new() { position = position, angle = angle, flags = mirrored ? GRAZE_POSE_MIRROR : 0 };

    /// <summary>Creates an unmirrored pose.</summary>
    public Pose(float x, float y, float angle = 0)
        : this(new Vec2(x, y), angle)
    {
    }

    /// <summary>Where the local origin stands.</summary>
    public Vec2 Position { readonly get => Raw.position; set => Raw.position = value; }

    /// <summary>In radians, as in SpriteBatch.Draw.</summary>
    public float Angle { readonly get => Raw.angle; set => Raw.angle = value; }

    /// <summary>Whether local x is negated before turning.</summary>
    public bool Mirrored { readonly get => Raw.flags != 0; set => Raw.flags = value ? GRAZE_POSE_MIRROR : 0; }

    /// <summary>The cosine and sine of the angle. They are the same on every platform, and exact for whole quarter turns.</summary>
    public readonly unsafe Vec2 GetDirection()
    {
        Library.Require();
        graze_vec2 direction;
        Guard.Check(graze_rotation(Angle, &direction));
        return direction;
    }

    /// <inheritdoc/>
    public override readonly string ToString() =>
        Wording.Format("{0}, angle {1}{2}", Position, Angle, Mirrored ? ", mirrored" : "");
}
