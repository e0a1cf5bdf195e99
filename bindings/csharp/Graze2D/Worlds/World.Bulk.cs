namespace Graze2D;

public sealed unsafe partial class World
{
    private readonly Results<Pose> plainPoses = new(1);

    /// <summary>
    /// Adds a body for each shape, or none. <paramref name="options"/> is null, or has an item for each. For loading a level: it
    /// allocates.
    /// </summary>
    public BodyId[] AddRange(Shape[] shapes, BodyOptions[]? options = null)
    {
        var bodies = new BodyId[Guard.NotNull(shapes, nameof(shapes)).Length];
        Guard.SameLength(shapes.Length, options?.Length ?? shapes.Length, nameof(options));
        fixed (graze_shape* rawShapes = Array.ConvertAll(shapes, shape => shape.Raw))
        fixed (graze_body_options* rawOptions = options is null ? null : Array.ConvertAll(options, it => it.ToRaw()))
        fixed (BodyId* ids = bodies)
        {
            Check(graze_bodies_create(Handle, rawShapes, 0, rawOptions, 0, (uint)bodies.Length, (ulong*)ids));
        }

        for (int i = 0; i < bodies.Length; i++)
        {
            attachments.SetGeometry(bodies[i], shapes[i].Geometry);
        }

        NoteGrowth(bodies.Length);
        return bodies;
    }

    /// <summary>Removes the first <paramref name="count"/> bodies of an array, or none.</summary>
    public void RemoveRange(BodyId[] bodies, int count)
    {
        fixed (BodyId* ids = bodies)
        {
            RemoveRange(ids, Guard.Holds(bodies, count, nameof(bodies)));
        }
    }

    /// <summary>Gives each of the first <paramref name="count"/> bodies the pose of the same index, or changes nothing.</summary>
    public void SetPoses(BodyId[] bodies, Pose[] poses, int count)
    {
        Guard.Holds(bodies, count, nameof(bodies));
        fixed (BodyId* ids = bodies)
        fixed (Pose* first = poses)
        {
            SetPoses(ids, first, Guard.Holds(poses, count, nameof(poses)));
        }
    }

    /// <summary>
    /// Moves the first <paramref name="count"/> bodies, from separate arrays, or changes nothing. Each stays mirrored or not,
    /// and if <paramref name="angles"/> is null it keeps its angle.
    /// </summary>
    public void SetPositions(BodyId[] bodies, Vec2[] positions, float[]? angles, int count)
    {
        Guard.Holds(bodies, count, nameof(bodies));
        Guard.Holds(positions, count, nameof(positions));
        fixed (BodyId* ids = bodies)
        fixed (Vec2* first = positions)
        fixed (float* turns = angles)
        {
            SetPositions(ids, first, turns, angles is null ? count : Guard.Holds(angles, count, nameof(angles)));
        }
    }

#if NET
    /// <summary>Moves bodies from separate lists, or changes nothing. Without <paramref name="angles"/>, each keeps its angle.</summary>
    public void SetPositions(
        ReadOnlySpan<BodyId> bodies, ReadOnlySpan<SpanVector> positions, ReadOnlySpan<float> angles = default)
    {
        Guard.SameLength(bodies.Length, angles.IsEmpty ? bodies.Length : angles.Length, nameof(angles));
        fixed (BodyId* ids = bodies)
        fixed (SpanVector* first = positions)
        fixed (float* turns = angles)
        {
            SetPositions(ids, (Vec2*)first, turns, Guard.SameLength(bodies.Length, positions.Length, nameof(positions)));
        }
    }

    /// <summary>Removes these bodies, or none.</summary>
    public void RemoveRange(ReadOnlySpan<BodyId> bodies)
    {
        fixed (BodyId* ids = bodies)
        {
            RemoveRange(ids, bodies.Length);
        }
    }

    /// <summary>Gives each body the pose of the same index, or changes nothing.</summary>
    public void SetPoses(ReadOnlySpan<BodyId> bodies, ReadOnlySpan<Pose> poses)
    {
        fixed (BodyId* ids = bodies)
        fixed (Pose* first = poses)
        {
            SetPoses(ids, first, Guard.SameLength(bodies.Length, poses.Length, nameof(poses)));
        }
    }
#endif

    internal void SetPlainPoses(BodyId[] bodies, Vec2[] positions, int count)
    {
        plainPoses.Reserve((uint)count);
        for (int i = 0; i < count; i++)
        {
            plainPoses.Buffer[i] = new Pose(positions[i]);
        }

        SetPoses(bodies, plainPoses.Buffer, count);
    }

    private void RemoveRange(BodyId* bodies, int count)
    {
        Check(graze_bodies_destroy(Handle, (ulong*)bodies, 0, (uint)count));
        for (int i = 0; i < count; i++)
        {
            attachments.Remove(bodies[i]);
        }
    }

    private void SetPositions(BodyId* bodies, Vec2* positions, float* angles, int count) =>
        Check(graze_bodies_set_positions(Handle, (ulong*)bodies, 0, (graze_vec2*)positions, 0, angles, 0, (uint)count));

    private void SetPoses(BodyId* bodies, Pose* poses, int count) =>
        Check(graze_bodies_set_poses(Handle, (ulong*)bodies, 0, (graze_pose*)poses, 0, (uint)count));
}
