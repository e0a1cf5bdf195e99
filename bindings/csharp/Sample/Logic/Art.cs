using System;
using System.Linq;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>The sprite sheet, drawn here so that the rules can have its pixels without a graphics device.</summary>
internal static class Art
{
    public const int FrameSize = 16, Width = 4 * FrameSize, Height = FrameSize;

    // Two frames of the miner and two of a zombie, all facing right.
    private static readonly string[] Rows =
    [
        "                " + "                " + "                " + "                ",
        "      yyyy      " + "      yyyy      " + "      hhh       " + "                ",
        "     yyyyyyw    " + "     yyyyyyw    " + "     hgggg      " + "      hhh       ",
        "     yyyyyyww   " + "     yyyyyyww   " + "     gggeg      " + "     hgggg      ",
        "    yyyyyyyy    " + "    yyyyyyyy    " + "     ggggg      " + "     gggeg      ",
        "      ffkf      " + "      ffkf      " + "      gkkk      " + "     ggggg      ",
        "      fffff     " + "      fffff     " + "     ssgg       " + "     ssgkk  g   ",
        "      ffff      " + "      ffff      " + "    sssssggggg  " + "    sssssgggg   ",
        "     rrbbrr     " + "     rrbbrr     " + "    ssssss   g  " + "    ssssss      ",
        "     rrbbbrf    " + "    rrbbbbrf    " + "    sssssgggg   " + "    sssssggggg  ",
        "     fbbbbb     " + "    f bbbbb     " + "    s sss       " + "    s sss    g  ",
        "      bbbbb     " + "      bbbbb     " + "     ppppp      " + "     ppppp      ",
        "      bbbbb     " + "     bbbbbbb    " + "     pp pp      " + "    ppp pp      ",
        "      bb bb     " + "     bb   bb    " + "     pp pp      " + "    pp   pp     ",
        "      bb bb     " + "    kbb   bbk   " + "     gp gp      " + "    gp   gp     ",
        "      kkkkkk    " + "    kk    kkk   " + "     ggg gg     " + "    ggg  ggg    ",
    ];

    public static Vector2 Feet => new(FrameSize / 2, FrameSize);

    public static Rectangle Miner(int step) => new(step % 2 * FrameSize, 0, FrameSize, FrameSize);

    public static Rectangle Zombie(int step) => new((2 + (step % 2)) * FrameSize, 0, FrameSize, FrameSize);

    public static Color[] Pixels() => Array.ConvertAll(Rows.SelectMany(row => row).ToArray(), letter => letter switch
    {
        'y' => new Color(245, 190, 50),
        'w' => new Color(255, 255, 220),
        'f' => new Color(240, 185, 150),
        'r' => new Color(200, 65, 55),
        'b' => new Color(65, 105, 190),
        'k' => new Color(45, 32, 36),
        'h' => new Color(70, 55, 50),
        'g' => new Color(125, 180, 90),
        'e' => new Color(255, 70, 50),
        's' => new Color(125, 85, 150),
        'p' => new Color(85, 80, 105),
        _ => new Color(0, 0, 0, 0),
    });
}
