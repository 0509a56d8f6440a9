#!/bin/sh
LIMIT=$((1 << 4))
greet() {
  echo "hi $1 ${name} $(basename "$path")" \" $# a#b 'raw\' # done
  case $1 in a) ;; esac
  cat <<-'END' <<< word
	it's $literal
	END
  cat << EOF
for $USER
EOF
}
MASK=$((LIMIT << bits | 1))
cat << '	TAB'
	it's
	TAB
echo end
