#!/usr/bin/env bash
# Builds solutions of many shapes from target/package/Graze2D.*.nupkg, outside the checkout, on x64 Linux.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/common.sh
. tools/csharp/dotnet-env.sh
need_dotnet

scratch=$(mktemp -d)
share_compiler
trap 'rm -rf "$scratch"; stop_compiler' EXIT
export NUGET_PACKAGES=$scratch/packages
mcs -target:library bindings/csharp/StandIns/*.cs -out:"$scratch/FNA.dll"
cp bindings/csharp/global.json "$scratch/"

# The libraries that the package lacks are stood in for by their names.
mkdir "$scratch/feed"
python3 - target/package/Graze2D.*.nupkg "$scratch/feed" <<'END'
import shutil, sys, zipfile
with zipfile.ZipFile(shutil.copy(*sys.argv[1:]), "a") as package:
    for name in "win-x64/native/graze2d.dll", "win-x86/native/graze2d.dll", "linux-arm64/native/libgraze2d.so":
        if f"runtimes/{name}" not in package.namelist():
            package.writestr(f"runtimes/{name}", name)
END
cd "$scratch"
echo "<configuration><packageSources><clear/><add key='feed' value='feed'/></packageSources></configuration>" >nuget.config
cat >Directory.Build.targets <<'END'
<Project>
  <ItemGroup Condition="'$(TargetFramework)' == 'netstandard2.0'">
    <Reference Include="$(MSBuildExtensionsPath)ref/netstandard.dll" Private="false" />
  </ItemGroup>
  <ItemGroup Condition="'$(TargetFramework)' == 'net472'">
    <Reference Include="$(FrameworkPathOverride)/Facades/netstandard.dll" Private="false" />
  </ItemGroup>
</Project>
END
graze="<PackageReference Include='Graze2D' Version='1.*'/>" fna="<Reference Include='FNA' HintPath='../FNA.dll'/>"
exe="<OutputType>Exe</OutputType>"

# project NAME FRAMEWORK PROPERTIES ITEMS CODE
project() {
    local more=
    case $2 in
    netstandard*) more="<DisableImplicitFrameworkReferences>true</DisableImplicitFrameworkReferences>" ;;
    net472) more="<FrameworkPathOverride>$MONO_LIB/4.7.2-api</FrameworkPathOverride>" ;;
    esac
    rm -rf "$1" && mkdir "$1"
    echo "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>$2</TargetFramework><LangVersion>12</LangVersion>
        <NuGetAudit>false</NuGetAudit><UseAppHost>false</UseAppHost><RunAnalyzers>false</RunAnalyzers>
        <AutomaticallyUseReferenceAssemblyPackages>false</AutomaticallyUseReferenceAssemblyPackages>
        $more$3</PropertyGroup><ItemGroup>$4</ItemGroup></Project>" >"$1/$1.csproj"
    echo "using Graze2D; $5" >"$1/$1.cs"
}
uses() { echo "<ProjectReference Include='../$1/$1.csproj'/>"; }

# make_game VERB [OPTION...]: leaves the game in out/, and what the build said in log.
make_game() {
    rm -rf out Game/bin
    # With --output, the class libraries would build into the same folder.
    dotnet "$1" Game --verbosity quiet -p:PublishDir="$PWD/out/" -consoleLoggerParameters:NoSummary "${@:2}" >log || fail "$(cat log)"
    [ -d out ] || cp -R Game/bin/Debug/net* out
}
no_warning() { ! grep warning log || fail "the build warned"; }
holds() { cmp out/*graze2d.* packages/graze2d/*/runtimes/"$1"/native/*graze2d.* || fail "the game lacks the library for $1"; }
meets='return Shape.Circle(1).Meets(Shape.Circle(2)) ? 0 : 1;'

for types in false true; do
    echo "== two libraries and a game, with Graze2DXnaTypes=$types"
    settings="<Graze2DXnaTypes>$types</Graze2DXnaTypes>" xna="using Microsoft.Xna.Framework;"
    project Art net8.0 "$settings" "$graze$fna" "$xna public class Art { public static SpriteCollider Dot = new([Color.White], 1, 1); }"
    project Rules net8.0 "$settings" "$graze$fna" "$xna public class Rules { public static Shape Of(SpriteCollider c) => c.At(Vector2.One); }"
    project Game net8.0 "$exe$settings" "$graze$fna$(uses Art)$(uses Rules)" "$xna var point = Rules.Of(Art.Dot).Pose.Position;
        return Shape.Circle(1).At(Vector2.One).Contains(point) && point.GetType().Name == ($types ? \"Vector2\" : \"Vec2\") ? 0 : 1;"
    make_game publish && no_warning && dotnet out/Game.dll || fail "the game did not run"
done

echo "== publishing for other platforms"
project Game net8.0 "$exe" "$graze" "$meets"
make_game publish --runtime win-x64 --self-contained false
no_warning
holds win-x64
for runtime in android-arm64 linux-musl-x64 win-arm64; do
    make_game publish --runtime $runtime --self-contained false
    grep -q "warning GRAZE001: .* for $runtime, only for .*win-x64" log || fail "no warning for $runtime"
    ! ls out/*graze2d.* 2>/dev/null || fail "$runtime got another platform's library"
done

echo "== a position as the owner"
project Game net8.0 "$exe" "$graze" "new World().Add(Shape.Circle(1), new System.Numerics.Vector2());"
make_game build
grep -q 'warning CS0618: .*shape.At(position)' log || fail "no warning names At"

echo "== .NET Framework, under a library"
engine="public class Engine { public static int Run() { $meets } }"
for framework in netstandard2.0 net472; do
    project Engine $framework "" "$graze" "$engine"
    project Game net472 "$exe" "$(uses Engine)" "return Engine.Run();"
    make_game build && MONO_PATH=$MONO_LIB/4.5/Facades mono out/Game.exe || fail "the game did not run over $framework"
done

echo "== .NET Framework on Windows"
make_game build -p:OS=Windows_NT
holds win-x64
project Game net472 "$exe<PlatformTarget>x86</PlatformTarget>" "$(uses Engine)" "return Engine.Run();"
make_game build -p:OS=Windows_NT
holds win-x86
make_game publish -p:OS=Windows_NT
holds win-x86
project Game net472 "$exe" "$graze" "$meets"
make_game publish --runtime win-x64 -p:Graze2DRuntime=win-x86
holds win-x86

echo "== static linking"
project Game net472 "$exe<Graze2DStatic>true</Graze2DStatic>" "$(uses Engine)" "return Engine.Run();"
make_game build
! ls out/*graze2d.* 2>/dev/null || fail "a static game got a shared library"
# Preloading puts the functions among the program's own, as linking does.
library=$(echo "$PWD"/packages/graze2d/*/runtimes/linux-x64/native/libgraze2d.so)
LD_PRELOAD=$library mono out/Game.exe
mono out/Game.exe >log 2>&1 && fail "a static game ran without the functions"
grep -q 'Link libgraze2d.a' log || fail "the exception gives no advice"
cp packages/graze2d/*/static/Graze2D.Net.dll out/
LD_PRELOAD=$library MONO_PATH=$MONO_LIB/4.5/Facades mono out/Game.exe
project Game net8.0 "$exe<Graze2DStatic>true</Graze2DStatic>" "$graze" "$meets"
make_game publish
dotnet out/Game.dll >log 2>&1 && fail "a static game ran without the functions"
grep -q 'Link libgraze2d.a' log || fail "the published game has the wrong assembly"
echo "The package works in every solution."
