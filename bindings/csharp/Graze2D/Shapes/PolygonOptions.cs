namespace Graze2D;

/// <summary>How a polygon is prepared. It changes the speed of queries, never a result.</summary>
public struct PolygonOptions
{
    /// <summary>How the edges that another shape may meet are found.</summary>
    public PolygonMethod Method { get; set; }

    /// <summary>
    /// The volume of <see cref="PolygonMethod.OneVolume"/> and <see cref="PolygonMethod.Hierarchy"/>.
    /// </summary>
    public Volume Volume { get; set; }

    internal readonly unsafe graze_polygon_options ToRaw() =>
        new() { size = (uint)sizeof(graze_polygon_options), method = (uint)Method, volume = (uint)Volume };
}
