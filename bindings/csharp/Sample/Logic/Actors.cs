using System;
using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

[Flags]
internal enum Layer
{
    Rock = 1,
    Dirt = 2,
    Plank = 4,
    Player = 8,
    Zombie = 16,
    Bullet = 32,
    Gem = 64,
    Opaque = Rock | Dirt,
    Ground = Rock | Dirt | Plank,
}

/// <summary>What the player asks for in one frame.</summary>
internal struct Controls
{
    public float Run;
    public bool Jump, Drop, Fire;
    public Vector2 Target;
}

/// <summary>Something that is drawn as a sprite, with the arguments of SpriteBatch.Draw.</summary>
internal class Actor
{
    public BodyId Body;
    public Vector2 Position, Velocity, Scale = Vector2.One;
    public Rectangle Frame;
    public SpriteEffects Effects;
    public int Health, HurtUntil;
}

internal sealed class Zombie : Actor
{
    public Vector2 Home;
    public MoverState State;
    public bool Biting;
    public int RisesAt;
}

internal sealed class Bullet : Actor;

internal struct Spark
{
    public Vector2 Position, Velocity;
    public Color Color;
    public int Life;
}
