namespace Graze2D;

/// <summary>What a line does where it meets an outline.</summary>
public enum PassageKind
{
    /// <summary>The default value, which no query gives.</summary>
    None = 0,

    /// <summary>It goes into the interior.</summary>
    Enter = (int)GRAZE_PASSAGE_ENTER,

    /// <summary>It comes out of the interior.</summary>
    Leave = (int)GRAZE_PASSAGE_LEAVE,

    /// <summary>Neither: a tangent, a corner, a zero-width edge, or an end of a stretch along the outline.</summary>
    Touch = (int)GRAZE_PASSAGE_TOUCH,
}
