#if NET
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Text;
using Microsoft.Xna.Framework;
using Zombies;

namespace Graze2D.Tests;

internal static class TmxTests
{
    private const string Csv = "<data encoding='csv'>\n0,2147483649,\n1,2\n</data>";

    private const string Map = $"""
        <map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='0'>
         <tileset firstgid='1' source='sets/tiles.tsx'/>
         <group offsetx='0.5'>
          <layer name='walls' offsety='100'>{Csv}</layer>
          <objectgroup offsetx='1'><object gid='1' x='1.25' y='-2e1' width='16' height='8' rotation='90'/></objectgroup>
         </group>
        </map>
        """;

    private const string Tiles = """
        <tileset tilewidth='8' tileheight='8' tilecount='2' objectalignment='topleft'><image source='t.png'/>
         <tile id='0'><objectgroup><object x='0' y='0'><polygon points='0,0 2.5,0 0,8'/></object></objectgroup></tile>
        </tileset>
        """;

    private const string Template =
        "<template><tileset firstgid='5' source='tiles.tsx'/><object gid='5' width='16' height='99'/></template>";

    private static readonly uint[] Gids = [0, 0x8000_0001, 1, 2];

    public static void EveryEncodingGivesTheSameLevel()
    {
        Check(Read(Map));
        Check(Read(Map.Replace(Csv, "<data><tile/><tile gid='-2147483647'/><tile gid='1'/><tile gid='2'/></data>")));
        Check(Read(Map.Replace(Csv, Base64("", stream => stream))));
        Check(Read(Map.Replace(Csv, Base64("zlib", stream => new ZLibStream(stream, CompressionMode.Compress)))));
        Check(Read(Map.Replace(Csv, Base64("gzip", stream => new GZipStream(stream, CompressionMode.Compress)))));
    }

    public static void ATemplateFillsInItsObject() =>
        Check(Read(Map.Replace(" gid='1'", " template='sets/ramp.tx'").Replace(" width='16'", "")));

    public static void OtherSystemsSaveTheSameLevel()
    {
        string windows = Map.Replace("\n", "\r\n").Replace("sets/tiles.tsx", @"..\MAPS\Sets\Tiles.TSX");
        Check(Read(windows, Encoding.UTF8));
        Check(Read(windows, Encoding.Unicode));
        CultureInfo usual = CultureInfo.CurrentCulture, commas = (CultureInfo)usual.Clone();
        (commas.NumberFormat.NumberDecimalSeparator, commas.NumberFormat.NumberGroupSeparator) = (",", ".");
        CultureInfo.CurrentCulture = commas;
        TmxMap map = Read(Map);
        CultureInfo.CurrentCulture = usual;
        Check(map);
    }

    public static void WhatCannotBeReadIsNamed()
    {
        static void Refused(string from, string to, string saying) => Throws<InvalidDataException>(() => Read(Map.Replace(from, to)), saying);
        Refused("orthogonal", "isometric", "level.tmx, line 1: the map is isometric");
        Refused("infinite='0'", "infinite='1'", "infinite");
        Refused(" width='2'", "", "width is missing");
        Refused("1.25", "1,25", "\"1,25\" is not a number");
        Refused("1,2\n", "1", "has 3 tiles, not 2 x 2");
        Refused("1,2\n", "1,x", "\"x\" is not a tile id");
        Refused(Csv, Base64("zstd", stream => stream), "zstd");
        Refused(Csv, Base64("zlib", stream => stream), "damaged");
        Refused(Map, "{ \"type\": \"map\" }", "not XML");
        Refused("sets/tiles.tsx", "level.tmx", "not a <tileset>");
        True(Read(Map.Replace("tiles.tsx", "lost.tsx")).Warnings.Single().Contains("lost.tsx is missing"));
        True(Read(Map.Replace(" gid='1'", " template='lost.tx'")).Warnings.Single().Contains("template lost.tx is missing"));
    }

    private static string Base64(string compression, Func<Stream, Stream> packer)
    {
        var packed = new MemoryStream();
        using (var writer = new BinaryWriter(packer(packed)))
        {
            Array.ForEach(Gids, writer.Write);
        }

        return $"<data encoding='base64' compression='{compression}'>\n   {Convert.ToBase64String(packed.ToArray())}\n  </data>";
    }

    private static TmxMap Read(string text, Encoding encoding = null)
    {
        string top = Directory.CreateTempSubdirectory().FullName;
        try
        {
            Directory.CreateDirectory($"{top}/maps/sets");
            File.WriteAllText($"{top}/maps/sets/tiles.tsx", Tiles, encoding ?? Encoding.ASCII);
            File.WriteAllText($"{top}/maps/sets/ramp.tx", Template, encoding ?? Encoding.ASCII);
            File.WriteAllText($"{top}/maps/level.tmx", text, encoding ?? Encoding.ASCII);
            return TmxReader.Read($"{top}/maps/level.tmx");
        }
        finally
        {
            Directory.Delete(top, true);
        }
    }

    private static void Check(TmxMap map)
    {
        Sequence(map.Layers.Single().Gids, Gids);
        using var world = new World();
        Level.AddTo(world, map);
        Shape[] shapes = world.Select(world.GetShape).ToArray();
        Near(10 + 10 + 64, shapes[0].GetArea());
        True(shapes[0].Contains(new Vector2(16.25f, 101)) && !shapes[0].Contains(new Vector2(9, 101)));
        Near(2.75f - 8, -20, shapes[1].Enclose().A);
        Near(2.75f, -15, shapes[1].Enclose().B);
    }
}
#endif
