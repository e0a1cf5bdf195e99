using System;
using Graze2D;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>Particles that bounce. They are only rays, so they need no bodies.</summary>
internal sealed class Sparks
{
    private const float Gravity = 0.12f, Bounce = 0.5f, Lift = 0.05f;

    private static readonly QueryFilter Obstacles = new QueryFilter().On(Layer.Opaque);

    private readonly Random random = new(1);
    private int next;

    public Spark[] All { get; } = new Spark[256];

    public void Burst(Vector2 point, Vector2 normal, Color color)
    {
        for (int i = 0; i < 12; i++)
        {
            var scatter = new Vector2(random.NextSingle() - 0.5f, random.NextSingle() - 0.7f);
            All[next] = new() { Position = point + (normal * Lift), Velocity = (normal * 1.5f) + (scatter * 3), Color = color, Life = random.Next(15, 45) };
            next = (next + 1) % All.Length;
        }
    }

    public void Update(World world)
    {
        foreach (ref Spark spark in All.AsSpan())
        {
            if (spark.Life == 0)
            {
                continue;
            }

            spark.Life--;
            spark.Velocity.Y += Gravity;
            if (world.TryCastRay(spark.Position, spark.Velocity, out Hit hit, Obstacles))
            {
                spark.Position = hit.Point + (hit.Normal * Lift);
                spark.Velocity = Vector2.Reflect(spark.Velocity, hit.Normal) * Bounce;
            }
            else
            {
                spark.Position += spark.Velocity;
            }
        }
    }
}
