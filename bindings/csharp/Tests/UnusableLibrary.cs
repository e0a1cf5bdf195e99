using System.Reflection;

namespace Graze2D.Tests;

/// <summary>Runs in a process whose native library is missing or too old.</summary>
internal static class UnusableLibrary
{
    /// <summary>
    /// Calls all that needs no native object first. Whatever reaches the library must give the advice.
    /// </summary>
    public static void EveryFirstCallSays(string cause)
    {
        int refused = 0;
        foreach (Type type in typeof(Shape).Assembly.GetExportedTypes().Where(type => !type.ContainsGenericParameters))
        {
            IEnumerable<MethodBase> calls = type.GetMethods()
                .Where(method => method.DeclaringType == type && (method.IsStatic || (type.IsValueType && !type.IsNested)))
                .Select(method => method.IsGenericMethod
                    ? method.MakeGenericMethod(method.GetGenericArguments()[0].Name == "TLayers" ? typeof(BodyFlags) : typeof(uint))
                    : method)
                .Concat<MethodBase>(type.GetConstructors())
                .Where(call => !call.GetParameters().Any(it => it.ParameterType.Name.Contains("Span")));
            refused += calls.Count(call => IsRefused(call, cause));
        }

        True(refused > 30, $"only {refused} calls reached the library");
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static bool IsRefused(MethodBase call, string cause)
    {
        object[] arguments = Array.ConvertAll(call.GetParameters(), parameter => Blank(parameter.ParameterType));
        try
        {
            _ = call is ConstructorInfo constructor
                ? constructor.Invoke(arguments)
                : call.Invoke(call.IsStatic ? null : Blank(call.DeclaringType), arguments);
            return false;
        }
        catch (TargetInvocationException failure)
        {
            string message = failure.InnerException.Message;
            bool advises = message.Contains(cause) && message.Contains(AppDomain.CurrentDomain.BaseDirectory);
            True(advises || failure.InnerException is ArgumentException, $"{call} gives advice, not: {message}");
            return advises;
        }
    }

    private static object Blank(Type type) =>
        type.IsArray ? Array.CreateInstance(type.GetElementType(), Enumerable.Repeat(1, type.GetArrayRank()).ToArray())
        : type == typeof(World) ? null
        : type.IsValueType || type.GetConstructor(Type.EmptyTypes) != null ? Activator.CreateInstance(type)
        : null;
}
