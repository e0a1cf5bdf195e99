namespace Graze2D;

/// <summary>Where two lines meet.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Crossing
{
    internal graze_crossing Raw;

    /// <summary>How they meet.</summary>
    public readonly CrossingKind Kind => (CrossingKind)Raw.kind;

    /// <summary>The parameter of <see cref="Point"/> on the first line.</summary>
    public readonly float S => Raw.s;

    /// <summary>Its parameter on the second line.</summary>
    public readonly float T => Raw.t;

    /// <summary>The shared point, or the first end of a shared stretch.</summary>
    public readonly Vec2 Point => Raw.point;

    /// <summary>The other end of a stretch that has two, and otherwise <see cref="Point"/>.</summary>
    public readonly Vec2 End => Raw.end;

    /// <inheritdoc/>
    public override readonly string ToString() => Kind switch
    {
        CrossingKind.None => "no crossing",
        CrossingKind.Collinear => Wording.Format("{0} from {1} to {2}", Kind, Point, End),
        _ => Wording.Format("{0} at {1}, s {2}, t {3}", Kind, Point, S, T),
    };
}
