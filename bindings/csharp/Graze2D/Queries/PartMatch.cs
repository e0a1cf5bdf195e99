namespace Graze2D;

/// <summary>A cell of a tile map, or a child of a compound, that a shape meets.</summary>
[DebuggerDisplay(Wording.Display)]
public struct PartMatch
{
    internal graze_part_match Raw;

    /// <summary>A cell as row * columns + column, or the index of a child.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>Touching or overlapping.</summary>
    public readonly Relation Relation => (Relation)Raw.relation;

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("{0} part {1}", Relation, Part);
}
