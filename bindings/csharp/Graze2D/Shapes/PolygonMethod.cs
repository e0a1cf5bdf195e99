namespace Graze2D;

/// <summary>How a polygon finds the edges that another shape may meet.</summary>
public enum PolygonMethod
{
    /// <summary>The tuned default.</summary>
    Automatic = (int)GRAZE_POLYGON_AUTOMATIC,

    /// <summary>Every edge against every other.</summary>
    BruteForce = (int)GRAZE_POLYGON_BRUTE_FORCE,

    /// <summary>One volume round the whole polygon, and then brute force.</summary>
    OneVolume = (int)GRAZE_POLYGON_ONE_VOLUME,

    /// <summary>A binary tree of volumes.</summary>
    Hierarchy = (int)GRAZE_POLYGON_HIERARCHY,
}
