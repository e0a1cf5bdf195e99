using System.ComponentModel;

namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>Adds a body that has options, and no owner.</summary>
    public BodyId Add(Shape shape, BodyOptions options) => Add(shape, null, options);

    /// <summary>Adds a body whose owner is a position or the like, with a warning from the compiler.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public BodyId Add(Shape shape, MistakenOwner owner, BodyOptions options = default) => Add(shape, owner.Value, options);

    /// <summary>Moves a body. Unlike with <c>SetPose</c>, it keeps its angle, and stays mirrored or not.</summary>
    public void SetPosition(BodyId body, Vec2 position) => SetPose(body, GetPose(body) with { Position = position });

    /// <summary>Gives a body another shape. Unlike with <see cref="SetShape"/>, it keeps its own pose.</summary>
    public void Reshape(BodyId body, Shape shape) => SetShape(body, shape.At(GetPose(body)));

    /// <summary>
    /// Cuts <paramref name="cutter"/> out of a body, which becomes the polygon that <see cref="Shape.Subtract"/> gives. No
    /// managed object is made for it.
    /// </summary>
    public void Subtract(BodyId body, Shape cutter, float tolerance = 0)
    {
        graze_shape shape;
        ulong shared = 0, rest = 0;
        Check(graze_body_get_shape(Handle, body.Value, &shape));
        try
        {
            if (shape.kind is GRAZE_SHAPE_GEOMETRY or GRAZE_SHAPE_SCALED)
            {
                Check(graze_body_share_geometry(Handle, body.Value, &shared));
                shape.geometry = shared;
            }

            Guard.Check(graze_shape_combine(&shape, &cutter.Raw, GRAZE_COMBINE_SUBTRACT, tolerance, &rest), default, cutter);
            shape = new() { kind = GRAZE_SHAPE_GEOMETRY, geometry = rest, pose = shape.pose };
            Check(graze_body_set_shape(Handle, body.Value, &shape));
            attachments.SetGeometry(body, null);
        }
        finally
        {
            // The body has its own reference. An id that is still 0 is refused, which does no harm.
            _ = graze_geometry_destroy(shared);
            _ = graze_geometry_destroy(rest);
        }
    }
}
