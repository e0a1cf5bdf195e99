using System.Diagnostics;

namespace Graze2D.Bench;

internal static class Program
{
    private const int Rounds = 7, WarmUpFrames = 10, NestedFrames = 3;

    private static void Main()
    {
        Console.WriteLine("| Sprites | Poses | C# (µs) | C (µs) | C# / C | Nested loop (µs) | Loop / C# |");
        Console.WriteLine("|--:|---|--:|--:|--:|--:|--:|");
        foreach (int count in new[] { 100, 1000, 10_000 })
        {
            var scene = new Scene(count);
            var answers = new ulong?[Scene.Frames];
            var loop = new Timing(answers, 0, NestedFrames);
            for (int round = 0; round < Rounds; round++)
            {
                loop.Play(Contenders.NestedLoop(scene));
            }

            foreach (bool inBulk in new[] { true, false })
            {
                Timing csharp = new(answers, WarmUpFrames, Scene.Frames), c = new(answers, WarmUpFrames, Scene.Frames);
                for (int round = 0; round < Rounds; round++)
                {
                    using var world = new World(new() { SkipTouching = true });
                    csharp.Play(Contenders.FromCSharp(world, scene, inBulk));
                    c.Play(Contenders.FromC(scene, inBulk));
                }

                Console.WriteLine(
                    $"| {count:N0} | `{(inBulk ? "SetPoses" : "SetPose")}` | {csharp.Mean:N1} | {c.Mean:N1} " +
                    $"| {csharp.Mean / c.Mean:F2} | {loop.Mean:N1} | {loop.Mean / csharp.Mean:F1} |");
            }
        }
    }

    /// <summary>Keeps each frame's best time, and checks each frame's answer against the other contenders'.</summary>
    private sealed class Timing(ulong?[] answers, int firstTimed, int frames)
    {
        private readonly double[] best = Enumerable.Repeat(double.MaxValue, frames).ToArray();

        public double Mean => best.Skip(firstTimed).Average();

        public void Play(Frame frame)
        {
            for (int i = 0; i < frames; i++)
            {
                long start = Stopwatch.GetTimestamp();
                ulong answer = frame(i);
                best[i] = Math.Min(best[i], (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency);
                if ((answers[i] ??= answer) != answer)
                {
                    throw new InvalidOperationException($"The contenders find different pairs in frame {i}.");
                }
            }
        }
    }
}
