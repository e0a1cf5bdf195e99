namespace Graze2D;

/// <summary>Options of a new world.</summary>
public struct WorldOptions
{
    /// <summary>Whether pairs and events leave out bodies that only touch, as Rectangle.Intersects does.</summary>
    public bool SkipTouching { get; set; }

    /// <summary>
    /// A part of every body id. Worlds with one tag give the same ids for the same adds and removes, on any machine. 0
    /// picks a tag that no other live world has.
    /// </summary>
    public ushort Tag { get; set; }

    /// <summary>How pairs are found. It changes no result.</summary>
    public PairMethod Method { get; set; }

    internal readonly unsafe graze_world_options ToRaw() => new()
    {
        size = (uint)sizeof(graze_world_options),
        flags = SkipTouching ? GRAZE_WORLD_SKIP_TOUCHING : 0,
        tag = Tag,
        method = (uint)Method,
    };
}
