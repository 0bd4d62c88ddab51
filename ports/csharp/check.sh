#!/usr/bin/env bash
# Builds, lints and tests the C# port, then checks its conformance on .NET, on Mono and in German.
set -euo pipefail

fail() {
  echo "check.sh: $1" >&2
  exit 2
}

step() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

[[ $# == 1 ]] || fail "usage: check.sh PATH-OF-CONFORMANCE"
[[ -f $1 && -x $1 ]] || fail "$1 is not a program: build it with 'make build'"
command -v dotnet >/dev/null || fail "dotnet is not on PATH: install the .NET 8 SDK"
command -v mono >/dev/null || fail "mono is not on PATH: install Mono"
conformance=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
cd "$(dirname "$0")"

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false MSBUILDDISABLENODEREUSE=1
trap 'dotnet build-server shutdown --vbcscompiler >/dev/null' EXIT

out=$PWD/Dev~/out
adapter=$out/bin/Gai.Adapter/Gai.Adapter.dll
tests=$out/bin/Gai.Tests/Gai.Tests.dll
german=(env LC_ALL=de_DE.UTF-8)
export MONO_PATH=$out/bin/Gai.Adapter/mono

# Writes each csharp block of a page to a file for the build, whose errors then name the page's lines.
extract_snippets() {
  awk -v prefix="$out/snippets/$(basename "$1" .md)" '
    /^```/        { file = "" }
    file          { print > file }
    /^```csharp$/ { file = prefix "-" NR ".cs"; found = 1; printf "#line %d \"%s\"\n", NR + 1, FILENAME > file }
    END           { exit !found }' "$1" || fail "$1 has no csharp block"
}

conform() {
  step "Conformance: $1"
  "$conformance" run --out "$out/conformance/$1" -- "${@:2}"
}

step "Build, with the Unity classes, the sample, the example game and the manuals' code"
rm -rf "$out/snippets"
mkdir -p "$out/snippets"
extract_snippets "$PWD/README.md"
extract_snippets "$PWD/../../docs/api-csharp.md"
dotnet build Dev~/Gai.sln --configuration Release --verbosity quiet

step "Lint"
Dev~/metas.sh
dotnet format Dev~/Gai.sln --no-restore --verify-no-changes

step "Unit tests, on .NET and on Mono, in German"
"${german[@]}" dotnet "$tests"
"${german[@]}" mono "$tests"

step "Recordings of a random game, made on .NET and on Mono and run again in Go"
for host in dotnet mono; do
  rm -rf "$out/recordings/$host"
  "${german[@]}" "$host" "$tests" --record "$out/recordings/$host"
  for recording in stream ring; do
    "$conformance" replay "$out/recordings/$host/$recording.gairec"
  done
done

conform dotnet dotnet "$adapter"
conform mono mono "$adapter"
conform german "${german[@]}" dotnet "$adapter" --expect-german

step "The C# port passes"
