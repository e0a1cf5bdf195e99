using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>
    /// Makes shapes and geometry from XNA's types, as <see cref="Shape"/> and <see cref="Geometry"/> do.
    /// </summary>
    public static class XnaShape
    {
        /// <summary>A filled circle whose position is its centre.</summary>
        public static Shape Circle(Vector2 center, float radius)
        {
            return Shape.Circle(center.ToVec2(), radius);
        }

        /// <summary>A single point.</summary>
        public static Shape Point(Vector2 position)
        {
            return Shape.Point(position.ToVec2());
        }

        /// <summary>The zero-width segment between two local points.</summary>
        public static Shape Segment(Vector2 a, Vector2 b)
        {
            return Shape.Segment(a.ToVec2(), b.ToVec2());
        }

        /// <summary>Every point within <paramref name="radius"/> of the segment between two local points.</summary>
        public static Shape Capsule(Vector2 a, Vector2 b, float radius)
        {
            return Shape.Capsule(a.ToVec2(), b.ToVec2(), radius);
        }

        /// <summary>The filled box between two opposite local corners.</summary>
        public static Shape Box(Vector2 cornerA, Vector2 cornerB)
        {
            return Shape.Box(cornerA.ToVec2(), cornerB.ToVec2());
        }

        /// <summary>
        /// A polygon, convex or not. <paramref name="ringSizes"/> add up to the number of points; null means one ring.
        /// </summary>
        public static Geometry Polygon(Vector2[] points, int[] ringSizes = null)
        {
            return Geometry.Polygon(points.ToVec2(), ringSizes);
        }

        /// <summary>The ellipse within a rectangle, as a polygon. A tolerance of 0 gives 32 edges.</summary>
        public static Geometry Ellipse(Rectangle bounds, float tolerance = 0)
        {
            var corner = new Vec2(bounds.X, bounds.Y);
            return Geometry.Ellipse(corner, corner + new Vec2(bounds.Width, bounds.Height), tolerance);
        }

        /// <summary>An open chain of zero-width edges.</summary>
        public static Geometry Polyline(Vector2[] points)
        {
            return Geometry.Polyline(points.ToVec2());
        }

        /// <summary>The pixels of a texture whose alpha is above <paramref name="threshold"/>, as squares of side 1.</summary>
        public static Geometry Mask(
            Texture2D texture, Rectangle? sourceRectangle = null, Vector2 origin = default(Vector2), byte threshold = 0)
        {
            SpriteLayout layout;
            byte[] alphas = Cut(texture, sourceRectangle, origin, threshold, out layout);
            return Geometry.Mask(alphas, layout);
        }

        /// <summary>A polygon with few corners, within <paramref name="tolerance"/> pixels of a texture's mask.</summary>
        public static Geometry Silhouette(
            Texture2D texture, float tolerance, Rectangle? sourceRectangle = null, Vector2 origin = default(Vector2),
            byte threshold = 0)
        {
            SpriteLayout layout;
            byte[] alphas = Cut(texture, sourceRectangle, origin, threshold, out layout);
            return Geometry.Silhouette(alphas, layout, tolerance);
        }

        private static byte[] Cut(Texture2D texture, Rectangle? source, Vector2 origin, byte threshold, out SpriteLayout layout)
        {
            var pixels = new SolidPixels(TextureReader.Read(texture), texture.Width, texture.Height, threshold);
            return new SpriteFrame(source ?? pixels.Bounds, origin, SpriteEffects.None).Cut(pixels, false, out layout);
        }
    }
}
