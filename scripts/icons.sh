#!/usr/bin/env bash
# Renders the PNG sizes and the Windows icon from resources/icons/hashlamp.svg.
set -euo pipefail
cd "$(dirname "$0")/../resources/icons"

for size in 16 24 32 48 64 128 256; do
    rsvg-convert --width "$size" --output "hashlamp-$size.png" hashlamp.svg
    optipng -quiet -o5 "hashlamp-$size.png"
done
icotool --create --output hashlamp.ico hashlamp-{16,24,32,48,64}.png --raw hashlamp-256.png
