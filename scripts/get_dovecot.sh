#!/bin/sh
# Installs the IMAP server that the mail tests start, on Debian or Ubuntu.
set -eu

PATH="$PATH:/usr/sbin"
command -v dovecot >/dev/null && [ -e /usr/lib/dovecot/imap ] && exit 0
echo "Installing Dovecot for the mail tests."
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends dovecot-imapd >/dev/null
