using Microsoft.Xna.Framework;

namespace Graze2D.Bench;

/// <summary>Sprites of 16 to 48 pixels that drift by up to 3 a frame, with about one pair a sprite.</summary>
internal sealed class Scene
{
    public const int Frames = 60;

    public Scene(int count)
    {
        var random = new Random(count);
        int side = (int)(45 * Math.Sqrt(count));
        var start = new Rectangle[count];
        var speed = new Point[count];
        for (int i = 0; i < count; i++)
        {
            start[i] = new(random.Next(side), random.Next(side), random.Next(16, 49), random.Next(16, 49));
            speed[i] = new(random.Next(-3, 4), random.Next(-3, 4));
        }

        Sizes = Array.ConvertAll(start, it => new Vec2(it.Width, it.Height));
        Rectangles = Enumerable.Range(0, Frames)
            .Select(t => start.Zip(speed, (it, by) => it with { X = it.X + (by.X * t), Y = it.Y + (by.Y * t) }).ToArray())
            .ToArray();
        Poses = Array.ConvertAll(Rectangles, frame => Array.ConvertAll(frame, it => new Pose(it.X, it.Y)));
    }

    public Vec2[] Sizes { get; }

    public Rectangle[][] Rectangles { get; }

    public Pose[][] Poses { get; }
}
