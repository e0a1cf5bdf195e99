#if !NET
namespace System.Diagnostics.CodeAnalysis;

/// <summary>The older targets lack it, and the compiler knows it by name.</summary>
[AttributeUsage(AttributeTargets.Parameter)]
internal sealed class NotNullWhenAttribute(bool returnValue) : Attribute
{
    public bool ReturnValue { get; } = returnValue;
}
#endif
