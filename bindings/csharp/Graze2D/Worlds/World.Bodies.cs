namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>Adds a body with a copy of <paramref name="shape"/>, at the shape's pose. <paramref name="owner"/> is any object of the game's.</summary>
    public BodyId Add(Shape shape, object? owner = null, BodyOptions options = default)
    {
        // Options come here when they are nullable, or from a program that was built before they had an overload.
        if (owner is BodyOptions misplaced && options.Equals(default(BodyOptions)))
        {
            return Add(shape, misplaced);
        }

        graze_body_options raw = options.ToRaw();
        BodyId body;
        Check(graze_body_create(Handle, &shape.Raw, &raw, (ulong*)&body));
        attachments.SetOwner(body, owner);
        attachments.SetGeometry(body, shape.Geometry);
        NoteGrowth(1);
        return body;
    }

    /// <summary>Removes a body. It is safe while you walk any results. Removing it twice is an error.</summary>
    public void Remove(BodyId body)
    {
        Check(graze_body_destroy(Handle, body.Value));
        attachments.Remove(body);
    }

    /// <summary>Removes a body if it is still in this world, and says whether it was.</summary>
    public bool TryRemove(BodyId body)
    {
        bool present = Contains(body);
        if (present)
        {
            Remove(body);
        }

        return present;
    }

    /// <summary>Whether the id names a body that is in this world now.</summary>
    public bool Contains(BodyId body)
    {
        uint alive;
        Check(graze_body_is_alive(Handle, body.Value, &alive));
        return alive != 0;
    }

    /// <summary>A body's pose, exactly as it was set.</summary>
    public Pose GetPose(BodyId body)
    {
        Pose pose;
        Check(graze_body_get_pose(Handle, body.Value, &pose.Raw));
        return pose;
    }

    /// <summary>Puts a body anywhere. For many bodies, SetPoses is faster.</summary>
    public void SetPose(BodyId body, Pose pose) => Check(graze_body_set_pose(Handle, body.Value, &pose.Raw));

    /// <summary>Puts a body at an unmirrored pose.</summary>
    public void SetPose(BodyId body, Vec2 position, float angle = 0) => SetPose(body, new Pose(position, angle));

    /// <summary>
    /// Puts a body somewhere without a way there: a fast body is not swept, and a mover that stood on it is not carried.
    /// </summary>
    public void Teleport(BodyId body, Pose pose) => Check(graze_body_teleport(Handle, body.Value, &pose.Raw));

    /// <summary>Teleports a body to an unmirrored pose.</summary>
    public void Teleport(BodyId body, Vec2 position, float angle = 0) => Teleport(body, new Pose(position, angle));

    /// <summary>
    /// The shape that a body was given, at its current pose. If its geometry has been disposed or was loaded, the shape has a
    /// new <see cref="Geometry"/> object for the same data.
    /// </summary>
    public Shape GetShape(BodyId body)
    {
        graze_shape raw;
        Check(graze_body_get_shape(Handle, body.Value, &raw));
        Geometry? geometry = attachments.GeometryOf(body);
        if (geometry?.IsDisposed ?? raw.kind is GRAZE_SHAPE_GEOMETRY or GRAZE_SHAPE_SCALED)
        {
            Check(graze_body_share_geometry(Handle, body.Value, &raw.geometry));
            geometry = new(raw.geometry);
        }
        else
        {
            // The library gives the geometry's first id, which need not be this object's.
            raw.geometry = geometry?.Handle ?? 0;
        }

        return new(raw, geometry);
    }

    /// <summary>
    /// Gives a body another shape of any kind, and that shape's pose. Pairs that still meet do not end.
    /// </summary>
    public void SetShape(BodyId body, Shape shape)
    {
        Check(graze_body_set_shape(Handle, body.Value, &shape.Raw));
        attachments.SetGeometry(body, shape.Geometry);
    }

    /// <summary>The layers that a body is on, and those that it ignores.</summary>
    public ulong GetLayers(BodyId body, out ulong ignore)
    {
        ulong layers, ignored;
        Check(graze_body_get_layers(Handle, body.Value, &layers, &ignored));
        ignore = ignored;
        return layers;
    }

    /// <summary>Changes the layers that a body is on (0 means layer bit 0), and those that it ignores.</summary>
    public void SetLayers(BodyId body, ulong layers, ulong ignore) =>
        Check(graze_body_set_layers(Handle, body.Value, layers, ignore));

    /// <summary>A body's group, or 0 if it has none.</summary>
    public ulong GetGroup(BodyId body)
    {
        ulong group;
        Check(graze_body_get_group(Handle, body.Value, &group));
        return group;
    }

    /// <summary>Puts a body in a group, or with 0 in none. Two bodies of one group never pair.</summary>
    public void SetGroup(BodyId body, ulong group) => Check(graze_body_set_group(Handle, body.Value, group));

    /// <summary>The number that results give for a body.</summary>
    public ulong GetUser(BodyId body)
    {
        ulong user;
        Check(graze_body_get_user(Handle, body.Value, &user));
        return user;
    }

    /// <summary>Changes the number that results give for a body.</summary>
    public void SetUser(BodyId body, ulong user) => Check(graze_body_set_user(Handle, body.Value, user));

    /// <summary>Whether pairs and queries see a body.</summary>
    public bool IsEnabled(BodyId body)
    {
        uint enabled;
        Check(graze_body_get_enabled(Handle, body.Value, &enabled));
        return enabled != 0;
    }

    /// <summary>
    /// Hides a body from pairs and queries, or shows it again. A hidden body can still be read and changed.
    /// </summary>
    public void SetEnabled(BodyId body, bool enabled) =>
        Check(graze_body_set_enabled(Handle, body.Value, enabled ? 1u : 0u));

    /// <summary>How a body behaves.</summary>
    public BodyFlags GetFlags(BodyId body)
    {
        uint flags;
        Check(graze_body_get_flags(Handle, body.Value, &flags));
        return (BodyFlags)flags;
    }

    /// <summary>Replaces all of a body's flags.</summary>
    public void SetFlags(BodyId body, BodyFlags flags) => Check(graze_body_set_flags(Handle, body.Value, (uint)flags));
}
