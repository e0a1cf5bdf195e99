namespace Graze2D;

/// <summary>Options of a new body. The default value is an enabled body on layer bit 0 that ignores nothing.</summary>
public struct BodyOptions
{
    /// <summary>A bit for each layer that the body is on. 0 means layer bit 0.</summary>
    public ulong Layers { get; set; }

    /// <summary>
    /// A bit for each layer that it ignores. Two bodies pair when each has a layer that the other does not ignore.
    /// </summary>
    public ulong Ignore { get; set; }

    /// <summary>Any number, such as an entity's index. It comes back in every result, with no look-up.</summary>
    public ulong User { get; set; }

    /// <summary>Two bodies with the same group, other than 0, never pair.</summary>
    public ulong Group { get; set; }

    /// <summary>How the body behaves.</summary>
    public BodyFlags Flags { get; set; }

    /// <summary>These options, for a body on these layers. See <see cref="LayerBits"/>.</summary>
    public readonly BodyOptions On<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => this with { Layers = LayerBits.OfSome(layers) };

    /// <summary>These options, for a body that ignores these layers too. See <see cref="LayerBits"/>.</summary>
    public readonly BodyOptions Ignoring<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => this with { Ignore = Ignore | LayerBits.Of(layers) };

    /// <summary>These options, for a body that ignores all but these layers. See <see cref="LayerBits"/>.</summary>
    public readonly BodyOptions Meeting<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => this with { Ignore = ~LayerBits.Of(layers) };

    internal readonly unsafe graze_body_options ToRaw() => new()
    {
        size = (uint)sizeof(graze_body_options),
        flags = (uint)Flags,
        user = User,
        layers = Layers,
        ignore = Ignore,
        group = Group,
    };
}
