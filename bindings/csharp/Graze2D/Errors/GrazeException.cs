namespace Graze2D;

/// <summary>A call was refused, and has changed nothing. The message names the argument and the cause.</summary>
public sealed class GrazeException : Exception
{
    internal GrazeException(GrazeError error, string message)
        : base(message) => Error = error;

    /// <summary>The kind of refusal.</summary>
    public GrazeError Error { get; }
}
