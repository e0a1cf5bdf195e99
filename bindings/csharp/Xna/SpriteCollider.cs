using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>
    /// Gives the shape of exactly the pixels that SpriteBatch.Draw draws from a texture, for the same arguments. Make
    /// one for each texture. One thread may use it at a time.
    /// </summary>
    /// <remarks>
    /// Position, rotation and scale are free. Each new combination of source rectangle, origin and effects builds a
    /// mask, which is kept for as long as it stays in use.
    /// </remarks>
    public sealed class SpriteCollider : IDisposable
    {
        // Bounds the memory of an origin that never repeats. A mask that falls out is left to its finalizer, since a
        // shape may still refer to it.
        private const int GenerationSize = 1024;

        private readonly Color[] pixels;
        private readonly Rectangle bounds;
        private readonly byte threshold;
        private Dictionary<SpriteFrame, Geometry> recent = new Dictionary<SpriteFrame, Geometry>();
        private Dictionary<SpriteFrame, Geometry> older = new Dictionary<SpriteFrame, Geometry>();
        private bool disposed;

        /// <summary>
        /// Reads a texture of SurfaceFormat.Color. A pixel is solid if its alpha is above <paramref name="threshold"/>.
        /// </summary>
        public SpriteCollider(Texture2D texture, byte threshold = 0)
            : this(ReadPixels(texture), texture.Width, texture.Height, threshold)
        {
        }

        /// <summary>
        /// Keeps <paramref name="pixels"/>, row after row, which must not change afterwards. It needs no graphics device.
        /// </summary>
        public SpriteCollider(Color[] pixels, int width, int height, byte threshold = 0)
        {
            if (pixels == null)
            {
                throw new ArgumentNullException("pixels");
            }

            if (width < 0 || height < 0 || pixels.Length != (long)width * height)
            {
                throw new ArgumentException(pixels.Length + " pixels are no " + width + " x " + height + " image.");
            }

            this.pixels = pixels;
            this.threshold = threshold;
            bounds = new Rectangle(0, 0, width, height);
        }

        /// <summary>The shape of a sprite, unturned and unscaled, with its top left at <paramref name="position"/>.</summary>
        public Shape At(Vector2 position, Rectangle? sourceRectangle = null)
        {
            return At(position, sourceRectangle, 0, Vector2.Zero, 1, SpriteEffects.None);
        }

        /// <summary>The shape of a sprite with one scale for both axes.</summary>
        public Shape At(
            Vector2 position, Rectangle? sourceRectangle, float rotation, Vector2 origin, float scale,
            SpriteEffects effects)
        {
            return At(position, sourceRectangle, rotation, origin, new Vector2(scale, scale), effects);
        }

        /// <summary>The shape of a sprite with a scale for each axis.</summary>
        public Shape At(
            Vector2 position, Rectangle? sourceRectangle, float rotation, Vector2 origin, Vector2 scale,
            SpriteEffects effects)
        {
            if (disposed)
            {
                throw new ObjectDisposedException("SpriteCollider");
            }

            var frame = new SpriteFrame(sourceRectangle ?? bounds, origin, effects);
            Shape shape = MaskOf(frame).ToShape().At(new Pose(position.X, position.Y, rotation));
            return scale == Vector2.One ? shape : shape.Scaled(scale.X, scale.Y);
        }

        /// <summary>The shape of a sprite that is stretched to a destination rectangle.</summary>
        public Shape At(
            Rectangle destinationRectangle, Rectangle? sourceRectangle = null, float rotation = 0,
            Vector2 origin = default(Vector2), SpriteEffects effects = SpriteEffects.None)
        {
            Rectangle source = sourceRectangle ?? bounds, target = destinationRectangle;
            var scale = new Vector2(
                (float)target.Width / Math.Max(source.Width, 1), (float)target.Height / Math.Max(source.Height, 1));
            return At(new Vector2(target.X, target.Y), source, rotation, origin, scale, effects);
        }

        /// <summary>Frees the masks. Bodies that use them go on working.</summary>
        public void Dispose()
        {
            disposed = true;
            DisposeAll(recent);
            DisposeAll(older);
        }

        private static Color[] ReadPixels(Texture2D texture)
        {
            if (texture == null)
            {
                throw new ArgumentNullException("texture");
            }

            if (texture.Format != SurfaceFormat.Color)
            {
                throw new ArgumentException(
                    "The texture's format is " + texture.Format + ". Set it to Color in the content pipeline.");
            }

            var pixels = new Color[texture.Width * texture.Height];
            texture.GetData(pixels);
            return pixels;
        }

        private static void DisposeAll(Dictionary<SpriteFrame, Geometry> masks)
        {
            foreach (Geometry mask in masks.Values)
            {
                mask.Dispose();
            }

            masks.Clear();
        }

        private Geometry MaskOf(SpriteFrame frame)
        {
            Geometry mask;
            if (recent.TryGetValue(frame, out mask))
            {
                return mask;
            }

            if (!older.TryGetValue(frame, out mask))
            {
                mask = Build(frame);
            }

            if (recent.Count == GenerationSize)
            {
                Dictionary<SpriteFrame, Geometry> oldest = older;
                older = recent;
                recent = oldest;
                recent.Clear();
            }

            return recent[frame] = mask;
        }

        private Geometry Build(SpriteFrame frame)
        {
            return frame.DrawsNothing
                ? Geometry.Compound()
                : Geometry.Mask(pixels, frame.ToLayout(bounds.Width, bounds.Height, threshold));
        }
    }
}
