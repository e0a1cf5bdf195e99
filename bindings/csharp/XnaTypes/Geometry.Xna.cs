using System.Collections.Generic;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Graze2D;

public partial class Geometry
{
    /// <inheritdoc cref="Polygon(Vector2[], int[], PolygonOptions)"/>
    public static Geometry Polygon(IEnumerable<Vector2> points, int[]? ringSizes = null, PolygonOptions options = default) =>
        Polygon(ToArray(points), ringSizes, options);

    /// <inheritdoc cref="Polyline(Vector2[])"/>
    public static Geometry Polyline(IEnumerable<Vector2> points) => Polyline(ToArray(points));

    /// <inheritdoc cref="XnaShape.Ellipse"/>
    public static Geometry Ellipse(Rectangle bounds, float tolerance = 0) => XnaShape.Ellipse(bounds, tolerance);

    /// <inheritdoc cref="XnaShape.Mask"/>
    public static Geometry Mask(Texture2D texture, Rectangle? sourceRectangle = null, Vector2 origin = default, byte threshold = 0) =>
        XnaShape.Mask(texture, sourceRectangle, origin, threshold);

    /// <inheritdoc cref="XnaShape.Silhouette"/>
    public static Geometry Silhouette(
        Texture2D texture, float tolerance, Rectangle? sourceRectangle = null, Vector2 origin = default, byte threshold = 0) =>
        XnaShape.Silhouette(texture, tolerance, sourceRectangle, origin, threshold);

    private static Vector2[] ToArray(IEnumerable<Vector2> points) => new List<Vector2>(Guard.NotNull(points, nameof(points))).ToArray();
}
