namespace Graze2D;

/// <summary>How pairs of boxes are found.</summary>
public enum PairMethod
{
    /// <summary>The tuned default: a tree that is kept from call to call.</summary>
    Automatic = (int)GRAZE_PAIRS_AUTOMATIC,

    /// <summary>Every box against every other.</summary>
    BruteForce = (int)GRAZE_PAIRS_BRUTE_FORCE,

    /// <summary>A line that sweeps along x.</summary>
    Sweep = (int)GRAZE_PAIRS_SWEEP,

    /// <summary>An interval tree over x, with interval trees over y.</summary>
    IntervalTree = (int)GRAZE_PAIRS_INTERVAL_TREE,
}
