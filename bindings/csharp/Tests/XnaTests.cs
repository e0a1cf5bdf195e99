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

    public static void SourcesMayBeNegativeOrLeaveTheTexture()
    {
        const int Width = 5, Height = 4;
        var random = new Random(3);
        Color[] pixels = Enumerable.Range(0, Width * Height).Select(_ => new Color(9, 9, 9, random.Next(2) * 255)).ToArray();
        using var collider = new SpriteCollider(pixels, Width, Height);
        int Texel(double place, int size) =>
            (int)Math.Floor(collider.Wraps ? place - (size * Math.Floor(place / size)) : Math.Max(0, Math.Min(place, size - 1)));
        int Size() => random.Next(1, 9) * ((random.Next(2) * 2) - 1);
        for (int round = 0; round < 200; round++)
        {
            collider.Wraps = round % 3 == 0;
            var source = new Rectangle(random.Next(-6, 9), random.Next(-6, 9), Size(), Size());
            var origin = new Vector2(random.Next(5), random.Next(5));
            var effects = (SpriteEffects)random.Next(4);
            Shape plain = collider.At(Vector2.Zero, source, origin: origin, scale: new Vector2(2, 3), effects: effects);
            Shape stretched = collider.At(new Rectangle(0, 0, 2 * source.Width, 3 * source.Height), source, 0, origin, effects, 0);
            for (int sample = 0; sample < 40; sample++)
            {
                // The share of the way across the quad, along which the texture's coordinates run evenly.
                float s = (random.Next(Math.Abs(source.Width)) + 0.5f) / Math.Abs(source.Width);
                float t = (random.Next(Math.Abs(source.Height)) + 0.5f) / Math.Abs(source.Height);
                int u = Texel(source.X + ((effects.HasFlag(SpriteEffects.FlipHorizontally) ? 1 - s : s) * source.Width), Width);
                int v = Texel(source.Y + ((effects.HasFlag(SpriteEffects.FlipVertically) ? 1 - t : t) * source.Height), Height);
                Vec2 point = V(2 * ((s * source.Width) - origin.X), 3 * ((t * source.Height) - origin.Y));
                Equal(pixels[(v * Width) + u].A > 0, plain.Contains(point));
                Equal(plain.Contains(point), stretched.Contains(point));
            }
        }
    }

    public static void OtherFormatsAreDrawnAndTheDeviceIsRestored()
    {
        var device = new GraphicsDevice();
        using var texture = new Texture2D(device, 3, 1, false, SurfaceFormat.Alpha8);
        texture.SetData(new byte[] { 0, 200, 9 });
        using var collider = new SpriteCollider(texture, 9);
        Equal(new Rectangle(1, 0, 1, 1), collider.At(Vector2.Zero).GetBounds());
        True(device.GetRenderTargets().Length == 0 && device.BlendState is null);
        Throws<ArgumentException>(() => new SpriteCollider(new Color[3], 2, 2).Dispose(), "2 x 2");
        Throws<ArgumentException>(() => collider.At(Vector2.Zero, new Rectangle(0, 0, int.MinValue, 9)), "limit");
    }

    public static void AColliderKeepsABitForAPixel()
    {
        var pixels = new Color[512 * 512];
        long before = Allocated();
        using var collider = new SpriteCollider(pixels, 512, 512);
        True(Allocated() - before < (pixels.Length / 8) + 2000);
        pixels[0] = Color.White;
        Equal(new Rectangle(), collider.At(Vector2.Zero).GetBounds());
    }

    public static void NothingStopsWhatDrawsNothing()
    {
        using var collider = new SpriteCollider([Color.White, default], 2, 1);
        using var world = new World();
        BodyId wall = world.Add(new Rectangle(5, -9, 1, 18)), solid = world.Add(Box(7, 0, 8, 1));
        var step = new Vector2(10, 0);
        Shape[] empty = [collider.At(Vector2.One, new Rectangle(1, 0, 1, 1)), collider.At(Vector2.One, new Rectangle()), collider.At(Vector2.One, scale: 0)];
        foreach (Shape shape in empty)
        {
            Equal(new Vector2(11, 1), world.Move(shape, step).Position);
            BodyId body = world.Add(shape);
            Equal(world.Move(body, step).Position, world.GetPosition(body));
            Equal(new Vector2(11, 1), world.GetPosition(body));
            Throws<GrazeException>(() => world.Move(body, new Vector2(float.NaN, 0)), "motion.X");

            Passenger[] passengers = [new(body), new(solid)];
            world.MoveSolid(wall, world.GetPosition(wall) + step, default, passengers);
            True(!passengers[0].Pushed && passengers[1].Pushed);
        }

        Throws<GrazeException>(() => world.Move(Shape.Point(V(0, 0)), step), "no area");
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
