#!/bin/sh
# Builds the npm tarball of gump.js and game.js, and puts it in OUTDIR once it has been installed offline,
# type-checked and run. Needs Node, and `npm ci` at the root of the repository.
set -eu

if [ $# -ne 1 ]; then
	echo "usage: $0 OUTDIR" >&2
	exit 2
fi
reference=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
tsc=$reference/../node_modules/.bin/tsc
if [ ! -x "$tsc" ]; then
	echo "$0: tsc is missing; run \`npm ci\` at the root of the repository" >&2
	exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export npm_config_cache="$work/cache" npm_config_offline=true npm_config_update_notifier=false npm_config_loglevel=error

build() (
	mkdir "$work/package"
	cd "$work/package"
	cp "$reference/gump.js" "$reference/npm/package.json" "$reference/npm/README.md" "$reference/npm/index.d.ts" .
	cp "$reference/game.js" .
	"$tsc" gump.js game.js --allowJs --declaration --emitDeclarationOnly --strict --target es2020 --module nodenext --outDir types >&2
	cp "$reference/npm/game.d.ts" .
	npm pack --pack-destination "$work"
)

try_out() (
	mkdir "$work/user"
	cd "$work/user"
	npm install --prefix . --no-audit --no-fund "$1"
	cp "$reference/npm/use.mts" "$reference/npm/use-game.mts" .
	"$tsc" use.mts use-game.mts --strict --target es2020 --lib es2020 --module nodenext
	node use.mjs
	echo '{"id":1,"method":"episode","params":{"seed":7}}' | node use-game.mjs | grep -F '"stats":[{"gold":7}]'
)

tarball=$(build)
try_out "$work/$tarball" >&2
mkdir -p -- "$1"
mv -- "$work/$tarball" "$1"
echo "$1/$tarball"
