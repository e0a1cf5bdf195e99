namespace Graze2D;

/// <summary>Which bodies a query sees. The default value sees every enabled body.</summary>
public struct QueryFilter
{
    /// <summary>A bit for each layer to ignore. A body counts if it has a layer that is not ignored.</summary>
    public ulong Ignore { get; set; }

    /// <summary>A live body to leave out, such as the one that asks.</summary>
    public BodyId Skip { get; set; }

    /// <summary>A group whose bodies to leave out, or 0. It stays valid when they are gone.</summary>
    public ulong SkipGroup { get; set; }

    /// <summary>Whether to leave out bodies that only touch. Casts and nearest queries pay it no heed.</summary>
    public bool SkipTouching { get; set; }

    /// <summary>Sees only bodies that are on one of <paramref name="layers"/>.</summary>
    public static QueryFilter Only(ulong layers) => new() { Ignore = ~layers };

    /// <summary>Sees every body but one.</summary>
    public static QueryFilter Except(BodyId body) => new() { Skip = body };

    /// <summary>Sees every body but those of one group.</summary>
    public static QueryFilter ExceptGroup(ulong group) => new() { SkipGroup = group };

    /// <summary>This filter, for bodies on one of these layers only. See <see cref="LayerBits"/>.</summary>
    public readonly QueryFilter On<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => this with { Ignore = ~LayerBits.Of(layers) };

    internal readonly unsafe graze_filter ToRaw() => new()
    {
        size = (uint)sizeof(graze_filter),
        flags = SkipTouching ? GRAZE_FILTER_SKIP_TOUCHING : 0,
        ignore = Ignore,
        skip = Skip.Value,
        skip_group = SkipGroup,
    };
}
