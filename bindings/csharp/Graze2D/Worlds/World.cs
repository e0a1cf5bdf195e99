namespace Graze2D;

/// <summary>
/// Many bodies, indexed for pairs, events and queries. It has no step: every query sees every completed change.
/// </summary>
/// <remarks>
/// Any number of threads may query at once, each with its own <see cref="Results{T}"/>. Changes, pairs, contacts and
/// events need the world alone.
/// </remarks>
public sealed unsafe partial class World : NativeObject
{
    private readonly Attachments attachments = new();
    private int addsUntilWeighing;

    /// <summary>Creates an empty world.</summary>
    public World()
        : this(default(WorldOptions))
    {
    }

    /// <summary>Creates an empty world with options.</summary>
    public World(WorldOptions options)
    {
        graze_world_options raw = options.ToRaw();
        ulong handle;
        Check(graze_world_create(&raw, &handle));
        Handle = handle;
        Weigh();
    }

    private World(ulong handle)
    {
        Handle = handle;
        Weigh();
    }

    /// <summary>The number of bodies, disabled ones included.</summary>
    public int Count
    {
        get
        {
            uint count;
            Check(graze_world_count_bodies(Handle, &count));
            return (int)count;
        }
    }

    /// <summary>The bytes of native memory that this world holds, without its geometry.</summary>
    public long ByteCount
    {
        get
        {
            ulong bytes;
            Check(graze_world_count_bytes(Handle, &bytes));
            return (long)bytes;
        }
    }

    /// <summary>Lists every body, disabled ones included. This is a query.</summary>
    public Results<BodyId> GetBodies(Results<BodyId> results)
    {
        Guard.NotNull(results, nameof(results));
        uint total;
        do
        {
            fixed (BodyId* items = results.Buffer)
            {
                Check(graze_world_list_bodies(Handle, (ulong*)items, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Gives back the native memory of caches, of what was reserved, and of removed bodies. It changes no result.</summary>
    public void Trim()
    {
        Check(graze_world_trim(Handle));
        Weigh();
    }

    /// <summary>
    /// Makes the point <paramref name="origin"/> the new (0, 0), by subtracting it from every position. That sweeps no fast
    /// body. Call <see cref="MoverState.ShiftOrigin"/> for each mover too.
    /// </summary>
    public void ShiftOrigin(Vec2 origin) => Check(graze_world_shift_origin(Handle, (graze_vec2*)&origin));

    /// <summary>Removes every body, and keeps the memory for new ones.</summary>
    public void Clear()
    {
        Check(graze_world_clear(Handle));
        attachments.RemoveAll();
    }

    /// <summary>Makes native room for <paramref name="bodyCount"/> bodies in all. Never required.</summary>
    public void Reserve(int bodyCount)
    {
        Check(graze_world_reserve(Handle, Guard.NotNegative(bodyCount, nameof(bodyCount))));
        Weigh();
    }

    /// <summary>
    /// Does now the work that changes have left for the next query, so that threads need not wait for it.
    /// </summary>
    public void Prepare() => Check(graze_world_prepare(Handle));

    /// <summary>
    /// A separate world in the same state, which accepts the same ids. Owners are shared, not copied.
    /// </summary>
    public World Clone()
    {
        ulong handle;
        Check(graze_world_clone(Handle, &handle));
        var clone = new World(handle);
        clone.attachments.CopyFrom(attachments);
        return clone;
    }

    /// <summary>
    /// Makes this world what <paramref name="source"/> is, ids, owners and events included. One must be a clone of the other, or have
    /// its tag.
    /// </summary>
    public void Restore(World source)
    {
        int before = Count;
        Check(graze_world_restore(Handle, Guard.NotNull(source, nameof(source)).Handle));
        if (source != this)
        {
            attachments.CopyFrom(source.attachments);
            NoteGrowth(source.Count - before);
        }

        GC.KeepAlive(source);
    }

    private protected override int Destroy(ulong id) => graze_world_destroy(id);

    /// <summary>Weighs the world again each time that it may have grown by half.</summary>
    private void NoteGrowth(int bodies)
    {
        if (bodies > 0 && (addsUntilWeighing -= bodies) < 0)
        {
            Weigh();
        }
    }

    private void Weigh()
    {
        // Another thread may have begun a change, which is no reason for this call to fail.
        ulong bytes;
        uint count;
        if (graze_world_count_bytes(Handle, &bytes) == GRAZE_OK && graze_world_count_bodies(Handle, &count) == GRAZE_OK)
        {
            Weigh((long)bytes);
            addsUntilWeighing = (int)(count / 2) + 16;
        }
    }
}
