using System;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

/// <summary>Draws a mine in its own pixels, with nothing but a SpriteBatch that samples by PointClamp.</summary>
internal sealed class Renderer : IDisposable
{
    private const int TileSize = 16, GlowRadius = 230, WallTile = 7, DirtTile = 8;

    private readonly Results<Stroke> strokes = new(1024);
    private readonly Texture2D tiles, sprites, glow;
    private readonly DebugDraw lines;
    private readonly Spans dirt, light;
    private readonly Mine mine;
    private int cratersFilled = -1;

    public Renderer(GraphicsDevice device, Texture2D tiles, Mine mine)
    {
        this.tiles = tiles;
        this.mine = mine;
        (dirt, light, lines) = (new(mine.Bounds), new(mine.Bounds), new(device));
        sprites = new Texture2D(device, Art.Width, Art.Height);
        sprites.SetData(Art.Pixels());

        // Colours with no alpha are added to what is behind them.
        var pixels = new Color[4 * GlowRadius * GlowRadius];
        for (int i = 0; i < pixels.Length; i++)
        {
            pixels[i] = new Color(170, 120, 55, 0) * Brightness(new Vector2((i % (2 * GlowRadius)) - GlowRadius, (i / (2 * GlowRadius)) - GlowRadius));
        }

        glow = new Texture2D(device, 2 * GlowRadius, 2 * GlowRadius);
        glow.SetData(pixels);
    }

    public void Draw(SpriteBatch batch, bool outlines)
    {
        for (int i = 0; i < mine.Map.Columns * mine.Map.Rows; i++)
        {
            DrawCell(batch, WallTile, i, Vector2.Zero);
        }

        DrawLight(batch);
        DrawDirt(batch);
        DrawMap(batch);
        foreach (Stroke rim in mine.Lit)
        {
            lines.DrawLine(batch, rim.A, rim.B, new Color(200, 150, 80, 0) * Brightness(((rim.A + rim.B) / 2) - mine.Lantern));
        }

        DrawActors(batch);
        for (int i = 0; i < Mine.FullHealth; i++)
        {
            var place = new Vector2(8 + (i * 7), 7);
            lines.DrawLine(batch, place, place, i < mine.Player.Health ? new Color(235, 70, 70) : new Color(30, 20, 26), 5);
        }

        if (outlines)
        {
            lines.Draw(batch, mine.World, mine.Bounds, new Color(255, 255, 0), 0.5f);
        }
    }

    public void Dispose()
    {
        sprites.Dispose();
        glow.Dispose();
        lines.Dispose();
    }

    private static float Brightness(Vector2 fromLantern) => MathF.Pow(Math.Max(0, 1 - (fromLantern.Length() / GlowRadius)), 1.6f);

    private static Rectangle Source(uint gid) => new((int)((gid & 0x0FFFFFFF) - 1) * TileSize, 0, TileSize, TileSize);

    private static SpriteEffects Effects(bool flipX, bool flipY) =>
        (flipX ? SpriteEffects.FlipHorizontally : 0) | (flipY ? SpriteEffects.FlipVertically : 0);

    private static void DrawPart(SpriteBatch batch, Texture2D texture, int x, int y, Rectangle source) =>
        batch.Draw(texture, new Vector2(x, y), source, Color.White, 0, Vector2.Zero, Vector2.One, SpriteEffects.None, 0);

    private void DrawCell(SpriteBatch batch, uint gid, int cell, Vector2 offset)
    {
        // Tiled's diagonal flip is a quarter turn after a vertical flip.
        var flips = (TileFlips)(gid >> 29);
        bool turned = (flips & TileFlips.Diagonal) != 0, flipX = (flips & TileFlips.X) != 0, flipY = (flips & TileFlips.Y) != 0;
        Vector2 middle = Vector2.One * (TileSize / 2), corner = new Vector2(cell % mine.Map.Columns, cell / mine.Map.Columns) * TileSize;
        batch.Draw(
            tiles, offset + corner + middle, Source(gid), Color.White, turned ? MathF.PI / 2 : 0, middle, Vector2.One,
            turned ? Effects(flipY, !flipX) : Effects(flipX, flipY), 0);
    }

    private void DrawLight(SpriteBatch batch)
    {
        foreach (Stroke stretch in mine.Lit)
        {
            light.AddEdge(mine.Lantern, stretch.A);
            light.AddEdge(stretch.A, stretch.B);
            light.AddEdge(stretch.B, mine.Lantern);
        }

        light.Fill();
        int left = (int)mine.Lantern.X - GlowRadius, top = (int)mine.Lantern.Y - GlowRadius;
        foreach (Rectangle row in light.Rows)
        {
            DrawPart(batch, glow, row.X, row.Y, new Rectangle(row.X - left, row.Y - top, row.Width, 1));
        }
    }

    private void DrawDirt(SpriteBatch batch)
    {
        if (cratersFilled != mine.Craters)
        {
            cratersFilled = mine.Craters;
            var corner = new Vector2(mine.Bounds.Width, mine.Bounds.Height);
            foreach (Stroke edge in mine.World.FindStrokes(Vector2.Zero, corner, strokes, 0, new QueryFilter().On(Layer.Dirt)))
            {
                dirt.AddEdge(edge.A, edge.B);
            }

            dirt.Fill();
        }

        foreach (Rectangle row in dirt.Rows)
        {
            for (int x = row.X, width; x < row.Right; x += width)
            {
                width = Math.Min(row.Right - x, TileSize - (x % TileSize));
                DrawPart(batch, tiles, x, row.Y, new Rectangle(Source(DirtTile).X + (x % TileSize), row.Y % TileSize, width, 1));
            }
        }
    }

    private void DrawMap(SpriteBatch batch)
    {
        foreach (BodyId body in mine.World)
        {
            if (mine.World.GetOwner(body) is TmxObject { Figure: { Gid: not 0 } figure } && mine.World.IsEnabled(body))
            {
                Pose pose = mine.World.GetPose(body);
                var flips = (TileFlips)(figure.Gid >> 29);
                batch.Draw(
                    tiles, pose.Position, Source(figure.Gid), Color.White, pose.Angle, new Vector2(0, TileSize), figure.Size / TileSize,
                    Effects((flips & TileFlips.X) != 0, (flips & TileFlips.Y) != 0), 0);
            }
        }

        foreach (TmxLayer layer in mine.Map.Layers)
        {
            for (int i = 0; i < layer.Gids.Length; i++)
            {
                if (layer.Gids[i] != 0)
                {
                    DrawCell(batch, layer.Gids[i], i, layer.Offset);
                }
            }
        }
    }

    private void DrawActors(SpriteBatch batch)
    {
        foreach (Zombie zombie in mine.Zombies)
        {
            DrawActor(batch, zombie, mine.IsLit(zombie.Position - new Vector2(0, 8 * zombie.Scale.Y)) ? Color.White : new Color(75, 75, 105));
        }

        DrawActor(batch, mine.Player, Color.White);
        Vector2 hand = mine.Lantern + new Vector2(0, 2);
        lines.DrawLine(batch, hand + (mine.Aim * 2), hand + (mine.Aim * 8), new Color(200, 205, 215), 2);
        foreach (Bullet bullet in mine.Bullets)
        {
            if (bullet.Health > 0)
            {
                lines.DrawLine(batch, bullet.Position - (bullet.Velocity * 0.5f), bullet.Position, new Color(255, 245, 190));
            }
        }

        foreach (Spark spark in mine.Sparks.All)
        {
            if (spark.Life > 0)
            {
                lines.DrawLine(batch, spark.Position - spark.Velocity, spark.Position, spark.Color * Math.Min(1, spark.Life / 12f));
            }
        }
    }

    private void DrawActor(SpriteBatch batch, Actor actor, Color tint)
    {
        if (actor.Health > 0)
        {
            tint = mine.Frame < actor.HurtUntil ? new Color(255, 90, 90) : tint;
            batch.Draw(sprites, actor.Position, actor.Frame, tint, 0, Art.Feet, actor.Scale, actor.Effects, 0);
        }
    }
}
