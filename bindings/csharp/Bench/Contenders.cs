using System.Runtime.InteropServices;
using Microsoft.Xna.Framework;

namespace Graze2D.Bench;

/// <summary>Plays one frame, and gives the sum of the indices in its pairs.</summary>
internal delegate ulong Frame(int index);

internal static unsafe class Contenders
{
    public static Frame FromCSharp(World world, Scene scene, bool inBulk)
    {
        BodyId[] bodies = scene.Sizes
            .Select((size, i) => world.Add(Shape.Box(default, size), null, new() { User = (ulong)i }))
            .ToArray();
        return index =>
        {
            Pose[] poses = scene.Poses[index];
            if (inBulk)
            {
                world.SetPoses(bodies, poses);
            }
            else
            {
                for (int i = 0; i < bodies.Length; i++)
                {
                    world.SetPose(bodies[i], poses[i]);
                }
            }

            ulong sum = 0;
            foreach (BodyPair pair in world.FindPairs())
            {
                sum += pair.UserA + pair.UserB;
            }

            return sum;
        };
    }

    public static Frame FromC(Scene scene, bool inBulk)
    {
        frame_start(scene.Sizes, (uint)scene.Sizes.Length);
        return index =>
        {
            fixed (Pose* poses = scene.Poses[index])
            {
                return frame_run(poses, (uint)scene.Sizes.Length, inBulk ? 1u : 0u);
            }
        };
    }

    public static Frame NestedLoop(Scene scene) => index =>
    {
        Rectangle[] sprites = scene.Rectangles[index];
        ulong sum = 0;
        for (int i = 0; i < sprites.Length; i++)
        {
            Rectangle sprite = sprites[i];
            for (int j = i + 1; j < sprites.Length; j++)
            {
                if (sprite.Intersects(sprites[j]))
                {
                    sum += (ulong)(i + j);
                }
            }
        }

        return sum;
    };

    [DllImport("frame")]
    private static extern void frame_start(Vec2[] sizes, uint count);

    [DllImport("frame")]
    private static extern ulong frame_run(Pose* poses, uint count, uint inBulk);
}
