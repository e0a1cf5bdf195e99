using System;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

internal sealed class Renderer : IDisposable
{
    private readonly Texture2D sheet;
    private readonly DebugDraw lines;

    public Renderer(GraphicsDevice device)
    {
        sheet = new Texture2D(device, Art.Width, Art.Height);
        sheet.SetData(Art.Pixels());
        lines = new DebugDraw(device);
    }

    public void Draw(SpriteBatch batch, Arena arena, bool outlines)
    {
        foreach (Rectangle wall in Arena.Walls)
        {
            float inset = Math.Min(wall.Width, wall.Height) / 2f;
            Vector2 from = new(wall.Left + inset, wall.Top + inset), to = new(wall.Right - inset, wall.Bottom - inset);
            lines.DrawLine(batch, from, to, new Color(90, 90, 100), 2 * inset);
        }

        foreach (Pickup pickup in arena.Pickups)
        {
            lines.DrawLine(batch, pickup.Position, pickup.Position, new Color(230, 190, 60), 14);
        }

        foreach (Zombie zombie in arena.Zombies)
        {
            batch.Draw(
                sheet, zombie.Position, zombie.Source, Color.White, zombie.Rotation, Art.Origin, zombie.Scale,
                zombie.Effects, 0);
        }

        foreach (Bullet bullet in arena.Bullets)
        {
            lines.DrawLine(batch, bullet.Position - (bullet.Velocity * 0.2f), bullet.Position, Color.White, 3);
        }

        if (arena.LaserEnd is Vector2 end)
        {
            lines.DrawLine(batch, arena.Player.Position, end, new Color(255, 40, 40), 2);
        }

        lines.Draw(batch, arena.World.GetShape(arena.Player.Body), new Color(120, 200, 255), 4);
        if (outlines)
        {
            lines.Draw(batch, arena.World, Arena.Bounds, new Color(255, 255, 0));
        }
    }

    public void Dispose()
    {
        sheet.Dispose();
        lines.Dispose();
    }
}
