#if NET
using System.IO;
using System.Reflection;

namespace Graze2D.Tests;

/// <summary>The public API only grows. The build for .NET 8 has every member of the other builds.</summary>
internal static class BaselineTests
{
    private const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static void EveryReleasedMemberIsStillThere()
    {
        string path = Path.Combine(Program.Checkout, "tests/abi/csharp.txt");
        string[] members = typeof(Shape).Assembly.GetExportedTypes()
            .SelectMany(type => type.GetMembers(Declared))
            .Select(Describe)
            .OfType<string>()
            .Select(line => line.Replace("Graze2D.", "").Replace("System.", ""))
            .Order(StringComparer.Ordinal)
            .ToArray();
        string[] released = File.ReadAllLines(path);
        True(released.Length > 0);
        Sequence(released.Except(members));
        if (Environment.GetEnvironmentVariable("GRAZE_REFRESH_BASELINE") is not null)
        {
            File.WriteAllLines(path, members);
        }
    }

    // A property shows through its accessors, and a type through its members.
    private static string Describe(MemberInfo member) => member switch
    {
        FieldInfo { IsSpecialName: false } field =>
            $"{field.DeclaringType}.{field.Name}: {(field.IsLiteral ? field.GetRawConstantValue() : field.FieldType)}",
        MethodBase method =>
            $"{method.DeclaringType}.{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})"
            + $"{(method is MethodInfo info ? $": {info.ReturnType}" : "")}{(method.IsStatic ? ", static" : "")}",
        _ => null,
    };

    private static string Describe(ParameterInfo parameter) =>
        $"{parameter.ParameterType} {parameter.Name}{(parameter.IsOptional ? "?" : "")}";
}
#endif
