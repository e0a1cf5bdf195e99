using System;
using System.Linq;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>The zombie's sprite sheet, drawn here so that the sample needs no content pipeline.</summary>
internal static class Art
{
    public const int FrameSize = 12, Width = 2 * FrameSize, Height = FrameSize;

    // Two frames, facing right. One arm is longer, so a flip shows.
    private static readonly string[] Rows =
    [
        "            " + "            ",
        "  ss        " + "  ss        ",
        " ssssgggggg " + " ssssgggg   ",
        " ssss       " + " ssss       ",
        " sshhh      " + " sshhh      ",
        "sshhhhg     " + "sshhhhg     ",
        "sshhhhg     " + "sshhhhg     ",
        " sshhh      " + " sshhh      ",
        " ssss       " + " ssss       ",
        " ssssgg     " + " ssssggg    ",
        "  ss        " + "  ss        ",
        "            " + "            ",
    ];

    public static Vector2 Origin => new(4, 6);

    public static Rectangle Frame(int index) => new(index % 2 * FrameSize, 0, FrameSize, FrameSize);

    public static Color[] Pixels() => Array.ConvertAll(Rows.SelectMany(row => row).ToArray(), letter => letter switch
    {
        's' => new Color(70, 90, 160),
        'h' => new Color(90, 60, 40),
        'g' => new Color(110, 170, 80),
        _ => new Color(0, 0, 0, 0),
    });
}
