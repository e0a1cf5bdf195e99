using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>
    /// Gives the shape of exactly the pixels that SpriteBatch.Draw draws from a texture with point sampling, for the same
    /// arguments. Make one for each texture. One thread may use it at a time.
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

        private readonly SolidPixels pixels;
        private Dictionary<SpriteFrame, Geometry> recent = new Dictionary<SpriteFrame, Geometry>();
        private Dictionary<SpriteFrame, Geometry> older = new Dictionary<SpriteFrame, Geometry>();
        private bool wraps, disposed;

        /// <summary>
        /// Reads a texture. A pixel is solid if its alpha is above <paramref name="threshold"/>. Any format but Color is drawn
        /// to a render target first, so do this while loading, and not in the middle of a frame.
        /// </summary>
        public SpriteCollider(Texture2D texture, byte threshold = 0)
            : this(TextureReader.Read(texture), texture.Width, texture.Height, threshold)
        {
        }

        /// <summary>
        /// Reads <paramref name="pixels"/>, row after row. It needs no graphics device.
        /// </summary>
        public SpriteCollider(Color[] pixels, int width, int height, byte threshold = 0)
        {
            this.pixels = new SolidPixels(pixels, width, height, threshold);
        }

        /// <summary>
        /// Whether the texture repeats where a source rectangle leaves it, as with SamplerState.PointWrap. Otherwise its
        /// border goes on, as with SamplerState.PointClamp.
        /// </summary>
        public bool Wraps
        {
            get
            {
                return wraps;
            }

            set
            {
                if (value != wraps)
                {
                    wraps = value;
                    recent.Clear();
                    older.Clear();
                }
            }
        }

        /// <summary>The shape of a sprite, unturned and unscaled, with its top left at <paramref name="position"/>.</summary>
        public Shape At(Vector2 position, Rectangle? sourceRectangle)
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

            var frame = new SpriteFrame(sourceRectangle ?? pixels.Bounds, origin, effects);
            Shape shape = MaskOf(frame).ToShape().At(new Pose(position.X, position.Y, rotation));
            return scale == Vector2.One ? shape : shape.Scaled(scale.X, scale.Y);
        }

        /// <summary>Takes any of Draw's arguments, also by name. The depth has no effect.</summary>
        public Shape At(
            Vector2 position, Rectangle? sourceRectangle = null, float rotation = 0, Vector2 origin = default(Vector2),
            float scale = 1, SpriteEffects effects = SpriteEffects.None, float layerDepth = 0)
        {
            return At(position, sourceRectangle, rotation, origin, scale, effects);
        }

        /// <summary>The same, with a scale for each axis.</summary>
        public Shape At(
            Vector2 position, [Optional] Rectangle? sourceRectangle, [Optional] float rotation, [Optional] Vector2 origin,
            Vector2 scale, SpriteEffects effects = SpriteEffects.None, float layerDepth = 0)
        {
            return At(position, sourceRectangle, rotation, origin, scale, effects);
        }

        /// <summary>The shape of a sprite that is stretched to a destination rectangle.</summary>
        public Shape At(
            Rectangle destinationRectangle, Rectangle? sourceRectangle = null, float rotation = 0,
            Vector2 origin = default(Vector2), SpriteEffects effects = SpriteEffects.None)
        {
            Rectangle source = sourceRectangle ?? pixels.Bounds, target = destinationRectangle;
            var scale = new Vector2(Stretch(target.Width, source.Width), Stretch(target.Height, source.Height));
            return At(new Vector2(target.X, target.Y), source, rotation, origin, scale, effects);
        }

        /// <summary>The same, with Draw's depth, which has no effect.</summary>
        public Shape At(
            Rectangle destinationRectangle, Rectangle? sourceRectangle, float rotation, Vector2 origin, SpriteEffects effects,
            float layerDepth)
        {
            return At(destinationRectangle, sourceRectangle, rotation, origin, effects);
        }

        /// <summary>Frees the masks. Bodies that use them go on working.</summary>
        public void Dispose()
        {
            disposed = true;
            DisposeAll(recent);
            DisposeAll(older);
        }

        // A source of no size draws nothing here, so any scale will do.
        private static float Stretch(int to, int from)
        {
            return from == 0 ? 0 : (float)to / from;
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
            SpriteLayout layout;
            byte[] alphas = frame.Cut(pixels, wraps, out layout);
            return Geometry.Mask(alphas, layout);
        }
    }
}
