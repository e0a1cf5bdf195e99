# Sourced from the top of the checkout. `need_dotnet` puts a .NET 8 SDK and Mono on the PATH. It takes those that are
# there, installs missing ones into .toolchains/ with micromamba, and otherwise says what to install and fails.

toolchains=${GRAZE_TOOLCHAINS:-$PWD/.toolchains}

has_sdk() {
    command -v dotnet >/dev/null && dotnet --list-sdks 2>/dev/null | grep '^8\.' >/dev/null
}

# The net40 build needs Mono's reference assemblies too.
has_mono() {
    command -v mono >/dev/null || return 1
    MONO_LIB=$(dirname "$(realpath "$(command -v mono)")")/../lib/mono
    [ -f "$MONO_LIB/4.0-api/mscorlib.dll" ] && [ -f "$MONO_LIB/4.5/mcs.exe" ]
}

# provide CHECK PACKAGE NAME PROGRAM_FOLDER
provide() {
    "$1" && return
    PATH=$toolchains/$3/$4:$PATH
    hash -r
    "$1" && return
    command -v micromamba >/dev/null || return 1
    echo "Installing $2 into $toolchains/$3"
    micromamba create --quiet --yes --prefix "$toolchains/$3" --channel conda-forge "$2" >/dev/null && hash -r && "$1"
}

on_windows() {
    [[ $(uname) = MINGW* || $(uname) = MSYS* ]]
}

need_dotnet() {
    # On Windows the SDK finds the reference assemblies of .NET Framework by itself.
    if ! provide has_sdk dotnet-sdk=8 dotnet lib/dotnet || ! { on_windows || provide has_mono mono=6.12 mono bin; }; then
        echo "C# needs the .NET 8 SDK and Mono with its reference assemblies (Debian: mono-devel)." >&2
        echo "Install them, or install micromamba, with which they go into .toolchains/." >&2
        return 1
    fi
    DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
    export PATH DOTNET_ROOT MONO_LIB
    export DOTNET_CLI_HOME=$PWD/target/csharp/home NUGET_PACKAGES=$PWD/target/csharp/home/packages
    export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_LTTNG=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1
    export DOTNET_GENERATE_ASPNET_CERTIFICATE=false NUGET_CERT_REVOCATION_MODE=offline
    # Leave no build server running.
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
    mkdir -p "$DOTNET_CLI_HOME"
}

# A compiler that stays warm from one build to the next takes far less time. The script must call stop_compiler as it exits.
share_compiler() {
    export UseSharedCompilation=true SharedCompilationId=graze2d-$$
    # In so short a run, optimising the compiler's own code costs more than it gains.
    export DOTNET_TieredCompilation=0 DOTNET_gcServer=0
}

stop_compiler() {
    local servers=("$DOTNET_ROOT"/sdk/8.*/Roslyn/bincore/VBCSCompiler.dll)
    dotnet "${servers[0]}" -shutdown -pipename:"$SharedCompilationId" || true
}

# build PROJECT [OPTION...]: global.json picks the SDK, and is looked up from the working folder.
build() {
    (cd bindings/csharp && dotnet build --configuration Release --verbosity quiet -consoleLoggerParameters:NoSummary "$@")
}

case $(uname) in
    Darwin) native_library=$PWD/target/release/libgraze2d.dylib ;;
    MINGW* | MSYS*) native_library=$PWD/target/release/graze2d.dll ;;
    *) native_library=$PWD/target/release/libgraze2d.so ;;
esac
