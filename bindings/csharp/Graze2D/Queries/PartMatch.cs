namespace Graze2D;

/// <summary>A cell of a tile map, or a child of a compound, that a shape meets.</summary>
public struct PartMatch
{
    internal graze_part_match Raw;

    /// <summary>A cell as row * columns + column, or the index of a child.</summary>
    public readonly int Part => (int)Raw.part;

    /// <summary>Touching or overlapping.</summary>
    public readonly Relation Relation => (Relation)Raw.relation;
}
