"""Starts the `pnp` command. Nothing is imported until Ctrl-C can be caught."""

import sys


def main() -> None:
    try:
        from pnp.cli import main as command_line

        command_line.main()
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
