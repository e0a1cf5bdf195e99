#!/usr/bin/env bash
# Tests the C# bindings on .NET 8 and on Mono, and then their package.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/common.sh
. tools/csharp/dotnet-env.sh

if ! need_dotnet; then
    [ "${CI:-}" != true ] || exit 1
    echo "C# tests SKIPPED"
    exit 0
fi

scratch=$(mktemp -d)
share_compiler
trap 'rm -rf "$scratch"; stop_compiler' EXIT

echo "== raw layer and format"
tools/csharp/raw-layer.sh --check
"${CARGO:-cargo}" fmt --check --manifest-path bindings/csharp/generator/Cargo.toml
# The analyzers run in the build.
(cd bindings/csharp && dotnet format whitespace --folder --verify-no-changes)
build All.proj

bin=$PWD/target/csharp/bin

# run_tests RUNTIME TESTS_TARGET LIBRARY_TARGET
run_tests() {
    local folder=$scratch/$3 program
    echo "== $3 on $1"
    cp -R "$bin/Tests/release_$2" "$folder"
    cp "$bin/Graze2D/release_$3/Graze2D.Net.dll" "$folder/"
    program=$(ls "$folder"/Graze2D.Tests.{dll,exe} 2>/dev/null || true)
    "$1" "$program" --refuses "could not be loaded"
    echo 'unsigned graze_version(void) { return 9; }' |
        "${CC:-cc}" -shared -fPIC -x c - -o "$folder/$(basename "$native_library")"
    "$1" "$program" --refuses "too old: 0.0.9"
    cp "$native_library" "$folder/"
    "$1" "$program" "$PWD"
}

run_tests dotnet net8.0 net8.0
run_tests mono net40 net40
run_tests mono net40 netstandard2.0

echo "== XNA sources as C# 4, the language of XNA Game Studio"
mcs -target:library bindings/csharp/StandIns/*.cs -out:"$scratch/FNA.dll"
mcs -target:library -langversion:4 -sdk:4 -warnaserror bindings/csharp/Xna/*.cs \
    -r:"$scratch/FNA.dll" -r:"$bin/Graze2D/release_net40/Graze2D.Net.dll" -out:"$scratch/Xna.dll"

echo "== package, and the code in the manual"
tools/csharp/package.sh --no-build
extract_code "$scratch/manual"
cp -R bindings/csharp/PackageTest/* bindings/csharp/global.json "$scratch/"
checkout=$PWD feed=$PWD/target/package
cd "$scratch"
build_from_package() {
    NUGET_PACKAGES=$scratch/packages dotnet build "$1" --verbosity quiet -consoleLoggerParameters:NoSummary --source "$feed" "${@:2}"
}

# A block that starts with `using` is a whole program. The others are members of one class of an XNA game.
echo 'using Graze2D; using Microsoft.Xna.Framework; using Microsoft.Xna.Framework.Graphics; partial class ManualTests {' >Xna/Manual.g.cs
for block in manual/*.csharp; do
    if [ "$(head -c 6 "$block")" = "using " ]; then
        echo "== $block"
        cp "$block" Console/Program.cs
        build_from_package Console
        run_code "$block" dotnet Console/bin/Debug/net8.0/Console.dll
    else
        cat "$block" >>Xna/Manual.g.cs
    fi
done
echo '}' >>Xna/Manual.g.cs
build_from_package Xna -p:Bindings="$checkout/bindings/csharp"
dotnet Xna/bin/Debug/net8.0/PackageTest.dll "$checkout"
mono Xna/bin/Debug/net40/PackageTest.exe "$checkout"
