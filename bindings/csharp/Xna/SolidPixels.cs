using System;
using System.Collections;
using Microsoft.Xna.Framework;

namespace Graze2D
{
    /// <summary>Which pixels of an image are solid, in one bit each.</summary>
    internal sealed class SolidPixels
    {
        private readonly BitArray bits;

        public SolidPixels(Color[] pixels, int width, int height, byte threshold)
        {
            if (pixels == null)
            {
                throw new ArgumentNullException("pixels");
            }

            if (width < 0 || height < 0 || pixels.Length != (long)width * height)
            {
                throw new ArgumentException(pixels.Length + " pixels are no " + width + " x " + height + " image.");
            }

            Bounds = new Rectangle(0, 0, width, height);
            bits = new BitArray(pixels.Length);
            for (int i = 0; i < pixels.Length; i++)
            {
                bits[i] = pixels[i].A > threshold;
            }
        }

        public Rectangle Bounds { get; private set; }

        /// <summary>An alpha for each pixel of a rectangle. Outside the image, it wraps or clamps as a sampler does.</summary>
        public byte[] Alphas(long left, long top, int width, int height, bool wraps)
        {
            var alphas = new byte[width * height];
            for (int y = 0; y < height && bits.Length > 0; y++)
            {
                int row = Address(top + y, Bounds.Height, wraps) * Bounds.Width;
                for (int x = 0; x < width; x++)
                {
                    alphas[(y * width) + x] = bits[row + Address(left + x, Bounds.Width, wraps)] ? byte.MaxValue : byte.MinValue;
                }
            }

            return alphas;
        }

        private static int Address(long place, int size, bool wraps)
        {
            return (int)(wraps ? ((place % size) + size) % size : Math.Max(0, Math.Min(place, size - 1)));
        }
    }
}
