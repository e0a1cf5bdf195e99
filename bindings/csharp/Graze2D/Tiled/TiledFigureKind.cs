namespace Graze2D;

/// <summary>What a <see cref="TiledFigure"/> is.</summary>
public enum TiledFigureKind
{
    /// <summary>A box, or a point if it has no size.</summary>
    Rectangle,

    /// <summary>The ellipse within the box.</summary>
    Ellipse,

    /// <summary>The box with its shorter sides rounded off.</summary>
    Capsule,

    /// <summary>A filled polygon.</summary>
    Polygon,

    /// <summary>An open chain of edges.</summary>
    Polyline,
}
