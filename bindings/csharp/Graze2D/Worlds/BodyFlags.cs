namespace Graze2D;

/// <summary>How a body behaves.</summary>
[Flags]
public enum BodyFlags
{
    /// <summary>An ordinary body.</summary>
    None = 0,

    /// <summary>Pairs and queries do not see it.</summary>
    Disabled = (int)GRAZE_BODY_DISABLED,

    /// <summary>A mover passes it from below. Every other query treats it as solid.</summary>
    OneWay = (int)GRAZE_BODY_ONE_WAY,

    /// <summary>Events sweep it between its poses, so that a bullet cannot skip a thin body.</summary>
    Fast = (int)GRAZE_BODY_FAST,

    /// <summary>For contacts, all such bodies act as their union, so that nothing snags between two of them.</summary>
    Ground = (int)GRAZE_BODY_GROUND,
}
