namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>
    /// Moves a body by <paramref name="motion"/>, sliding along what is in its way, and leaves it where it ends. Keep one <paramref name="state"/>
    /// for each mover: it remembers the floor and rides platforms.
    /// </summary>
    public MoveResult Move(BodyId body, Vec2 motion, MoverOptions options, ref MoverState state)
    {
        graze_mover_options raw = options.ToRaw();
        MoveResult result;
        fixed (graze_mover_state* kept = &state.Raw)
        {
            Check(graze_body_move(Handle, body.Value, (graze_vec2*)&motion, &raw, kept, &result.Raw));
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

#if NET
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
            Check(graze_world_move_shape(Handle, &shape.Raw, (graze_vec2*)&motion, &raw, kept, &result.Raw), shape);
        }

        return result;
    }

    /// <summary>Says where a shape would end, with no memory of earlier moves. This is a query.</summary>
    public MoveResult Move(Shape shape, Vec2 motion, MoverOptions options = default)
    {
        MoverState state = default;
        return Move(shape, motion, options, ref state);
    }

    private void MoveSolid(BodyId body, Pose pose, MoverOptions options, Passenger* passengers, int count)
    {
        graze_mover_options raw = options.ToRaw();
        Check(graze_body_move_solid(Handle, body.Value, &pose.Raw, &raw, (graze_passenger*)passengers, (uint)sizeof(Passenger), (uint)count));
    }
}
