using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>The arguments of SpriteBatch.Draw that decide a sprite's mask.</summary>
    internal struct SpriteFrame : IEquatable<SpriteFrame>
    {
        private readonly Rectangle source;
        private readonly Vector2 origin;
        private readonly SpriteEffects effects;

        public SpriteFrame(Rectangle source, Vector2 origin, SpriteEffects effects)
        {
            this.source = source;
            this.origin = origin;
            this.effects = effects;
        }

        public bool DrawsNothing
        {
            get { return source.Width == 0 || source.Height == 0; }
        }

        public SpriteLayout ToLayout(int width, int height, byte threshold)
        {
            return new SpriteLayout(width, height)
            {
                SourceX = source.X,
                SourceY = source.Y,
                SourceWidth = source.Width,
                SourceHeight = source.Height,
                Threshold = threshold,
                Origin = origin.ToVec2(),
                FlipX = (effects & SpriteEffects.FlipHorizontally) != 0,
                FlipY = (effects & SpriteEffects.FlipVertically) != 0,
            };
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
