using System;
using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>The queries of <see cref="Shape"/>, for XNA's types.</summary>
    public static class XnaShapeExtensions
    {
        /// <summary>The shape with its local origin at <paramref name="position"/>.</summary>
        public static Shape At(this Shape shape, Vector2 position)
        {
            return shape.At(position.ToVec2());
        }

        /// <summary>The shape with its local origin at <paramref name="position"/>.</summary>
        public static Shape At(this Shape shape, Point position)
        {
            return shape.At(position.ToVec2());
        }

        /// <summary>The shape of a geometry, with its local origin at <paramref name="position"/>.</summary>
        public static Shape At(this Geometry geometry, Vector2 position)
        {
            return geometry.At(position.ToVec2());
        }

        /// <summary>The shape stretched along its local x and y. A circle stays round.</summary>
        public static Shape Scaled(this Shape shape, Vector2 scale)
        {
            return shape.Scaled(scale.X, scale.Y);
        }

        /// <summary>
        /// The same as Rectangle.Intersects, for sizes that are not negative and numbers up to 16,777,216.
        /// </summary>
        public static bool Overlaps(this Rectangle rectangle, Rectangle other)
        {
            return rectangle.ToShape().Overlaps(other.ToShape());
        }

        /// <summary>Whether they do more than touch.</summary>
        public static bool Overlaps(this Rectangle rectangle, Shape shape)
        {
            return shape.Overlaps(rectangle.ToShape());
        }

        /// <summary>Whether they do more than touch.</summary>
        public static bool Overlaps(this Shape shape, Rectangle rectangle)
        {
            return shape.Overlaps(rectangle.ToShape());
        }

        /// <summary>Whether <paramref name="point"/> belongs to the shape, outline included.</summary>
        public static bool Contains(this Shape shape, Vector2 point)
        {
            return shape.Contains(point.ToVec2());
        }

        /// <summary>Whether <paramref name="point"/>, such as the mouse's position, belongs to the shape, outline included.</summary>
        public static bool Contains(this Shape shape, Point point)
        {
            return shape.Contains(point.ToVec2());
        }

        /// <summary>If the shapes overlap, gives the shortest move of the first that ends the overlap.</summary>
        public static bool TryPushOut(this Shape shape, Shape obstacle, out Vector2 move)
        {
            Vec2 found;
            bool overlaps = shape.TryPushOut(obstacle, out found);
            move = found.ToXna();
            return overlaps;
        }

        /// <summary>Moves the shape by <paramref name="motion"/>, and gives its first hit on <paramref name="target"/>.</summary>
        public static bool TryCast(this Shape shape, Vector2 motion, Shape target, out XnaHit hit)
        {
            Hit found;
            shape.TryCast(motion.ToVec2(), target, out found);
            return (hit = found).IsHit;
        }

        /// <summary>Gives where the ray from <paramref name="origin"/> to <paramref name="origin"/> + <paramref name="motion"/> first hits the shape.</summary>
        public static bool TryCastRay(this Shape shape, Vector2 origin, Vector2 motion, out XnaHit hit)
        {
            Hit found;
            shape.TryCastRay(origin.ToVec2(), motion.ToVec2(), out found);
            return (hit = found).IsHit;
        }

        /// <summary>Whether they share any point.</summary>
        public static bool Meets(this Shape shape, Rectangle rectangle)
        {
            return shape.Meets(rectangle.ToShape());
        }

        /// <summary>What is in the shape or in the rectangle, as a polygon that takes the shape's place at the same pose.</summary>
        public static Geometry Union(this Shape shape, Rectangle rectangle, float tolerance = 0)
        {
            return shape.Union(rectangle.ToShape(), tolerance);
        }

        /// <summary>What is in the shape and not in the rectangle, as such a polygon.</summary>
        public static Geometry Subtract(this Shape shape, Rectangle rectangle, float tolerance = 0)
        {
            return shape.Subtract(rectangle.ToShape(), tolerance);
        }

        /// <summary>What is in both, as such a polygon.</summary>
        public static Geometry Intersect(this Shape shape, Rectangle rectangle, float tolerance = 0)
        {
            return shape.Intersect(rectangle.ToShape(), tolerance);
        }

        /// <summary>The smallest rectangle of whole numbers that holds the shape. It is empty for a shape with no points.</summary>
        /// <exception cref="OverflowException">Its numbers do not fit in a rectangle.</exception>
        public static Rectangle GetBounds(this Shape shape)
        {
            // Only a shape with no points is apart from the largest circle.
            if (shape.Geometry != null && !shape.Meets(Shape.Circle(1e15f)))
            {
                return new Rectangle();
            }

            Shape box = shape.Enclose();
            checked
            {
                int left = (int)Math.Floor(box.A.X), top = (int)Math.Floor(box.A.Y);
                return new Rectangle(left, top, (int)Math.Ceiling(box.B.X) - left, (int)Math.Ceiling(box.B.Y) - top);
            }
        }
    }
}
