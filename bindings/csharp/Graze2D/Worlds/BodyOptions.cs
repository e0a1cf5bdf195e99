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
