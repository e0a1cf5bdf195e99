using System;
using System.Collections.Generic;
using System.Linq;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

/// <summary>The rules of the game, in pixels and frames, at 60 frames a second. They need no window.</summary>
internal sealed class Mine : IDisposable
{
    public const int FullHealth = 10;

    private const float Gravity = 0.22f, RunSpeed = 1.5f, JumpSpeed = 4.9f, ZombieSpeed = 0.3f, BulletSpeed = 20, CraterRadius = 8;
    private const float LiftTravel = 128;
    private const int ReloadFrames = 8, RestFrames = 600;

    private static readonly MoverOptions Walking =
        new MoverOptions { Up = -Vector2.UnitY, StepHeight = 4, SnapDistance = 3, CornerCorrection = 3 }.BlockedBy(Layer.Ground);

    private static readonly QueryFilter Opaque = new QueryFilter().On(Layer.Opaque);

    private readonly SpriteCollider sprites = new(Art.Pixels(), Art.Width, Art.Height);
    private readonly Passenger[] rider;
    private readonly BodyId lift;
    private readonly Vector2 liftBottom;
    private int nextShot;

    public Mine(TmxMap map)
    {
        Map = map;
        Bounds = new Rectangle(0, 0, map.Columns * (int)map.TileSize.X, map.Rows * (int)map.TileSize.Y);
        Level.AddTo(World, map);
        GemsLeft = BodiesOf("gem").Length;
        lift = BodiesOf("lift").Single();
        liftBottom = World.GetPosition(lift);

        Player.Position = World.GetPosition(BodiesOf("player").Single());
        Shape hull = Shape.Box(new Vector2(-3, -13), new Vector2(3, 0)).At(Player.Position);
        Player.Body = World.Add(hull, Player, new BodyOptions().On(Layer.Player).Ignoring(Layer.Bullet));
        rider = [new Passenger(Player.Body)];

        // A zombie is as large as the rectangle that marks it.
        foreach (BodyId marker in BodiesOf("zombie"))
        {
            Rectangle box = World.GetShape(marker).Bounds;
            var zombie = new Zombie { Home = new(box.X + (box.Width / 2), box.Bottom), Scale = new Vector2(box.Width, box.Height) / Art.FrameSize };
            zombie.Body = World.Add(box, zombie, new BodyOptions().On(Layer.Zombie).Meeting(Layer.Player | Layer.Bullet));
            Zombies.Add(zombie);
        }

        // One moves farther in a frame than a beam is thick, so it is swept.
        BodyOptions swept = new BodyOptions { Flags = BodyFlags.Fast | BodyFlags.Disabled }.On(Layer.Bullet).Meeting(Layer.Opaque | Layer.Zombie);
        for (int i = 0; i < Bullets.Length; i++)
        {
            Bullets[i] = new Bullet();
            Bullets[i].Body = World.Add(Shape.Circle(1), Bullets[i], swept);
        }
    }

    public TmxMap Map { get; }

    public Rectangle Bounds { get; }

    public World World { get; } = new();

    public Actor Player { get; } = new() { Health = FullHealth };

    public List<Zombie> Zombies { get; } = [];

    /// <summary>Those with health are in flight, for so many more frames.</summary>
    public Bullet[] Bullets { get; } = new Bullet[8];

    public Sparks Sparks { get; } = new();

    /// <summary>The stretches of surface that the lantern lights.</summary>
    public Results<Stroke> Lit { get; } = new(1024);

    public Vector2 Lantern => Player.Position - new Vector2(0, 8);

    public Vector2 Aim { get; private set; }

    public int Frame { get; private set; }

    public int GemsLeft { get; private set; }

    public int Craters { get; private set; }

    public bool IsLit(Vector2 point) => !World.CastRayAny(Lantern, point - Lantern, Opaque);

    public void Update(Controls controls)
    {
        Frame++;
        World.MoveSolid(lift, liftBottom - new Vector2(0, LiftTravel * (1 - MathF.Cos(Frame / 70f)) / 2), Walking, rider);
        Player.Health = rider[0].Crushed ? 0 : Player.Health;
        MovePlayer(controls);
        foreach (Zombie zombie in Zombies)
        {
            MoveZombie(zombie);
        }

        MoveBullets(controls.Fire);
        foreach (BodyEvent change in World.TakeEvents())
        {
            Handle(change);
        }

        Sparks.Update(World);
        World.FindVisible(new FieldOfView(Lantern, Bounds), Lit, Opaque);
    }

    public void Dispose()
    {
        World.Dispose();
        sprites.Dispose();
    }

    private BodyId[] BodiesOf(string kind) => World.Where(body => (World.GetOwner(body) as TmxObject)?.Class == kind).ToArray();

    private void MovePlayer(Controls controls)
    {
        ref MoverState state = ref rider[0].State;
        Player.Velocity = new Vector2(controls.Run * RunSpeed, controls.Jump && state.OnFloor ? -JumpSpeed : Player.Velocity.Y + Gravity);
        MoveResult moved = World.Move(Player.Body, Player.Velocity, Walking with { DropThrough = controls.Drop }, ref state);
        Player.Position = moved.Position;
        if (moved.OnFloor || (moved.OnCeiling && Player.Velocity.Y < 0))
        {
            Player.Velocity.Y = 0;
        }

        Vector2 toTarget = controls.Target - Lantern;
        Aim = toTarget == Vector2.Zero ? Vector2.UnitY : toTarget / toTarget.Length();
        Player.Effects = Aim.X < 0 ? SpriteEffects.FlipHorizontally : SpriteEffects.None;
        Player.Frame = Art.Miner(controls.Run == 0 ? 0 : Frame / 8);
    }

    private void MoveZombie(Zombie zombie)
    {
        if (zombie.Health <= 0)
        {
            if (Frame < zombie.RisesAt)
            {
                return;
            }

            (zombie.Position, zombie.Velocity, zombie.State) = (zombie.Home, Vector2.Zero, default);
            zombie.Health = (int)(3 * zombie.Scale.X * zombie.Scale.Y);
            World.SetEnabled(zombie.Body, true);
        }

        if (zombie.Biting && Frame >= Player.HurtUntil + 20)
        {
            Player.Health--;
            Player.HurtUntil = Frame + 10;
        }

        // It walks toward the light as a box, and is hit as its pixels.
        Shape hull = Shape.Box(new Vector2(-3, -14), new Vector2(3, 0)).Scaled(zombie.Scale).At(zombie.Position);
        float way = !zombie.Biting && IsLit(hull.GetCentroid()) ? MathF.Sign(Player.Position.X - zombie.Position.X) : 0;
        zombie.Velocity = new Vector2(way * ZombieSpeed, zombie.State.OnFloor ? Gravity : zombie.Velocity.Y + Gravity);
        zombie.Position = World.Move(hull, zombie.Velocity, Walking, ref zombie.State).Position;
        zombie.Effects = Player.Position.X < zombie.Position.X ? SpriteEffects.FlipHorizontally : SpriteEffects.None;
        zombie.Frame = Art.Zombie(Frame / 20);

        // The same arguments as the renderer gives to SpriteBatch.Draw.
        World.SetShape(zombie.Body, sprites.At(zombie.Position, zombie.Frame, 0, Art.Feet, zombie.Scale, zombie.Effects));
    }

    private void MoveBullets(bool fire)
    {
        foreach (Bullet bullet in Bullets)
        {
            if (bullet.Health == 0 && fire && Frame >= nextShot)
            {
                nextShot = Frame + ReloadFrames;
                (bullet.Position, bullet.Velocity, bullet.Health) = (Lantern, Aim * BulletSpeed, 40);
                World.SetEnabled(bullet.Body, true);
                World.Teleport(bullet.Body, bullet.Position);
            }

            if (bullet.Health > 0)
            {
                World.SetPosition(bullet.Body, bullet.Position += bullet.Velocity);
                World.SetEnabled(bullet.Body, --bullet.Health > 0);
            }
        }
    }

    private void Handle(BodyEvent change)
    {
        if (change.Involves(Player.Body, out BodyId other))
        {
            if (World.TryGetOwner(other, out Zombie zombie))
            {
                zombie.Biting = change.Began;
            }
            else if (change.Began && World.GetOwner(other) is TmxObject { Class: "gem" })
            {
                Sparks.Burst(change.Point, -Vector2.UnitY, new Color(110, 240, 255));
                World.SetEnabled(other, false);
                GemsLeft--;
            }
        }
        else if (change.Began && (World.GetOwner(change.A) as Bullet ?? World.GetOwner(change.B) as Bullet) is { Health: > 0 } bullet)
        {
            // Begins come nearest first, so a bullet is spent on the first thing in its way.
            change.Involves(bullet.Body, out other);
            Strike(other, World.GetEventHit(change, other));
            bullet.Health = 0;
            World.SetEnabled(bullet.Body, false);
        }
    }

    private void Strike(BodyId body, Hit hit)
    {
        switch (World.GetOwner(body))
        {
            case Zombie zombie:
                Sparks.Burst(hit.Point, hit.Normal, new Color(140, 220, 90));
                zombie.HurtUntil = Frame + 4;
                zombie.RisesAt = Frame + RestFrames;
                World.SetEnabled(body, --zombie.Health > 0);
                break;
            case TmxObject { Class: "dirt" }:
                Sparks.Burst(hit.Point, hit.Normal, new Color(190, 130, 80));
                World.Subtract(body, Shape.Circle(hit.Point, CraterRadius), tolerance: 0.4f);
                Craters++;
                break;
            default:
                Sparks.Burst(hit.Point, hit.Normal, new Color(255, 220, 120));
                break;
        }
    }
}
