#!/bin/sh
# Bundles the age-encryption exports that the order form and the private page use into vendor/age.js, and collects each dependency's licence.
set -eu
vendor_directory="$(cd "$(dirname "$0")/.." && pwd)/site_templates/assets/vendor"
temp_directory="$(mktemp -d)"
trap 'rm -rf "$temp_directory"' EXIT
cd "$temp_directory"
npm install --silent --no-package-lock age-encryption@0.3.1 esbuild@0.25
cat > entry.js <<'JS'
export { Decrypter, Encrypter, armor } from "age-encryption";
export { sha256 } from "@noble/hashes/sha2.js";
JS
mkdir -p "$vendor_directory"
npx esbuild entry.js --bundle --minify --format=iife --global-name=age --legal-comments=none --outfile="$vendor_directory/age.js" \
    --banner:js="/* age-encryption 0.3.1, with noble and scure. See age-LICENCES.txt. */"
for package in age-encryption @noble/ciphers @noble/curves @noble/hashes @noble/post-quantum @scure/base; do
    printf '%s\n\n' "== $package =="
    cat "node_modules/$package/LICENSE"
    echo
done > "$vendor_directory/age-LICENCES.txt"
