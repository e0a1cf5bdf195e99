using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D.Tests;

internal static class XnaTests
{
    public static void OverlapsAgreesWithIntersects()
    {
        int[] steps = [0, 1, 2, 3];
        Rectangle[] all = (
            from x in steps
            from y in steps
            from width in steps
            from height in steps
            select new Rectangle(16_777_000 + x, y - 2, width, height)).ToArray();
        Equal(0, all.Sum(a => all.Count(b => a.Intersects(b) != a.Overlaps(b))));
    }

    public static void AColliderCoversExactlyThePixelsDrawn()
    {
        const int Width = 13, Height = 9;
        var random = new Random(2);
        float Between(float least, float most) => least + ((most - least) * (float)random.NextDouble());
        float Factor() => Between(0.5f, 3) * (random.Next(4) == 0 ? -1 : 1);
        Color[] pixels = Enumerable.Range(0, Width * Height).Select(_ => new Color(9, 9, 9, random.Next(3) * 100)).ToArray();
        using var texture = new Texture2D(new GraphicsDevice(), Width, Height);
        texture.SetData(pixels);
        using var collider = new SpriteCollider(texture, 100);

        for (int round = 0; round < 200; round++)
        {
            var source = new Rectangle(random.Next(5), random.Next(4), random.Next(1, 9), random.Next(1, 6));
            Vector2 position = new(Between(-99, 99), Between(-99, 99)), origin = new(Between(-3, 9), Between(-3, 9));
            Vector2 scale = new(Factor(), Factor());
            float rotation = Between(-7, 7), cos = (float)Math.Cos(rotation), sin = (float)Math.Sin(rotation);
            var effects = (SpriteEffects)random.Next(4);
            Shape shape = collider.At(position, source, rotation, origin, scale, effects);
            for (int sample = 0; sample < 100; sample++)
            {
                // A spot of the drawn quad or just outside it, and the texel that is drawn there.
                int x = random.Next(-1, source.Width + 1), y = random.Next(-1, source.Height + 1);
                float dx = (x + Between(0.01f, 0.99f) - origin.X) * scale.X, dy = (y + Between(0.01f, 0.99f) - origin.Y) * scale.Y;
                int u = effects.HasFlag(SpriteEffects.FlipHorizontally) ? source.Width - 1 - x : x;
                int v = effects.HasFlag(SpriteEffects.FlipVertically) ? source.Height - 1 - y : y;
                bool drawn = u >= 0 && v >= 0 && u < source.Width && v < source.Height
                    && pixels[((source.Y + v) * Width) + source.X + u].A > 100;
                Equal(drawn, shape.Contains(position + new Vector2((dx * cos) - (dy * sin), (dx * sin) + (dy * cos))));
            }
        }
    }

    public static void AColliderKeepsItsFramesAndStretchesToADestination()
    {
        using var collider = new SpriteCollider([Color.White, default], 2, 1);
        Shape first = collider.At(Vector2.Zero), stretched = collider.At(new Rectangle(10, 20, 8, 6));
        Near(10, 20, stretched.Enclose().A);
        Near(14, 26, stretched.Enclose().B);
        True(stretched.Geometry == first.Geometry, "every scale shares one mask");
        Shape shifted = collider.At(Vector2.Zero, null, 0, Vector2.One, 3, SpriteEffects.None);
        for (int i = 0; i < 3000; i++)
        {
            collider.At(Vector2.Zero, null, 0, new Vector2(2 + i, 0), 1, SpriteEffects.None);
            True(collider.At(new Vector2(i, i)).Geometry == first.Geometry, "a frame in use stays");
        }

        True(collider.At(Vector2.Zero, null, 0, Vector2.One, 3, SpriteEffects.None).Geometry != shifted.Geometry, "an unused one goes");
        Near(9, shifted.GetArea());
    }

    public static void WhatDrawsNothingMeetsNothing()
    {
        using var collider = new SpriteCollider([Color.White, default], 2, 1);
        Shape everything = Shape.Circle(100);
        True(!everything.Meets(collider.At(Vector2.Zero, new Rectangle(1, 0, 1, 1), 0, Vector2.Zero, 2, SpriteEffects.None)));
        True(!everything.Meets(collider.At(Vector2.Zero, new Rectangle(0, 0, 0, 0))));
        True(!everything.Meets(collider.At(Vector2.Zero, null, 0, Vector2.Zero, 0, SpriteEffects.None)));
    }

    public static void BadTexturesAreRefused()
    {
        using var compressed = new Texture2D(new GraphicsDevice(), 4, 4, false, SurfaceFormat.Dxt5);
        Throws<ArgumentException>(() => new SpriteCollider(compressed).Dispose(), "Dxt5");
        Throws<ArgumentException>(() => new SpriteCollider(new Color[3], 2, 2).Dispose(), "2 x 2");
    }

    public static void XnaTypesGoInAndComeOut()
    {
        using var world = new World();
        using Geometry wedge = XnaShape.Polygon([new(0, 0), new(9, 0), new(0, 9)]);
        BodyId wall = world.Add(new Rectangle(10, -5, 5, 10));
        world.Add(wedge.At(new Vector2(0, 20)));
        using Geometry pond = XnaShape.Ellipse(new Rectangle(1, 2, 4, 2));
        Near(10, 12, pond.ToShape().Scaled(new Vector2(2, 3)).Enclose().B);
        Equal(new Vector2(10, -5), world.GetPosition(wall));
        True(world.TryCastRay(Vector2.Zero, new Vector2(20, 0), out XnaHit hit) && hit.Point == new Vector2(10, 0));
        True(world.TryCast(Shape.Circle(1), new Vector2(0, 40), out hit) && hit.Normal == new Vector2(0, -1));
        Equal(wall, world.QueryPoint(new Point(12, 0), new()).Single().Body);
        True(XnaShape.Circle(new Vector2(9, 0), 2).TryPushOut(world.GetShape(wall), out Vector2 move));
        Equal(new Vector2(-1, 0), move);
    }

    public static void DebugDrawOutlinesWhatIsInView()
    {
        using var world = new World();
        world.Add(new Rectangle(0, 0, 10, 4));
        world.Add(new Rectangle(500, 0, 10, 4));
        var lines = new List<string>();
        using var debug = new DebugDraw(new GraphicsDevice());
        var batch = new SpriteBatch { Drawn = (middle, _, size) => lines.Add($"{middle} {size.X}") };
        debug.Draw(batch, world, new Rectangle(-9, -9, 99, 99), Color.White);
        Sequence(lines.OrderBy(line => line, StringComparer.Ordinal), "(0, 2) 5", "(10, 2) 5", "(5, 0) 11", "(5, 4) 11");
    }
}
