using System;
using System.Collections.Generic;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

/// <summary>The rules of the game, at 60 updates a second. They need no window.</summary>
internal sealed class Arena : IDisposable
{
    public static readonly Rectangle Bounds = new(0, 0, 800, 480);

    public static readonly Rectangle[] Walls =
    [
        new(0, 0, 800, 16),
        new(0, 464, 800, 16),
        new(0, 16, 16, 448),
        new(784, 16, 16, 448),
        new(200, 120, 24, 160),
        new(480, 340, 160, 24),
    ];

    private const float PlayerSpeed = 3, ZombieSpeed = 0.7f, BulletSpeed = 40, LaserRange = 1000;
    private const int BulletDamage = 10, ReloadFrames = 8;

    private static readonly MoverOptions OnlyWallsBlock = new() { Ignore = ~Layer.Wall };

    private readonly SpriteCollider zombieSprite = new(Art.Pixels(), Art.Width, Art.Height);
    private readonly Stack<Bullet> spentBullets = new();
    private int frame, nextShot;

    public Arena()
    {
        foreach (Rectangle wall in Walls)
        {
            World.Add(wall, null, new BodyOptions { Layers = Layer.Wall, Ignore = Layer.Wall });
        }

        Place(Player, Shape.Circle(Player.Radius), Layer.Player, Layer.Wall | Layer.Zombie | Layer.Pickup);
    }

    public World World { get; } = new();

    public Player Player { get; } = new() { Position = new Vector2(400, 240) };

    public List<Zombie> Zombies { get; } = [];

    public List<Bullet> Bullets { get; } = [];

    public List<Pickup> Pickups { get; } = [];

    /// <summary>Where the laser stops, while it is on.</summary>
    public Vector2? LaserEnd { get; private set; }

    public Zombie AddZombie(Vector2 position, Vector2 scale, SpriteEffects effects)
    {
        var zombie = new Zombie { Position = position, Scale = scale, Effects = effects, Source = Art.Frame(0) };
        Place(zombie, ShapeOf(zombie), Layer.Zombie, Layer.Player | Layer.Bullet);
        Zombies.Add(zombie);
        return zombie;
    }

    public void AddPickup(Vector2 position)
    {
        var pickup = new Pickup { Position = position };
        Place(pickup, Shape.Box(14, 14), Layer.Pickup, Layer.Player);
        Pickups.Add(pickup);
    }

    public void Update(Controls controls)
    {
        frame++;
        Player.Position = World.Move(Player.Body, Toward(controls.Walk) * PlayerSpeed, OnlyWallsBlock).Position;
        Vector2 aim = Toward(controls.Target - Player.Position);
        Player.Rotation = AngleOf(aim);

        MoveZombies();
        if (controls.Fire && Player.Ammo > 0 && frame >= nextShot && aim != Vector2.Zero)
        {
            Shoot(aim);
        }

        foreach (Bullet bullet in Bullets)
        {
            bullet.Position += bullet.Velocity;
            World.SetPose(bullet.Body, bullet.Position);
        }

        LaserEnd = controls.Laser ? FireLaser(aim * LaserRange) : null;
        HandleEvents();
    }

    public void Dispose()
    {
        World.Dispose();
        zombieSprite.Dispose();
    }

    private static Vector2 Toward(Vector2 way) => way == Vector2.Zero ? way : way * (1 / way.Length());

    private static float AngleOf(Vector2 way) => (float)Math.Atan2(way.Y, way.X);

    // The same arguments as the renderer gives to SpriteBatch.Draw.
    private Shape ShapeOf(Zombie zombie) =>
        zombieSprite.At(zombie.Position, zombie.Source, zombie.Rotation, Art.Origin, zombie.Scale, zombie.Effects);

    private void Place(Actor actor, Shape shape, ulong layer, ulong meets, BodyFlags flags = BodyFlags.None) =>
        actor.Body = World.Add(
            shape.At(actor.Position), actor, new BodyOptions { Layers = layer, Ignore = ~meets, Flags = flags });

    private void MoveZombies()
    {
        foreach (Zombie zombie in Zombies)
        {
            if (zombie.Biting)
            {
                Player.Health -= frame % 10 == 0 ? 1 : 0;
                continue;
            }

            // It walks as a circle, and is hit as its pixels.
            Vector2 way = Toward(Player.Position - zombie.Position);
            Shape feet = XnaShape.Circle(zombie.Position, 4 * zombie.Scale.Y);
            zombie.Position = World.Move(feet, way * ZombieSpeed, OnlyWallsBlock).Position;
            zombie.Rotation = AngleOf(way);
            zombie.Source = Art.Frame(frame / 15);
            World.SetShape(zombie.Body, ShapeOf(zombie));
        }
    }

    private void Shoot(Vector2 aim)
    {
        Player.Ammo--;
        nextShot = frame + ReloadFrames;
        Bullet bullet = spentBullets.Count > 0 ? spentBullets.Pop() : new Bullet();
        bullet.Position = Player.Position;
        bullet.Velocity = aim * BulletSpeed;

        // It moves farther in a frame than a wall is thick, so it is swept.
        Place(bullet, Shape.Circle(2), Layer.Bullet, Layer.Wall | Layer.Zombie, BodyFlags.Fast);
        Bullets.Add(bullet);
    }

    private Vector2 FireLaser(Vector2 beam)
    {
        if (!World.TryCastRay(Player.Position, beam, out XnaHit hit, QueryFilter.Only(Layer.Wall | Layer.Zombie)))
        {
            return Player.Position + beam;
        }

        if (World.TryGetOwner(hit.Body, out Zombie zombie))
        {
            Hurt(zombie, 1);
        }

        return hit.Point;
    }

    private void HandleEvents()
    {
        Results<BodyEvent> events = World.TakeEvents();
        foreach (BodyEvent change in events)
        {
            if (World.TryGetOwners(change.A, change.B, out Player _, out Zombie zombie))
            {
                zombie.Biting = change.Began;
            }
            else if (change.Began && World.TryGetOwners(change.A, change.B, out Player player, out Pickup pickup))
            {
                player.Ammo += Pickup.Ammo;
                World.Remove(pickup.Body);
                Pickups.Remove(pickup);
            }
        }

        for (int i = Bullets.Count - 1; i >= 0; i--)
        {
            BodyId struck = FirstStruck(Bullets[i].Body, events);
            if (!struck.IsNone)
            {
                if (World.TryGetOwner(struck, out Zombie zombie))
                {
                    Hurt(zombie, BulletDamage);
                }

                World.Remove(Bullets[i].Body);
                spentBullets.Push(Bullets[i]);
                Bullets.RemoveAt(i);
            }
        }
    }

    // One sweep may pass through a wall and the zombie behind it.
    private static BodyId FirstStruck(BodyId bullet, Results<BodyEvent> events)
    {
        BodyId first = default;
        float earliest = float.MaxValue;
        foreach (BodyEvent change in events)
        {
            if (change.Began && change.Involves(bullet, out BodyId other) && change.Fraction < earliest)
            {
                earliest = change.Fraction;
                first = other;
            }
        }

        return first;
    }

    private void Hurt(Zombie zombie, int damage)
    {
        zombie.Health -= damage;
        if (zombie.Health <= 0 && World.TryRemove(zombie.Body))
        {
            Zombies.Remove(zombie);
            AddPickup(zombie.Position);
        }
    }
}
