namespace Graze2D;

public sealed unsafe partial class World
{
    private readonly Results<Passenger> solidPassengers = new(1);

    /// <summary>
    /// Moves a body by <paramref name="motion"/>, sliding along what is in its way, and leaves it where it ends. Keep one <paramref name="state"/>
    /// for each mover: it remembers the floor and rides platforms. Nothing stops a shape with no points, such as an empty frame.
    /// </summary>
    public MoveResult Move(BodyId body, Vec2 motion, MoverOptions options, ref MoverState state)
    {
        graze_mover_options raw = options.ToRaw();
        MoveResult result;
        fixed (graze_mover_state* kept = &state.Raw)
        {
            int status = graze_body_move(Handle, body.Value, (graze_vec2*)&motion, &raw, kept, &result.Raw);
            if (status == GRAZE_ERROR_ARGUMENT && HasNoPoints(body))
            {
                result = MoveFreely(GetPose(body), motion, options, ref state);
                SetPosition(body, result.Position);
                return result;
            }

            Check(status);
        }

        return result;
    }

    /// <summary>Moves a body with no memory of earlier moves, which is all that a top-down game needs.</summary>
    public MoveResult Move(BodyId body, Vec2 motion, MoverOptions options = default)
    {
        MoverState state = default;
        return Move(body, motion, options, ref state);
    }

    /// <summary>
    /// Gives a body a new pose, carries the passengers that stand on it or on each other, and pushes those in its way, however fast it goes.
    /// Each passenger then says what happened to it. <paramref name="options"/> are those of the passengers.
    /// </summary>
    public void MoveSolid(BodyId body, Pose pose, MoverOptions options, Passenger[] passengers)
    {
        fixed (Passenger* first = Guard.NotNull(passengers, nameof(passengers)))
        {
            MoveSolid(body, pose, options, first, passengers.Length);
        }
    }

    /// <summary>Moves a solid to <paramref name="position"/> in the same way. It keeps its angle, and stays mirrored or not.</summary>
    public void MoveSolid(BodyId body, Vec2 position, MoverOptions options, Passenger[] passengers) =>
        MoveSolid(body, GetPose(body) with { Position = position }, options, passengers);

#if NET
    /// <inheritdoc cref="MoveSolid(BodyId, Vec2, MoverOptions, Passenger[])"/>
    public void MoveSolid(BodyId body, Vec2 position, MoverOptions options, Span<Passenger> passengers) =>
        MoveSolid(body, GetPose(body) with { Position = position }, options, passengers);

    /// <inheritdoc cref="MoveSolid(BodyId, Pose, MoverOptions, Passenger[])"/>
    public void MoveSolid(BodyId body, Pose pose, MoverOptions options, Span<Passenger> passengers)
    {
        fixed (Passenger* first = passengers)
        {
            MoveSolid(body, pose, options, first, passengers.Length);
        }
    }
#endif

    /// <summary>Says where a shape that is no body would end. This is a query.</summary>
    public MoveResult Move(Shape shape, Vec2 motion, MoverOptions options, ref MoverState state)
    {
        graze_mover_options raw = options.ToRaw();
        MoveResult result;
        fixed (graze_mover_state* kept = &state.Raw)
        {
            int status = graze_world_move_shape(Handle, &shape.Raw, (graze_vec2*)&motion, &raw, kept, &result.Raw);
            if (status == GRAZE_ERROR_ARGUMENT && HasNoPoints(shape.Raw))
            {
                return MoveFreely(shape.Pose, motion, options, ref state);
            }

            Check(status, shape);
        }

        return result;
    }

    /// <summary>Says where a shape would end, with no memory of earlier moves. This is a query.</summary>
    public MoveResult Move(Shape shape, Vec2 motion, MoverOptions options = default)
    {
        MoverState state = default;
        return Move(shape, motion, options, ref state);
    }

    // Asked only after the library has refused a move. A call that succeeds leaves the message of that refusal.
    private static bool HasNoPoints(graze_shape shape)
    {
        uint corners;
        return shape.kind is GRAZE_SHAPE_GEOMETRY or GRAZE_SHAPE_SCALED
            && graze_shape_hull(&shape, null, 0, &corners) >= GRAZE_OK
            && corners == 0;
    }

    private bool HasNoPoints(BodyId body)
    {
        graze_shape shape;
        if (graze_body_get_shape(Handle, body.Value, &shape) != GRAZE_OK
            || shape.kind is not (GRAZE_SHAPE_GEOMETRY or GRAZE_SHAPE_SCALED)
            || graze_body_share_geometry(Handle, body.Value, &shape.geometry) != GRAZE_OK)
        {
            return false;
        }

        bool isEmpty = HasNoPoints(shape);
        Check(graze_geometry_destroy(shape.geometry));
        return isEmpty;
    }

    // The library still checks the arguments, and keeps to whole pixels.
    private MoveResult MoveFreely(Pose pose, Vec2 motion, MoverOptions options, ref MoverState state) =>
        Move(Shape.Circle(1).At(pose), motion, options with { Ignore = ulong.MaxValue }, ref state);

    private void MoveSolid(BodyId body, Pose pose, MoverOptions options, Passenger* passengers, int count)
    {
        graze_mover_options raw = options.ToRaw();
        int status = graze_body_move_solid(
            Handle, body.Value, &pose.Raw, &raw, (graze_passenger*)passengers, (uint)sizeof(Passenger), (uint)count);
        if (status != GRAZE_ERROR_ARGUMENT || !TryMoveSolidPastEmpty(body, pose, options, passengers, count))
        {
            Check(status);
        }
    }

    /// <summary>If some passengers have no points, moves the solid with the others alone.</summary>
    private bool TryMoveSolidPastEmpty(BodyId body, Pose pose, MoverOptions options, Passenger* passengers, int count)
    {
        solidPassengers.Reserve((uint)count);
        fixed (Passenger* others = solidPassengers.Buffer)
        {
            int otherCount = 0;
            for (int i = 0; i < count; i++)
            {
                if (!HasNoPoints(passengers[i].Body))
                {
                    others[otherCount++] = passengers[i];
                }
            }

            if (otherCount == count)
            {
                return false;
            }

            MoveSolid(body, pose, options, others, otherCount);
            for (int i = 0, next = 0; i < count; i++)
            {
                passengers[i] = next < otherCount && others[next].Body == passengers[i].Body
                    ? others[next++]
                    : new Passenger(passengers[i].Body) { State = passengers[i].State };
            }

            return true;
        }
    }
}
