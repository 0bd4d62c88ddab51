#!/usr/bin/env bash
# Checks that all that Unity imports has a .meta file, without which a package from a git URL is
# ignored, and that no .meta file is left over. With --write, it makes the missing ones.
# Scenes refer to scripts by the GUID inside, so move a .meta file with its asset and never remake it.
set -euo pipefail
cd "$(dirname "$0")/.."

entries() {
  find . Samples~/* -mindepth 1 \( -name '.*' -o -name '*~' \) -prune -o "$@" -print
}

write_meta() {
  printf 'fileFormatVersion: 2\nguid: %s\n' "$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
  if [[ -d $1 ]]; then echo 'folderAsset: yes'; fi
}

status=0
while read -r asset; do
  if [[ -f $asset.meta ]]; then
    continue
  elif [[ ${1:-} == --write ]]; then
    write_meta "$asset" >"$asset.meta"
  else
    echo "$asset has no .meta file: run Dev~/metas.sh --write" >&2
    status=1
  fi
done < <(entries ! -name '*.meta')

while read -r meta; do
  if [[ ! -e ${meta%.meta} ]]; then
    echo "$meta has no asset: move it with its asset, or delete it" >&2
    status=1
  fi
done < <(entries -name '*.meta')
exit $status
