// The files of this folder are compiled by the game's build, against its own XNA, MonoGame, FNA or KNI.
// They keep to C# 4.
using System;
using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>Converts XNA's types, for the calls that do not take or give them directly.</summary>
    public static class XnaConversions
    {
        /// <summary>The same vector.</summary>
        public static Vec2 ToVec2(this Vector2 vector)
        {
            return new Vec2(vector.X, vector.Y);
        }

        /// <summary>The same point.</summary>
        public static Vec2 ToVec2(this Point point)
        {
            return new Vec2(point.X, point.Y);
        }

        /// <summary>A copy of the points.</summary>
        public static Vec2[] ToVec2(this Vector2[] points)
        {
            if (points == null)
            {
                throw new ArgumentNullException("points");
            }

            return Array.ConvertAll<Vector2, Vec2>(points, ToVec2);
        }

        /// <summary>A copy of the points.</summary>
        public static Vector2[] ToXna(this Vec2[] points)
        {
            if (points == null)
            {
                throw new ArgumentNullException("points");
            }

            return Array.ConvertAll<Vec2, Vector2>(points, ToXna);
        }

        /// <summary>The same vector.</summary>
        public static Vector2 ToXna(this Vec2 vector)
        {
            return new Vector2(vector.X, vector.Y);
        }

        /// <summary>
        /// The box of a rectangle, whose position is its top left. It is exact for numbers up to 16,777,216.
        /// </summary>
        public static Shape ToShape(this Rectangle rectangle)
        {
            return Shape.Box(new Vec2(0, 0), new Vec2(rectangle.Width, rectangle.Height)).At(rectangle.X, rectangle.Y);
        }
    }
}
