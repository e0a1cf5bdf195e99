using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>A <see cref="Hit"/> whose vectors are XNA's.</summary>
    public struct XnaHit
    {
        private Hit hit;

        /// <inheritdoc cref="Hit.IsHit"/>
        public bool IsHit { get { return hit.IsHit; } }

        /// <inheritdoc cref="Hit.StartedInside"/>
        public bool StartedInside { get { return hit.StartedInside; } }

        /// <inheritdoc cref="Hit.Fraction"/>
        public float Fraction { get { return hit.Fraction; } }

        /// <inheritdoc cref="Hit.Point"/>
        public Vector2 Point { get { return hit.Point.ToXna(); } }

        /// <inheritdoc cref="Hit.Normal"/>
        public Vector2 Normal { get { return hit.Normal.ToXna(); } }

        /// <inheritdoc cref="Hit.Part"/>
        public int Part { get { return hit.Part; } }

        /// <inheritdoc cref="Hit.Body"/>
        public BodyId Body { get { return hit.Body; } }

        /// <inheritdoc cref="Hit.User"/>
        public ulong User { get { return hit.User; } }

        /// <summary>The same result.</summary>
        public static implicit operator XnaHit(Hit hit)
        {
            return new XnaHit { hit = hit };
        }
    }
}
