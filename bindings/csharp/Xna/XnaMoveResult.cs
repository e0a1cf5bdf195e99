using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>A <see cref="MoveResult"/> whose vectors are XNA's.</summary>
    public struct XnaMoveResult
    {
        private MoveResult moveResult;

        /// <inheritdoc cref="MoveResult.Position"/>
        public Vector2 Position { get { return moveResult.Position.ToXna(); } }

        /// <inheritdoc cref="MoveResult.KeptMotion"/>
        public Vector2 KeptMotion { get { return moveResult.KeptMotion.ToXna(); } }

        /// <inheritdoc cref="MoveResult.Carried"/>
        public Vector2 Carried { get { return moveResult.Carried.ToXna(); } }

        /// <inheritdoc cref="MoveResult.Recovered"/>
        public Vector2 Recovered { get { return moveResult.Recovered.ToXna(); } }

        /// <inheritdoc cref="MoveResult.OnFloor"/>
        public bool OnFloor { get { return moveResult.OnFloor; } }

        /// <inheritdoc cref="MoveResult.OnWall"/>
        public bool OnWall { get { return moveResult.OnWall; } }

        /// <inheritdoc cref="MoveResult.OnCeiling"/>
        public bool OnCeiling { get { return moveResult.OnCeiling; } }

        /// <inheritdoc cref="MoveResult.IsStuck"/>
        public bool IsStuck { get { return moveResult.IsStuck; } }

        /// <inheritdoc cref="MoveResult.Floor"/>
        public Surface Floor { get { return moveResult.Floor; } }

        /// <inheritdoc cref="MoveResult.Wall"/>
        public Surface Wall { get { return moveResult.Wall; } }

        /// <inheritdoc cref="MoveResult.Ceiling"/>
        public Surface Ceiling { get { return moveResult.Ceiling; } }

        /// <inheritdoc cref="MoveResult.SurfaceCount"/>
        public int SurfaceCount { get { return moveResult.SurfaceCount; } }

        /// <inheritdoc cref="MoveResult.GetSurface"/>
        public Surface GetSurface(int index)
        {
            return moveResult.GetSurface(index);
        }

        /// <summary>The same result.</summary>
        public static implicit operator XnaMoveResult(MoveResult moveResult)
        {
            return new XnaMoveResult { moveResult = moveResult };
        }
    }
}
