namespace Graze2D;

/// <summary>Why the native library refused a call.</summary>
public enum GrazeError
{
    /// <summary>No error.</summary>
    None = GRAZE_OK,

    /// <summary>An argument is malformed or out of range.</summary>
    Argument = GRAZE_ERROR_ARGUMENT,

    /// <summary>A body was removed or is of another world, or a shape's geometry was disposed.</summary>
    Handle = GRAZE_ERROR_HANDLE,

    /// <summary>Another thread is using the world in a way that clashes with this call.</summary>
    Busy = GRAZE_ERROR_BUSY,

    /// <summary>Native memory ran out.</summary>
    Memory = GRAZE_ERROR_MEMORY,

    /// <summary>The input is larger than a documented limit.</summary>
    Limit = GRAZE_ERROR_LIMIT,

    /// <summary>A fault in the library. Please report it.</summary>
    Internal = GRAZE_ERROR_INTERNAL,
}
