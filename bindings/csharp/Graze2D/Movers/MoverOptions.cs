namespace Graze2D;

/// <summary>How a mover treats what it meets. The default value is top-down: everything is a wall.</summary>
public struct MoverOptions
{
    /// <summary>The direction against gravity: (0, -1) if y points down. Zero for none.</summary>
    public Vec2 Up { get; set; }

    /// <summary>The steepest floor, in radians. 0 means 50 degrees.</summary>
    public float MaxSlope { get; set; }

    /// <summary>The highest ledge that a mover on the floor walks up or down.</summary>
    public float StepHeight { get; set; }

    /// <summary>The deepest drop that a mover on the floor follows, besides steps and slopes.</summary>
    public float SnapDistance { get; set; }

    /// <summary>Whether to pass through one-way platforms in this move.</summary>
    public bool DropThrough { get; set; }

    /// <summary>Whether to leave the floor where it falls away, instead of following it.</summary>
    public bool NoSnap { get; set; }

    /// <summary>A bit for each layer that does not stop the mover.</summary>
    public ulong Ignore { get; set; }

    /// <summary>A live body that does not stop it.</summary>
    public BodyId Skip { get; set; }

    /// <summary>A group whose bodies do not stop it, or 0.</summary>
    public ulong SkipGroup { get; set; }

    /// <summary>How far the mover may be nudged sideways, round the corner of a ceiling or into a doorway.</summary>
    public float CornerCorrection { get; set; }

    /// <summary>If not 0, the mover keeps to multiples of this, and the state keeps the remainder.</summary>
    public float PixelSize { get; set; }

    /// <summary>The side on which one-way bodies and tiles block, in each body's own coordinates. Zero means <see cref="Up"/>.</summary>
    public Vec2 OneWaySide { get; set; }

    /// <summary>Whether a sloped ceiling ends a jump, instead of leading it aside.</summary>
    public bool NoCeilingSlide { get; set; }

    /// <summary>These options, for a mover that only these layers stop. See <see cref="LayerBits"/>.</summary>
    public readonly MoverOptions BlockedBy<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => this with { Ignore = ~LayerBits.Of(layers) };

    internal readonly unsafe graze_mover_options ToRaw() => new()
    {
        size = (uint)sizeof(graze_mover_options),
        flags = (DropThrough ? GRAZE_MOVER_DROP_THROUGH : 0) | (NoSnap ? GRAZE_MOVER_NO_SNAP : 0)
            | (NoCeilingSlide ? GRAZE_MOVER_NO_CEILING_SLIDE : 0),
        up = Up,
        max_slope = MaxSlope,
        step_height = StepHeight,
        snap_distance = SnapDistance,
        corner_correction = CornerCorrection,
        pixel_size = PixelSize,
        one_way_side = OneWaySide,
        ignore = Ignore,
        skip = Skip.Value,
        skip_group = SkipGroup,
    };
}
