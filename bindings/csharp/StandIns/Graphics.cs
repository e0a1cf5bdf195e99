using System;

namespace Microsoft.Xna.Framework.Graphics
{
    [Flags]
    public enum SpriteEffects { None = 0, FlipHorizontally = 1, FlipVertically = 2 }

    public enum SurfaceFormat { Color, Dxt5, Alpha8 }

    public enum SpriteSortMode { Deferred }

    public sealed class BlendState { public static readonly BlendState Opaque = new BlendState(); }

    public sealed class SamplerState { public static readonly SamplerState PointClamp = new SamplerState(); }

    public sealed class DepthStencilState { }

    public sealed class RasterizerState { }

    public struct Viewport { }

    public struct RenderTargetBinding { public Texture2D RenderTarget { get; set; } }

    public sealed class GraphicsDevice
    {
        private RenderTargetBinding[] targets = { };

        public Viewport Viewport { get; set; }
        public Rectangle ScissorRectangle { get; set; }
        public BlendState BlendState { get; set; }
        public SamplerState[] SamplerStates { get; } = new SamplerState[1];
        public DepthStencilState DepthStencilState { get; set; }
        public RasterizerState RasterizerState { get; set; }

        public RenderTargetBinding[] GetRenderTargets() => targets;
        public void SetRenderTargets(params RenderTargetBinding[] bindings) => targets = bindings;
        public void SetRenderTarget(RenderTarget2D target) => SetRenderTargets(new RenderTargetBinding { RenderTarget = target });
    }

    public class Texture2D : IDisposable
    {
        internal Array Data;

        public Texture2D(GraphicsDevice device, int width, int height)
            : this(device, width, height, false, SurfaceFormat.Color) { }

        public Texture2D(GraphicsDevice device, int width, int height, bool mipMap, SurfaceFormat format)
        {
            GraphicsDevice = device;
            Width = width;
            Height = height;
            Format = format;
        }

        public GraphicsDevice GraphicsDevice { get; }
        public int Width { get; }
        public int Height { get; }
        public SurfaceFormat Format { get; }

        public void SetData<T>(T[] items) where T : struct => Data = (Array)items.Clone();
        public void GetData<T>(T[] items) where T : struct => Data.CopyTo(items, 0);
        public void Dispose() => Data = null;
    }

    public sealed class RenderTarget2D : Texture2D
    {
        public RenderTarget2D(GraphicsDevice device, int width, int height) : base(device, width, height) { }
    }

    public sealed class SpriteBatch : IDisposable
    {
        private readonly GraphicsDevice device;

        public SpriteBatch(GraphicsDevice device = null) { this.device = device; }

        /// <summary>Not in XNA: tells a test the position, rotation and scale of each sprite.</summary>
        public Action<Vector2, float, Vector2> Drawn { get; set; }

        public void Begin(SpriteSortMode mode, BlendState blend, SamplerState sampler, DepthStencilState depth, RasterizerState rasterizer) =>
            device.BlendState = blend;

        /// <summary>All that it can really draw is a whole texture of Alpha8, on a render target.</summary>
        public void Draw(
            Texture2D texture, Vector2 position, Rectangle? source, Color color, float rotation, Vector2 origin,
            Vector2 scale, SpriteEffects effects, float depth)
        {
            Drawn?.Invoke(position, rotation, scale);
            if (texture.Format == SurfaceFormat.Alpha8)
            {
                device.GetRenderTargets()[0].RenderTarget.Data = Array.ConvertAll((byte[])texture.Data, alpha => new Color(0, 0, 0, alpha));
            }
        }

        public void End() { }
        public void Dispose() { }
    }
}
