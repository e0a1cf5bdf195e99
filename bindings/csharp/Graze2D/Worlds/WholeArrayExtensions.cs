namespace Graze2D;

/// <summary>The bulk calls of a <see cref="World"/>, for whole arrays.</summary>
/// <remarks>As members, they would make a call with a collection expression ambiguous with the overloads for spans.</remarks>
public static class WholeArrayExtensions
{
    /// <summary>Gives each body the pose of the same index, or changes nothing.</summary>
    public static void SetPoses(this World world, BodyId[] bodies, Pose[] poses) =>
        Guard.NotNull(world, nameof(world)).SetPoses(bodies, poses, Guard.SameLength(bodies, poses));

    /// <summary>Puts each body at an unturned and unmirrored pose, or changes nothing.</summary>
    public static void SetPoses(this World world, BodyId[] bodies, Vec2[] positions) =>
        Guard.NotNull(world, nameof(world)).SetPlainPoses(bodies, positions, Guard.SameLength(bodies, positions));

    /// <summary>Moves each body, or changes nothing. Each keeps its angle, and stays mirrored or not.</summary>
    public static void SetPositions(this World world, BodyId[] bodies, Vec2[] positions) =>
        Guard.NotNull(world, nameof(world)).SetPositions(bodies, positions, null, Guard.SameLength(bodies, positions));
}
