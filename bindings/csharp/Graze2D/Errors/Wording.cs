using System.Globalization;
using System.Text;

namespace Graze2D;

/// <summary>Writes text for people: results, and the library's messages with C#'s names in place of C's.</summary>
internal static class Wording
{
    /// <summary>What a debugger shows of a result.</summary>
    public const string Display = "{ToString(),nq}";

    public static string Format(string format, params object?[] values) =>
        string.Format(CultureInfo.InvariantCulture, format, values);

    /// <summary>How a result names the place that it is about. Outside a world it has no body.</summary>
    public static string Place(int part, BodyId body) =>
        body.IsNone ? Format("part {0}", part) : Format("part {0} of {1}", part, body);

    /// <summary>
    /// A message starts with the argument that it blames. In a query of two shapes, one of them is the receiver, and
    /// <paramref name="second"/> is the name of the other.
    /// </summary>
    public static string Translate(string message, string? second)
    {
        var text = new StringBuilder();
        for (int start = 0, end; start < message.Length; start = end)
        {
            end = start + 1;
            while (end < message.Length && IsOfName(message[start]) && IsOfName(message[end]))
            {
                end++;
            }

            string word = message.Substring(start, end - start);
            text.Append(start == 0 ? Argument(word, second) : message[start - 1] == '.' ? Join(word, true) : Name(word));
        }

        return text.Replace(" constant", "").Replace("destroyed or never created", "disposed")
            .Replace("been destroyed", "been removed").ToString();
    }

    private static bool IsOfName(char letter) => char.IsLetterOrDigit(letter) || letter == '_';

    private static string Argument(string word, string? second) => word switch
    {
        "a" or "outer" or "mover" when second is not null => "this",
        "b" when second is not null => second,
        "first" => "this",
        "second" => "other",
        "motion_a" => "motion",
        "motion_b" => "targetMotion",
        "sprite" => "layout",
        "event" => "begin",
        "tile_size" => "(tileWidth, tileHeight)",
        _ => Name(word),
    };

    private static string Name(string word) => word switch
    {
        "GRAZE_SHAPE_" => nameof(ShapeKind),
        "GRAZE_PAIRS_" => nameof(PairMethod),
        "GRAZE_POLYGON_" => nameof(PolygonMethod),
        "GRAZE_VOLUME_" => nameof(Volume),
        "GRAZE_LINE_" => nameof(LineExtent),
        "GRAZE_EVENT_" => nameof(BodyEvent),
        "GRAZE_TILE_CLIP" => "Tile.Clipped()",
        _ => Join(word, false),
    };

    private static string Join(string snakeCase, bool capital)
    {
        var text = new StringBuilder();
        foreach (char letter in snakeCase)
        {
            if (letter != '_')
            {
                text.Append(capital ? char.ToUpperInvariant(letter) : letter);
            }

            capital = letter == '_';
        }

        return text.ToString();
    }
}
