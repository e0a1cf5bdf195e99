using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Graze2D.Native;

namespace Graze2D.Tests;

/// <summary>Holds the raw layer against the C header, which another generator derives from the same Rust.</summary>
internal static class RawLayerTests
{
    private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    private const BindingFlags Fields = Any | BindingFlags.Instance;

    private static string HeaderPath => Path.Combine(Program.Checkout, "include/graze2d.h");

    private static MethodInfo[] Exports => typeof(NativeMethods).GetMethods(Any | BindingFlags.Static);

    private static IEnumerable<FieldInfo> Constants =>
        typeof(NativeMethods).GetFields(Any | BindingFlags.Static).Where(field => field.Name[0] == 'G');

    private static IEnumerable<Type> Structs => typeof(NativeMethods).Assembly.GetTypes()
        .Where(type => type.Namespace == "Graze2D.Native" && type.IsValueType && !type.IsNested);

    public static void ItHasEveryNameOfTheHeader()
    {
        SameNames(@"^\w[\w ]*[ *]GRAZE_CALL (graze_(?!allocator_set)\w+)\(", Exports);
        SameNames(@"^#define (GRAZE_\w+) [-\d]", Constants);
        SameNames(@"^typedef struct (graze_\w+)", Structs);
    }

    public static void TheLibraryHasEveryExport()
    {
        Array.ForEach(Exports, Marshal.Prelink);
        Equal(typeof(Shape).Assembly.GetName().Version.ToString(3), Library.NativeVersion.ToString());
    }

    public static void TheCCompilerAgreesOnSizesOffsetsAndConstants()
    {
        var source = new StringBuilder($"#include <stddef.h>\n#include \"{HeaderPath}\"\n");
        void Claim(string claim) => source.Append("_Static_assert(").Append(claim).Append(", \"\");\n");
        foreach (Type type in Structs)
        {
            Claim($"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields(Fields))
            {
                string name = Regex.Replace(field.Name, @"_(\d+)$", "[$1]");
                Claim($"offsetof({type.Name}, {name}) == {Marshal.OffsetOf(type, field.Name)}");
            }
        }

        foreach (FieldInfo constant in Constants)
        {
            string cast = constant.FieldType == typeof(float) ? "(float)" : "";
            Claim($"{constant.Name} == {cast}{Convert.ToString(constant.GetRawConstantValue(), CultureInfo.InvariantCulture)}");
        }

        var start = new ProcessStartInfo("cc", "-fsyntax-only -x c -") { UseShellExecute = false, RedirectStandardInput = true };
        using Process compiler = Process.Start(start);
        compiler.StandardInput.Write(source);
        compiler.StandardInput.Close();
        compiler.WaitForExit();
        Equal(0, compiler.ExitCode);
    }

    public static void PublicStructsThatCrossInArraysAreAsLargeAsRawOnes()
    {
        foreach (Type type in typeof(Shape).Assembly.GetExportedTypes().Where(type => type != typeof(Shape)))
        {
            if (type.GetField("Raw", Fields) is FieldInfo raw)
            {
                Equal(Marshal.SizeOf(raw.FieldType), Marshal.SizeOf(type));
            }
        }

        Equal(Marshal.SizeOf(typeof(graze_vec2)), Marshal.SizeOf(typeof(Vec2)));
        Equal(sizeof(ulong), Marshal.SizeOf(typeof(BodyId)));
    }

    public static void TheIdiomaticLayerUsesEveryExportAndConstant()
    {
        string code = string.Concat(Directory
            .GetFiles(Path.Combine(Program.Checkout, "bindings/csharp/Graze2D"), "*.cs", SearchOption.AllDirectories)
            .Where(path => !path.EndsWith(".g.cs", StringComparison.Ordinal))
            .Select(File.ReadAllText));
        // Results<T> compares the total with its capacity instead.
        string[] needless = [nameof(NativeMethods.GRAZE_TRUNCATED)];
        IEnumerable<string> used = Matches(Regex.Replace(code, "//.*", ""), @"\b((?:graze|GRAZE)_\w+)");
        Sequence(Exports.Concat<MemberInfo>(Constants).Select(member => member.Name).Except(used), needless);
    }

    public static void NoNameClashesWithAGameOrTheNativeLibrary()
    {
        string[] taken =
        [
            "Vector2",
            "Point",
            "Rectangle",
            "Ray",
            "Plane",
            "Curve",
            "Color",
            "Game",
            "Effect",
            "Model",
            "Line2D",
            "Ray2D",
            "LineSegment2D",
            "BoundingBox2D",
            "BoundingCircle",
            "Collision2D",
            "CollisionWorld2D",
            "Match",
            "Range",
            "Index",
        ];
        Sequence(typeof(Shape).Assembly.GetExportedTypes().Select(type => type.Name).Intersect(taken));
        True(!"graze2d".Equals(typeof(Shape).Assembly.GetName().Name, StringComparison.OrdinalIgnoreCase));
    }

    private static IEnumerable<string> Matches(string text, string pattern) =>
        Regex.Matches(text, pattern, RegexOptions.Multiline).Cast<Match>().Select(match => match.Groups[1].Value);

    private static void SameNames(string headerPattern, IEnumerable<MemberInfo> members)
    {
        string[] inHeader = Matches(File.ReadAllText(HeaderPath), headerPattern).ToArray();
        string[] inCSharp = members.Select(member => member.Name).ToArray();
        Sequence(inHeader.Except(inCSharp).Concat(inCSharp.Except(inHeader)));
    }
}
