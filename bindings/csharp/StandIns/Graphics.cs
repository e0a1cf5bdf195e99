using System;

namespace Microsoft.Xna.Framework.Graphics
{
    [Flags]
    public enum SpriteEffects { None = 0, FlipHorizontally = 1, FlipVertically = 2 }

    public enum SurfaceFormat { Color, Dxt5 }

    public sealed class GraphicsDevice { }

    public sealed class Texture2D : IDisposable
    {
        private Array data;

        public Texture2D(GraphicsDevice device, int width, int height)
            : this(device, width, height, false, SurfaceFormat.Color) { }

        public Texture2D(GraphicsDevice device, int width, int height, bool mipMap, SurfaceFormat format)
        {
            Width = width;
            Height = height;
            Format = format;
        }

        public int Width { get; }
        public int Height { get; }
        public SurfaceFormat Format { get; }

        public void SetData<T>(T[] items) where T : struct => data = (Array)items.Clone();
        public void GetData<T>(T[] items) where T : struct => data.CopyTo(items, 0);
        public void Dispose() => data = null;
    }

    public sealed class SpriteBatch
    {
        /// <summary>Not in XNA: tells a test the position, rotation and scale of each sprite.</summary>
        public Action<Vector2, float, Vector2> Drawn { get; set; }

        public void Draw(
            Texture2D texture, Vector2 position, Rectangle? source, Color color, float rotation, Vector2 origin,
            Vector2 scale, SpriteEffects effects, float depth) => Drawn?.Invoke(position, rotation, scale);
    }
}
