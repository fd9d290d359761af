"""Measures the tables of docs/performance.md again. Each stands below the command that prints it.

    figures.py [WORD]

With a word, only the commands that hold it are run.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/performance.md"
COMMAND_AND_TABLE = re.compile(r"^    (\./dev .+)\n\n((?:\|.*\n)+)", re.MULTILINE)


def table_from(command: str) -> str:
    """Without its padding, and without the columns that hold nothing."""
    print(command, file=sys.stderr)
    output = subprocess.run(shlex.split(command), cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines() if line.startswith("|")]
    if len(rows) < 3:
        sys.exit(f"figures: `{command}` printed no table")
    columns = [column for column in zip(*rows) if any(column[2:])]
    return "".join(f"| {' | '.join(row)} |\n" for row in zip(*columns))


def replace_table(command: str, table: str) -> None:
    def renewed(found: re.Match[str]) -> str:
        return f"    {command}\n\n{table}" if found[1] == command else found[0]

    PAGE.write_text(COMMAND_AND_TABLE.sub(renewed, PAGE.read_text()))


def machine() -> str:
    processor = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return f"The machine has {os.cpu_count()} cores ({processor[1] if processor else 'unnamed'})."


def main() -> None:
    word = sys.argv[1] if len(sys.argv) > 1 else ""
    commands = [command for command, _ in COMMAND_AND_TABLE.findall(PAGE.read_text()) if word in command]
    if not commands:
        sys.exit(f"figures: no command in {PAGE.name} holds `{word}`")
    PAGE.write_text(re.sub(r"The machine has .*?\)\.", machine(), PAGE.read_text(), count=1))
    for command in commands:
        replace_table(command, table_from(command))


if __name__ == "__main__":
    main()
