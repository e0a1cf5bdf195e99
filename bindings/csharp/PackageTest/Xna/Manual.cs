using System;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>Runs the code of docs/csharp.md, which is the other part of this class.</summary>
internal sealed partial class Manual
{
    private static int Main()
    {
        var texture = new Texture2D(new GraphicsDevice(), 2, 1);
        texture.SetData(new[] { Color.White, default });
        var manual = new Manual();
        manual.Load(texture);

        // Scaled by 2 and turned by a quarter, the solid pixel spans x from 98 to 100.
        var zombie = new Zombie { Position = new Vector2(100, 0), Rotation = (float)Math.PI / 2 };
        manual.Spawn(zombie);
        manual.Follow(zombie);
        Vector2 end = manual.FireLaser(new Vector2(0, 1), new Vector2(1, 0));
        Console.WriteLine($"graze2d {Library.NativeVersion} from the package: the laser ends at {end}");
        return end == new Vector2(98, 1) && zombie.Health == 9 ? 0 : 1;
    }

    private sealed class Zombie
    {
        public BodyId Body;
        public Vector2 Position;
        public float Rotation;
        public int Health = 10;

        public Rectangle? Frame { get; set; }

        public Vector2 Origin { get; set; }

        public SpriteEffects Effects { get; set; }
    }

    private sealed class Bullet;
}
