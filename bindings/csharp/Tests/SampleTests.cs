using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Zombies;

namespace Graze2D.Tests;

internal static class SampleTests
{
    private static readonly Vector2 Scale = new(3, 3), BehindTheWall = new(170, 240);

    public static void ThePlayerSlidesAlongAWall()
    {
        using var arena = new Arena();
        Play(arena, 130, new Controls { Walk = new Vector2(1, -1) });
        Near(16 + Player.Radius, arena.Player.Position.Y);
        True(arena.Player.Position.X > 670, "it went on along the wall");
    }

    public static void TheLaserStopsAtAWallOrAZombie()
    {
        using var arena = new Arena();
        Zombie hidden = arena.AddZombie(BehindTheWall, Scale, SpriteEffects.None);
        Play(arena, 1, new Controls { Laser = true, Target = BehindTheWall });
        Near(224, 240, arena.LaserEnd.Value.ToVec2());

        Zombie exposed = arena.AddZombie(new Vector2(600, 100), Scale, SpriteEffects.FlipVertically);
        Play(arena, 1, new Controls { Laser = true, Target = exposed.Position });
        Near(0, arena.World.GetShape(exposed.Body).NearestSurface(arena.LaserEnd.Value.ToVec2()).Distance);
        True(exposed.Health < hidden.Health);
    }

    public static void FastBulletsDoNotPassAWall()
    {
        using var arena = new Arena();
        Zombie hidden = arena.AddZombie(BehindTheWall, Scale, SpriteEffects.None);
        int health = hidden.Health;
        Play(arena, 300, new Controls { Fire = true, Target = BehindTheWall });
        True(hidden.Health == health && arena.Player.Ammo == 0 && arena.Bullets.Count == 0);
    }

    public static void AShotZombieLeavesAPickup()
    {
        using var arena = new Arena();
        Zombie zombie = arena.AddZombie(new Vector2(600, 240), Scale, SpriteEffects.None);
        Play(arena, 30, new Controls { Fire = true, Target = zombie.Position });
        True(arena.Zombies.Count == 0 && arena.Pickups.Count == 1);
        int ammo = arena.Player.Ammo;
        Play(arena, 80, new Controls { Walk = new Vector2(1, 0) });
        True(arena.Pickups.Count == 0 && arena.Player.Ammo == ammo + Pickup.Ammo);
    }

    public static void AZombieBitesUntilThePlayerGetsAway()
    {
        using var arena = new Arena();
        Zombie zombie = arena.AddZombie(new Vector2(450, 240), Scale, SpriteEffects.None);
        Play(arena, 90, default);
        True(zombie.Biting && arena.Player.Health < 100);
        Play(arena, 20, new Controls { Walk = new Vector2(-1, 0) });
        True(!zombie.Biting);
    }

    public static void TheRendererAddsOutlinesWhenAsked()
    {
        using var arena = new Arena();
        using var renderer = new Renderer(new GraphicsDevice());
        int sprites = 0;
        var batch = new SpriteBatch { Drawn = (_, _, _) => sprites++ };
        renderer.Draw(batch, arena, false);
        int plain = sprites;
        renderer.Draw(batch, arena, true);
        True(sprites >= (2 * plain) + (4 * Arena.Walls.Length));
    }

    private static void Play(Arena arena, int frames, Controls controls)
    {
        for (int i = 0; i < frames; i++)
        {
            arena.Update(controls);
        }
    }
}
