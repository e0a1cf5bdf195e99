using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>Draws outlines with a SpriteBatch, between its Begin and End.</summary>
    public sealed class DebugDraw : IDisposable
    {
        private readonly Results<Stroke> strokes = new Results<Stroke>();
        private readonly Texture2D pixel;

        /// <summary>Creates the one-pixel texture that lines are drawn with.</summary>
        public DebugDraw(GraphicsDevice device)
        {
            pixel = new Texture2D(device, 1, 1);
            pixel.SetData(new Color[] { Color.White });
        }

        /// <summary>Outlines every body within <paramref name="view"/>, which is in world coordinates.</summary>
        public void Draw(
            SpriteBatch batch, World world, Rectangle view, Color color, float thickness = 1,
            QueryFilter filter = default(QueryFilter))
        {
            world.FindStrokes(new Vec2(view.Left, view.Top), new Vec2(view.Right, view.Bottom), strokes, 0, filter);
            DrawStrokes(batch, color, thickness);
        }

        /// <summary>Outlines a shape.</summary>
        public void Draw(SpriteBatch batch, Shape shape, Color color, float thickness = 1)
        {
            shape.FindStrokes(strokes);
            DrawStrokes(batch, color, thickness);
        }

        /// <summary>Draws a line with square ends, so a line of no length is a dot.</summary>
        public void DrawLine(SpriteBatch batch, Vector2 from, Vector2 to, Color color, float thickness = 1)
        {
            Vector2 along = to - from;
            float angle = (float)Math.Atan2(along.Y, along.X);
            var size = new Vector2(along.Length() + thickness, thickness);
            batch.Draw(pixel, (from + to) * 0.5f, null, color, angle, new Vector2(0.5f, 0.5f), size, SpriteEffects.None, 0);
        }

        /// <summary>Frees the texture.</summary>
        public void Dispose()
        {
            pixel.Dispose();
        }

        private void DrawStrokes(SpriteBatch batch, Color color, float thickness)
        {
            foreach (Stroke stroke in strokes)
            {
                DrawLine(batch, stroke.A.ToXna(), stroke.B.ToXna(), color, thickness);
            }
        }
    }
}
