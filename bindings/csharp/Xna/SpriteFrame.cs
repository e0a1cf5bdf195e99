using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>The arguments of SpriteBatch.Draw that decide a sprite's mask.</summary>
    internal struct SpriteFrame : IEquatable<SpriteFrame>
    {
        private const long MostPixels = 1 << 30;

        private readonly Rectangle source;
        private readonly Vector2 origin;
        private readonly SpriteEffects effects;

        public SpriteFrame(Rectangle source, Vector2 origin, SpriteEffects effects)
        {
            this.source = source;
            this.origin = origin;
            this.effects = effects;
        }

        /// <summary>The frame as an image of its own, with one byte a pixel.</summary>
        public byte[] Cut(SolidPixels pixels, bool wraps, out SpriteLayout layout)
        {
            long width = Math.Abs((long)source.Width), height = Math.Abs((long)source.Height);
            if (width * height == 0)
            {
                layout = new SpriteLayout(1, 1) { PixelStride = 1 };
                return new byte[1];
            }

            if (width * height > MostPixels)
            {
                throw new ArgumentOutOfRangeException(
                    "sourceRectangle", width + " x " + height + " pixels are more than the limit of " + MostPixels + ".");
            }

            // A negative size reaches left or up, both from the source's corner and from the origin, so it mirrors nothing.
            int left = Math.Min(source.Width, 0), top = Math.Min(source.Height, 0);
            layout = new SpriteLayout((int)width, (int)height)
            {
                PixelStride = 1,
                Origin = new Vec2(origin.X - left, origin.Y - top),
                FlipX = (effects & SpriteEffects.FlipHorizontally) != 0,
                FlipY = (effects & SpriteEffects.FlipVertically) != 0,
            };
            return pixels.Alphas((long)source.X + left, (long)source.Y + top, (int)width, (int)height, wraps);
        }

        public bool Equals(SpriteFrame other)
        {
            return source == other.source && origin == other.origin && effects == other.effects;
        }

        public override bool Equals(object obj)
        {
            return obj is SpriteFrame && Equals((SpriteFrame)obj);
        }

        // XNA's own hashes add or xor the fields, so the frames of a sheet would collide.
        public override int GetHashCode()
        {
            unchecked
            {
                int hash = (((source.X * 397) + source.Y) * 397) + (int)effects;
                return (hash * 397) + origin.ToVec2().GetHashCode();
            }
        }
    }
}
