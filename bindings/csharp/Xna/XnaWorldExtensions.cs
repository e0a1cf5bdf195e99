using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>The calls of <see cref="World"/>, for XNA's types.</summary>
    public static class XnaWorldExtensions
    {
        /// <summary>Adds a box whose position is the rectangle's top left.</summary>
        public static BodyId Add(
            this World world, Rectangle rectangle, object owner = null, BodyOptions options = default(BodyOptions))
        {
            return world.Add(rectangle.ToShape(), owner, options);
        }

        /// <summary>Makes a body this rectangle.</summary>
        public static void SetShape(this World world, BodyId body, Rectangle rectangle)
        {
            world.SetShape(body, rectangle.ToShape());
        }

        /// <summary>Where a body's local origin stands.</summary>
        public static Vector2 GetPosition(this World world, BodyId body)
        {
            return world.GetPose(body).Position.ToXna();
        }

        /// <summary>Puts a body at an unmirrored pose.</summary>
        public static void SetPose(this World world, BodyId body, Vector2 position, float angle = 0)
        {
            world.SetPose(body, position.ToVec2(), angle);
        }

        /// <summary>Lists the bodies that touch or overlap a rectangle.</summary>
        public static Results<BodyMatch> Query(
            this World world, Rectangle area, Results<BodyMatch> results, QueryFilter filter = default(QueryFilter))
        {
            return world.Query(area.ToShape(), results, filter);
        }

        /// <summary>Whether any bodies touch or overlap a rectangle.</summary>
        public static bool QueryAny(this World world, Rectangle area, QueryFilter filter = default(QueryFilter))
        {
            return world.QueryAny(area.ToShape(), filter);
        }

        /// <summary>Lists the bodies that hold <paramref name="point"/>.</summary>
        public static Results<BodyMatch> QueryPoint(
            this World world, Vector2 point, Results<BodyMatch> results, QueryFilter filter = default(QueryFilter))
        {
            return world.QueryPoint(point.ToVec2(), results, filter);
        }

        /// <summary>Lists the bodies that hold <paramref name="point"/>, such as the mouse's position.</summary>
        public static Results<BodyMatch> QueryPoint(
            this World world, Point point, Results<BodyMatch> results, QueryFilter filter = default(QueryFilter))
        {
            return world.QueryPoint(point.ToVec2(), results, filter);
        }

        /// <summary>Whether any bodies hold <paramref name="point"/>.</summary>
        public static bool QueryPointAny(this World world, Vector2 point, QueryFilter filter = default(QueryFilter))
        {
            return world.QueryPointAny(point.ToVec2(), filter);
        }

        /// <summary>Moves <paramref name="mover"/> by <paramref name="motion"/>, and gives its first hit on any body.</summary>
        public static bool TryCast(
            this World world, Shape mover, Vector2 motion, out XnaHit hit, QueryFilter filter = default(QueryFilter))
        {
            Hit found;
            world.TryCast(mover, motion.ToVec2(), out found, filter);
            return (hit = found).IsHit;
        }

        /// <summary>Whether any body is in the way of <paramref name="mover"/>.</summary>
        public static bool CastAny(
            this World world, Shape mover, Vector2 motion, QueryFilter filter = default(QueryFilter))
        {
            return world.CastAny(mover, motion.ToVec2(), filter);
        }

        /// <summary>
        /// Lists a hit for each body in the way, nearest first. A loop may take them as <see cref="XnaHit"/>.
        /// </summary>
        public static Results<Hit> CastAll(
            this World world, Shape mover, Vector2 motion, Results<Hit> results,
            QueryFilter filter = default(QueryFilter))
        {
            return world.CastAll(mover, motion.ToVec2(), results, filter);
        }

        /// <summary>Gives the first hit of the ray from <paramref name="origin"/> to <paramref name="origin"/> + <paramref name="motion"/>.</summary>
        public static bool TryCastRay(
            this World world, Vector2 origin, Vector2 motion, out XnaHit hit, QueryFilter filter = default(QueryFilter))
        {
            Hit found;
            world.TryCastRay(origin.ToVec2(), motion.ToVec2(), out found, filter);
            return (hit = found).IsHit;
        }

        /// <summary>Whether any body blocks a line of sight.</summary>
        public static bool CastRayAny(
            this World world, Vector2 origin, Vector2 motion, QueryFilter filter = default(QueryFilter))
        {
            return world.CastRayAny(origin.ToVec2(), motion.ToVec2(), filter);
        }

        /// <summary>
        /// Lists a hit for each body along a ray, nearest first. A loop may take them as <see cref="XnaHit"/>.
        /// </summary>
        public static Results<Hit> CastRayAll(
            this World world, Vector2 origin, Vector2 motion, Results<Hit> results,
            QueryFilter filter = default(QueryFilter))
        {
            return world.CastRayAll(origin.ToVec2(), motion.ToVec2(), results, filter);
        }

        /// <summary>Moves a body by <paramref name="motion"/>, sliding along what is in its way.</summary>
        public static XnaMoveResult Move(
            this World world, BodyId body, Vector2 motion, MoverOptions options = default(MoverOptions))
        {
            return world.Move(body, motion.ToVec2(), options);
        }

        /// <summary>Moves a body, and remembers its floor in <paramref name="state"/>.</summary>
        public static XnaMoveResult Move(
            this World world, BodyId body, Vector2 motion, MoverOptions options, ref MoverState state)
        {
            return world.Move(body, motion.ToVec2(), options, ref state);
        }

        /// <summary>Says where a shape that is no body would end.</summary>
        public static XnaMoveResult Move(
            this World world, Shape shape, Vector2 motion, MoverOptions options = default(MoverOptions))
        {
            return world.Move(shape, motion.ToVec2(), options);
        }

        /// <summary>Says where a shape would end, and remembers its floor in <paramref name="state"/>.</summary>
        public static XnaMoveResult Move(
            this World world, Shape shape, Vector2 motion, MoverOptions options, ref MoverState state)
        {
            return world.Move(shape, motion.ToVec2(), options, ref state);
        }

        /// <summary>Says where a rectangle's top left would end.</summary>
        public static XnaMoveResult Move(
            this World world, Rectangle rectangle, Vector2 motion, MoverOptions options = default(MoverOptions))
        {
            return world.Move(rectangle.ToShape(), motion.ToVec2(), options);
        }

        /// <summary>Moves a solid and its passengers. It keeps its angle, and stays mirrored or not.</summary>
        public static void MoveSolid(this World world, BodyId body, Vector2 position, MoverOptions options, Passenger[] passengers)
        {
            world.MoveSolid(body, position.ToVec2(), options, passengers);
        }

        /// <summary>Moves a body. It keeps its angle, and stays mirrored or not.</summary>
        public static void SetPosition(this World world, BodyId body, Vector2 position)
        {
            world.SetPosition(body, position.ToVec2());
        }

        /// <summary>Teleports a body to an unmirrored pose.</summary>
        public static void Teleport(this World world, BodyId body, Vector2 position, float angle = 0)
        {
            world.Teleport(body, position.ToVec2(), angle);
        }

        /// <summary>Makes the point <paramref name="origin"/> the new (0, 0).</summary>
        public static void ShiftOrigin(this World world, Vector2 origin)
        {
            world.ShiftOrigin(origin.ToVec2());
        }

        /// <summary>Cuts a rectangle out of a body.</summary>
        public static void Subtract(this World world, BodyId body, Rectangle cutter, float tolerance = 0)
        {
            world.Subtract(body, cutter.ToShape(), tolerance);
        }

        /// <summary>Lists the stretches of surface that an eye sees all round, within a rectangle that holds it.</summary>
        public static Results<Stroke> FindVisible(
            this World world, Vector2 eye, Rectangle area, Results<Stroke> results, QueryFilter filter = default(QueryFilter))
        {
            var view = new FieldOfView(eye.ToVec2(), new Vec2(area.Left, area.Top), new Vec2(area.Right, area.Bottom));
            return world.FindVisible(view, results, filter);
        }
    }
}
