#if NET
using System.IO;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Zombies;

namespace Graze2D.Tests;

internal static class SampleTests
{
    public static void ThePlayerWalksUpTheSlope()
    {
        using Mine mine = Quiet();
        Play(mine, 75, new Controls { Run = 1 });
        True(mine.Player.Position.X > 160 && mine.Player.Position.Y == 288, $"{mine.Player.Position}");
    }

    public static void APlankIsPassedFromBelowAndLetsLightThrough()
    {
        using Mine mine = Quiet();
        mine.World.Teleport(mine.Player.Body, new Vector2(200, 288));
        Play(mine, 2, default);
        True(mine.IsLit(new Vector2(200, 230)) && !mine.IsLit(new Vector2(560, 290)));
        Play(mine, 1, new Controls { Jump = true });
        Play(mine, 60, default);
        Equal(256, mine.Player.Position.Y);
        Play(mine, 60, new Controls { Drop = true });
        Equal(288, mine.Player.Position.Y);
    }

    public static void TheLiftCarriesThePlayer()
    {
        using Mine mine = Quiet();
        mine.World.Teleport(mine.Player.Body, new Vector2(584, 288));
        Play(mine, 220, default);
        True(Math.Abs(mine.Player.Position.Y - (292 - 128)) < 1, $"{mine.Player.Position}");
    }

    public static void BulletsDigToAGemButNotIntoRock()
    {
        using Mine mine = Quiet();
        Play(mine, 30, new Controls { Fire = true, Target = new Vector2(0, 296) });
        True(mine.Craters == 0 && mine.Sparks.All.Any(spark => spark.Life > 0));
        True(mine.Sparks.All.All(spark => spark.Life == 0 || spark.Position.X > 15));

        int gems = mine.GemsLeft;
        mine.World.Teleport(mine.Player.Body, new Vector2(436, 220));
        Play(mine, 400, new Controls { Fire = true, Target = new Vector2(436, 999) });
        True(mine.Craters > 5 && mine.GemsLeft == gems - 1, $"{mine.Craters} craters, at {mine.Player.Position}");
    }

    public static void AZombieBitesUntilItIsShot()
    {
        using var mine = new Mine(Map());
        Zombie zombie = mine.Zombies[0];
        Play(mine, 450, default);
        True(zombie.Biting && mine.Player.Health < Mine.FullHealth, $"{zombie.Position}");
        Play(mine, 100, new Controls { Fire = true, Target = zombie.Position - new Vector2(0, 12) });
        True(zombie.Health <= 0 && !zombie.Biting);
    }

    public static void AWarmFrameMakesNoGarbage()
    {
        using var mine = new Mine(Map());
        var device = new GraphicsDevice();
        using var renderer = new Renderer(device, new Texture2D(device, 1, 1), mine);
        int sprites = 0, craters = 0;
        var batch = new SpriteBatch { Drawn = (_, _, _) => sprites++ };
        mine.World.Teleport(mine.Player.Body, new Vector2(330, 200));
        long before = 0;
        for (int frame = 0; frame < 600; frame++)
        {
            (before, craters) = frame == 300 ? (Allocated(), mine.Craters) : (before, craters);
            Vector2 aim = new Pose(0, 0, frame / 9f).GetDirection();
            mine.Update(new() { Run = (frame / 50 % 2 * 2) - 1, Jump = frame % 70 == 0, Fire = true, Target = mine.Lantern + aim });
            renderer.Draw(batch, frame % 20 == 0);
        }

        Equal(0, Allocated() - before);
        True(sprites > 0 && mine.Craters > craters);
    }

    private static TmxMap Map() => TmxReader.Read(Path.Combine(Program.Checkout, "bindings/csharp/Sample/Content/mine.tmx"));

    private static Mine Quiet()
    {
        TmxMap map = Map();
        map.Objects.RemoveAll(thing => thing.Class == "zombie");
        return new(map);
    }

    private static void Play(Mine mine, int frames, Controls controls)
    {
        for (int i = 0; i < frames; i++)
        {
            mine.Update(controls);
        }
    }
}
#endif
