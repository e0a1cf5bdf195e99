using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>Fills closed outlines as rows of pixels, by the even-odd rule, so that a SpriteBatch can draw them.</summary>
internal sealed class Spans(Rectangle bounds)
{
    // Each is row * Stride + column, so that sorting puts the two ends of a span next to each other.
    private readonly List<int> crossings = new(8192);

    public List<Rectangle> Rows { get; } = new(4096);

    private int Stride => bounds.Width + 1;

    public void AddEdge(Vector2 a, Vector2 b)
    {
        (a, b) = a.Y < b.Y ? (a, b) : (b, a);
        for (int y = Math.Max((int)MathF.Ceiling(a.Y - 0.5f), 0); y + 0.5f < b.Y && y < bounds.Height; y++)
        {
            float x = a.X + ((b.X - a.X) * (y + 0.5f - a.Y) / (b.Y - a.Y));
            crossings.Add((y * Stride) + Math.Clamp((int)MathF.Round(x), 0, bounds.Width));
        }
    }

    /// <summary>Replaces <see cref="Rows"/> by the inside of the edges that were added since the last time.</summary>
    public void Fill()
    {
        crossings.Sort();
        Rows.Clear();
        for (int i = 0; i + 1 < crossings.Count; i += 2)
        {
            Rows.Add(new Rectangle(crossings[i] % Stride, crossings[i] / Stride, crossings[i + 1] - crossings[i], 1));
        }

        crossings.Clear();
    }
}
