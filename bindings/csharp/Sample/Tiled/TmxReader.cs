using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Xml;
using System.Xml.Linq;
using Graze2D;
using Microsoft.Xna.Framework;

namespace Zombies;

/// <summary>
/// Reads the finite, orthogonal maps of Tiled. What it cannot read is an InvalidDataException that names the file, the
/// line and the cause.
/// </summary>
internal sealed class TmxReader
{
    private const int MostCells = 1 << 26;

    // No tile set reaches it, so its tiles are plain boxes.
    private const uint UnknownGid = 1 << 27;

    private readonly Dictionary<string, uint> firstGids = [];
    private readonly string path;
    private readonly XElement root;

    private TmxReader(string path, string kind)
    {
        this.path = path;
        try
        {
            using FileStream file = File.OpenRead(path);
            root = XDocument.Load(file, LoadOptions.SetLineInfo).Root;
        }
        catch (XmlException cause)
        {
            throw new InvalidDataException($"{path} is not XML, so save it as .tmx or .tsx. {cause.Message}", cause);
        }

        Require(root.Name == kind, root, $"it holds a <{root.Name}>, not a <{kind}>");
    }

    public static TmxMap Read(string path) => new TmxReader(path, "map").ReadMap();

    private static string Text(XElement element, string name) => (string)element?.Attribute(name);

    // Tiled 1.9 alone calls it class.
    private static string ClassOf(XElement element) => Text(element, "type") ?? Text(element, "class") ?? "";

    private TmxMap ReadMap()
    {
        Require(Text(root, "orientation") is null or "orthogonal", root, $"the map is {Text(root, "orientation")}, not orthogonal");
        Require(Text(root, "infinite") != "1", root, "the map is infinite, so turn that off in its properties");
        var map = new TmxMap(Count(root, "width"), Count(root, "height"), new Vector2(Count(root, "tilewidth"), Count(root, "tileheight")));
        Require((long)map.Columns * map.Rows <= MostCells, root, $"the map has more than {MostCells} cells");
        foreach (XElement set in root.Elements("tileset"))
        {
            uint first = (uint)Count(set, "firstgid");
            if (Text(set, "source") is not string source)
            {
                ReadTiles(set, first, map);
            }
            else if (Find(source) is string file)
            {
                firstGids[Path.GetFullPath(file)] = first;
                var reader = new TmxReader(file, "tileset");
                reader.ReadTiles(reader.root, first, map);
            }
            else
            {
                map.Warnings.Add($"{Place(set)}: the tile set {source} is missing, so its tiles are plain boxes.");
            }
        }

        ReadGroup(root, Vector2.Zero, map);
        return map;
    }

    // A map from Windows may have backslashes, and letters of the wrong case.
    private string Find(string source)
    {
        string found = Path.GetDirectoryName(Path.GetFullPath(path));
        foreach (string name in source.Split('/', '\\'))
        {
            string exact = name == "" ? "/" : Path.Combine(found, name);
            found = Path.Exists(exact) || !Directory.Exists(found)
                ? exact
                : Directory.EnumerateFileSystemEntries(found).FirstOrDefault(it => it.Equals(exact, StringComparison.OrdinalIgnoreCase), exact);
        }

        return File.Exists(found) ? found : null;
    }

    private void ReadTiles(XElement set, uint first, TmxMap map)
    {
        string align = Text(set, "objectalignment") is null or "unspecified" ? "bottomleft" : Text(set, "objectalignment");
        float Side(string least, string most) => align.Contains(least) ? 0 : align.Contains(most) ? 1 : 0.5f;
        Require(Text(set, "tilerendersize") != "grid", set, "the tile set is stretched to the grid, so set its render size to the tile's");

        // A sheet lists only the tiles that have something of their own.
        Dictionary<uint, XElement> tiles = [];
        int count = set.Element("image") is null || Text(set, "tilecount") is null ? 0 : Count(set, "tilecount");
        for (uint id = 0; id < count; id++)
        {
            tiles[id] = null;
        }

        foreach (XElement tile in set.Elements("tile"))
        {
            tiles[Whole(tile, Text(tile, "id"))] = tile;
        }

        foreach ((uint id, XElement tile) in tiles)
        {
            XElement image = Text(tile, "width") is null ? tile?.Element("image") : tile;
            Vector2 size = Text(image, "width") is null
                ? new(Count(set, "tilewidth"), Count(set, "tileheight"))
                : new(Count(image, "width"), Count(image, "height"));
            List<TiledFigure> figures = tile?.Element("objectgroup")?.Elements("object").Select(it => Figure(it, Vector2.Zero)).ToList();
            map.Tiles.Add(new(
                first + id, ClassOf(tile), size, figures is [] ? null : figures, Pair(set.Element("tileoffset"), "x", "y"),
                new Vector2(Side("left", "right"), Side("top", "bottom"))));
        }
    }

    private void ReadGroup(XElement group, Vector2 groupOffset, TmxMap map)
    {
        foreach (XElement layer in group.Elements())
        {
            Vector2 offset = groupOffset + Pair(layer, "offsetx", "offsety");
            if (layer.Name == "group")
            {
                ReadGroup(layer, offset, map);
            }
            else if (layer.Name == "objectgroup")
            {
                IEnumerable<XElement> objects = layer.Elements("object").Where(it => ApplyTemplate(it, map));
                map.Objects.AddRange(objects.Select(it => new TmxObject(ClassOf(it), Figure(it, offset))));
            }
            else if (layer.Name == "layer")
            {
                Require(layer.Element("data") is not null, layer, "the layer has no <data>");
                uint[] gids = Gids(layer.Element("data"), map.Columns * map.Rows);
                Require(gids.Length == map.Columns * map.Rows, layer, $"the layer has {gids.Length} tiles, not {map.Columns} x {map.Rows}");
                map.Layers.Add(new(Text(layer, "name") ?? "", gids, offset));
            }
        }
    }

    /// <summary>Gives an object what it leaves to its template, and returns false if that is missing.</summary>
    private bool ApplyTemplate(XElement element, TmxMap map)
    {
        if (Text(element, "template") is not string source)
        {
            return true;
        }

        if (Find(source) is not string file)
        {
            map.Warnings.Add($"{Place(element)}: the template {source} is missing, so its object is left out.");
            return false;
        }

        var reader = new TmxReader(file, "template");
        XElement model = reader.root.Element("object"), set = reader.root.Element("tileset");
        reader.Require(model is not null, reader.root, "the template has no <object>");

        // A template numbers the tiles of its set for itself.
        if (Text(model, "gid") is string gid && Text(set, "source") is string setSource)
        {
            string setFile = reader.Find(setSource);
            uint first = setFile is null ? UnknownGid : firstGids.GetValueOrDefault(Path.GetFullPath(setFile), UnknownGid);
            model.SetAttributeValue("gid", reader.Whole(model, gid) - (uint)reader.Count(set, "firstgid") + first);
        }

        element.Add(model.Attributes().Where(it => element.Attribute(it.Name) is null), model.Elements());
        return true;
    }

    private uint[] Gids(XElement data, int count)
    {
        string encoding = Text(data, "encoding"), compression = Text(data, "compression") ?? "";
        if (encoding is null or "csv")
        {
            IEnumerable<string> ids = encoding is null
                ? data.Elements("tile").Select(tile => Text(tile, "gid") ?? "0")
                : data.Value.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
            return ids.Select(id => Whole(data, id)).ToArray();
        }

        Require(encoding == "base64", data, $"the encoding is {encoding}, not csv or base64");
        Require(compression is "" or "zlib" or "gzip", data, $"the compression is {compression}, so choose zlib, gzip or none");
        try
        {
            var packed = new MemoryStream(Convert.FromBase64String(data.Value));
            using Stream stream = compression switch
            {
                "zlib" => new ZLibStream(packed, CompressionMode.Decompress),
                "gzip" => new GZipStream(packed, CompressionMode.Decompress),
                _ => packed,
            };

            // One more than is wanted, to notice data that is too long.
            var bytes = new byte[(count + 1) * sizeof(uint)];
            int found = stream.ReadAtLeast(bytes, bytes.Length, throwOnEndOfStream: false) / sizeof(uint);
            return Enumerable.Range(0, found).Select(i => BinaryPrimitives.ReadUInt32LittleEndian(bytes.AsSpan(i * sizeof(uint)))).ToArray();
        }
        catch (Exception cause) when (cause is FormatException or InvalidDataException)
        {
            throw new InvalidDataException($"{Place(data)}: the layer's data is damaged. {cause.Message}", cause);
        }
    }

    private TiledFigure Figure(XElement element, Vector2 offset)
    {
        XElement chain = element.Element("polygon") ?? element.Element("polyline");
        return new()
        {
            Kind = chain is not null ? (chain.Name == "polygon" ? TiledFigureKind.Polygon : TiledFigureKind.Polyline)
                : element.Element("ellipse") is not null ? TiledFigureKind.Ellipse
                : element.Element("capsule") is not null ? TiledFigureKind.Capsule
                : TiledFigureKind.Rectangle,
            Gid = Whole(element, Text(element, "gid") ?? "0"),
            Position = offset + Pair(element, "x", "y"),
            Size = Pair(element, "width", "height"),
            Rotation = Number(element, Text(element, "rotation")),
            Points = chain is null ? null : Points(chain),
        };
    }

    private Vector2[] Points(XElement chain)
    {
        string[][] pairs = Array.ConvertAll((Text(chain, "points") ?? "").Split(' ', StringSplitOptions.RemoveEmptyEntries), it => it.Split(','));
        Require(pairs.Length > 0 && pairs.All(pair => pair.Length == 2), chain, "its points are not of the form \"x,y x,y\"");
        return Array.ConvertAll(pairs, pair => new Vector2(Number(chain, pair[0]), Number(chain, pair[1])));
    }

    private Vector2 Pair(XElement element, string x, string y) => new(Number(element, Text(element, x)), Number(element, Text(element, y)));

    // The player's language must not decide what a decimal point is.
    private float Number(XElement element, string text) =>
        float.TryParse(text ?? "0", NumberStyles.Float, CultureInfo.InvariantCulture, out float value) && float.IsFinite(value)
            ? value
            : throw Refusal(element, $"\"{text}\" is not a number");

    // Some tools write an id with flip bits as a negative number.
    private uint Whole(XElement element, string text) =>
        long.TryParse(text, CultureInfo.InvariantCulture, out long value) && value is >= int.MinValue and <= uint.MaxValue
            ? unchecked((uint)value)
            : throw Refusal(element, $"\"{text}\" is not a tile id");

    private int Count(XElement element, string name) =>
        int.TryParse(Text(element, name), CultureInfo.InvariantCulture, out int value) && value is > 0 and <= MostCells
            ? value
            : throw Refusal(element, $"{name} is {Text(element, name) ?? "missing"}, but must be from 1 to {MostCells}");

    private void Require(bool condition, XElement element, string cause)
    {
        if (!condition)
        {
            throw Refusal(element, cause);
        }
    }

    private InvalidDataException Refusal(XElement element, string cause) => new($"{Place(element)}: {cause}.");

    private string Place(XElement element) => $"{path}, line {((IXmlLineInfo)element).LineNumber}";
}
