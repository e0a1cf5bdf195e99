using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>Runs the code of the manual, which is the other part of this class.</summary>
internal sealed partial class ManualTests
{
    public static void TheLaserStopsAtTheSprite()
    {
        var texture = new Texture2D(new GraphicsDevice(), 2, 1);
        texture.SetData(new[] { Color.White, default });
        var manual = new ManualTests();
        manual.Load(texture);

        // Scaled by 2 and turned by a quarter, the solid pixel spans x from 98 to 100.
        var zombie = new Zombie { Position = new Vector2(100, 0), Rotation = (float)Math.PI / 2 };
        manual.Spawn(zombie);
        manual.Follow(zombie);
        Vector2 end = manual.FireLaser(new Vector2(0, 1), new Vector2(1, 0));
        Equal(new Vector2(98, 1), end);
        Equal(9, zombie.Health);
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
