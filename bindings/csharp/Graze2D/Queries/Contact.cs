namespace Graze2D;

/// <summary>A place where two shapes push on each other.</summary>
[DebuggerDisplay(Wording.Display)]
public struct Contact
{
    internal graze_contact Raw;

    /// <summary>Of length 1, from the first shape to the second.</summary>
    public readonly Vec2 Normal => Raw.normal;

    /// <summary>The first shape's edge, child or tile, as you numbered it.</summary>
    public readonly int PartA => (int)Raw.part_a;

    /// <summary>The same for the second shape.</summary>
    public readonly int PartB => (int)Raw.part_b;

    /// <summary>1 or 2.</summary>
    public readonly int PointCount => (int)Raw.point_count;

    /// <summary>One of the <see cref="PointCount"/> points.</summary>
    public readonly ContactPoint GetPoint(int index) => (uint)index < Raw.point_count
        ? new() { Raw = index == 0 ? Raw.points_0 : Raw.points_1 }
        : throw new ArgumentOutOfRangeException(nameof(index));

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format(
        "normal {0} from part {1} to part {2}, at {3}{4}", Normal, PartA, PartB,
        new ContactPoint { Raw = Raw.points_0 }, PointCount == 2 ? $" and {GetPoint(1)}" : "");
}
