#!/usr/bin/env bash
# Fails if anything that was released has gone or changed: the Go API, the names of gump.js, the C# package's
# members, or a command or flag. It compares today's code with the records in this folder, and so needs no history.
# With --record it then brings the records up to date, which is a step of every release.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../.."
export LC_ALL=C DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1
module=$(go list -m)
today=$(mktemp -d)
trap 'rm -rf "$today"' EXIT

apidiff() { go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5 "$@"; }

# Prints a command, each of its flags, and then the same for its subcommands. --help marks a flag that takes a value.
list_command() {
  local help subcommand
  help=$("bin/$1" "${@:2}" --help)
  echo "$*"
  sed -n '/^Flags:/,/^$/p' <<< "$help" |
    sed -nE "s/^ +(-[a-z], )?(--[a-z-]+) [^ ].*/$* \1\2 VALUE/p; s/^ +(-[a-z], )?(--[a-z-]+)  .*/$* \1\2/p"
  for subcommand in $(sed -n '/^Available Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<< "$help"); do
    list_command "$@" "$subcommand"
  done
}

list_csharp() {
  dotnet build ports/csharp/Dev~/Members --configuration Release --verbosity quiet --disable-build-servers >&2
  dotnet ports/csharp/Dev~/out/bin/Gai.Members/Gai.Members.dll
}

GOFLAGS=-trimpath apidiff -m -w "$today/go.api" "$module"
{ list_command conformance; list_command experiment; } | sort -u > "$today/commands.txt"
node "$here/names.js" | sort -u > "$today/javascript.txt"
list_csharp | sort -u > "$today/csharp.txt"

apidiff -m -incompatible "$here/go.api" "$today/go.api" 2> "$today/log" > "$today/broken" || { cat "$today/log"; exit 2; }
for record in commands javascript csharp; do
  comm -23 "$here/$record.txt" "$today/$record.txt" | sed "s/^/- $record: gone or changed: /" >> "$today/broken"
done
if [ -s "$today/broken" ]; then
  echo "These changes would break programs written against a release:"
  cat "$today/broken"
  exit 1
fi
echo "All that was released is still there."
if [ "${1:-}" = --record ]; then
  cp "$today"/{go.api,commands.txt,javascript.txt,csharp.txt} "$here"
fi
