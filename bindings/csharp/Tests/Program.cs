using System.Reflection;

namespace Graze2D.Tests;

/// <summary>Runs every public static method of every class whose name ends in Tests.</summary>
internal static class Program
{
    /// <summary>The top of the checkout.</summary>
    public static string Checkout { get; private set; }

    private static int Main(string[] arguments)
    {
        if (arguments[0] == "--refuses")
        {
            UnusableLibrary.EveryFirstCallSays(arguments[1]);
            return 0;
        }

        Checkout = arguments[0];
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
