using Graze2D;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Zombies;

internal static class Layer
{
    public const ulong Wall = 1, Player = 2, Zombie = 4, Bullet = 8, Pickup = 16;
}

/// <summary>What the player asks for in one frame.</summary>
internal struct Controls
{
    public Vector2 Walk, Target;
    public bool Fire, Laser;
}

internal abstract class Actor
{
    public BodyId Body;
    public Vector2 Position;
    public float Rotation;
}

internal sealed class Player : Actor
{
    public const float Radius = 12;

    public int Health = 100, Ammo = 30;
}

internal sealed class Zombie : Actor
{
    public Vector2 Scale;
    public SpriteEffects Effects;
    public Rectangle Source;
    public int Health = 30;
    public bool Biting;
}

internal sealed class Bullet : Actor
{
    public Vector2 Velocity;
}

internal sealed class Pickup : Actor
{
    public const int Ammo = 10;
}
