#!/bin/sh
# Install one of the system's packages, or say exactly how to:  system_package.sh prolog|venv|chromium
set -eu

have() { command -v "$1" >/dev/null 2>&1; }

for manager in apt-get dnf pacman zypper brew none; do
    if have "$manager"; then break; fi
done

case "$1 $manager" in
    # On both, plain swi-prolog brings the graphical tools too.
    "prolog apt-get" | "prolog dnf") package=swi-prolog-nox ;;
    "prolog zypper") package=swipl ;;
    "prolog pacman" | "prolog brew") package=swi-prolog ;;
    prolog*)
        echo "SWI-Prolog is missing. Install version 9 or later from https://www.swi-prolog.org/download/stable" >&2
        exit 1 ;;
    "venv apt-get") package=python3-venv ;;
    "chromium apt-get") package=chromium ;;
    *)
        echo "$1 is missing. Install it with your system's package manager, and try again." >&2
        exit 1 ;;
esac

# The commands that install the package, each prefixed with $1.
installation() {
    case "$manager" in
        apt-get) echo "${1}apt-get update && ${1}apt-get install -y --no-install-recommends $package" ;;
        dnf | zypper) echo "$1$manager install -y $package" ;;
        pacman) echo "${1}pacman -S --needed --noconfirm $package" ;;
        brew) echo "brew install $package" ;;
    esac
}

if [ "$(id -u)" = 0 ] || [ "$manager" = brew ]; then
    command=$(installation "")
    allowed=true
else
    command=$(installation "sudo ")
    # sudo may ask for a password only where someone is there to type it.
    if have sudo && { sudo -n true 2>/dev/null || [ -t 0 ]; }; then allowed=true; else allowed=false; fi
fi

if $allowed; then
    echo "Installing $package: $command" >&2
    # One unreachable repository fails the update, though the package may still be within reach.
    if DEBIAN_FRONTEND=noninteractive sh -c "$(echo "$command" | sed 's/ && /; /')" >&2; then exit 0; fi
fi
printf '%s is missing, and could not be installed from here. Run this, and try again:\n\n    %s\n\n' \
    "$package" "$command" >&2
exit 1
