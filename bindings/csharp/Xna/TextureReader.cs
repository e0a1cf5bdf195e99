using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D
{
    /// <summary>Reads a texture of any format as colours.</summary>
    internal static class TextureReader
    {
        public static Color[] Read(Texture2D texture)
        {
            if (texture == null)
            {
                throw new ArgumentNullException("texture");
            }

            var pixels = new Color[texture.Width * texture.Height];
            if (texture.Format == SurfaceFormat.Color)
            {
                texture.GetData(pixels);
                return pixels;
            }

            // The frameworks order the channels of one format differently, and some cannot read compressed data back. So
            // the device decodes it, which also gives just the alpha that Draw does.
            using (var target = new RenderTarget2D(texture.GraphicsDevice, texture.Width, texture.Height))
            {
                Copy(texture, target, texture.GraphicsDevice);
                target.GetData(pixels);
            }

            return pixels;
        }

        private static void Copy(Texture2D texture, RenderTarget2D target, GraphicsDevice device)
        {
            RenderTargetBinding[] targets = device.GetRenderTargets();
            Viewport viewport = device.Viewport;
            Rectangle scissors = device.ScissorRectangle;
            BlendState blend = device.BlendState;
            SamplerState sampler = device.SamplerStates[0];
            DepthStencilState depth = device.DepthStencilState;
            RasterizerState rasterizer = device.RasterizerState;
            try
            {
                device.SetRenderTarget(target);
                using (var batch = new SpriteBatch(device))
                {
                    batch.Begin(SpriteSortMode.Deferred, BlendState.Opaque, SamplerState.PointClamp, null, null);
                    batch.Draw(texture, Vector2.Zero, null, Color.White, 0, Vector2.Zero, Vector2.One, SpriteEffects.None, 0);
                    batch.End();
                }
            }
            finally
            {
                device.SetRenderTargets(targets);
                device.Viewport = viewport;
                device.ScissorRectangle = scissors;
                device.BlendState = blend;
                device.SamplerStates[0] = sampler;
                device.DepthStencilState = depth;
                device.RasterizerState = rasterizer;
            }
        }
    }
}
