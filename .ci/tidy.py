#!/usr/bin/env python3
"""tidy.py BUILD FILE... runs clang-tidy on the files, many in each translation unit.

clang-tidy spends most of its time on the standard headers, so files are joined, as text because some checks look only
at the main file. Files that share local names are kept apart. A file that shows an error, which may still be only a
clash, is tried again in a smaller group and at last alone, where the error counts.
"""
import collections
import concurrent.futures
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.dont_write_bytecode = True
sys.path.append(str(ROOT / "cmake"))
from unity import INCLUDE, files_of, strangers

GROUP_SIZES = (48, 4, 1)
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
# clang-tidy refuses to run with no check at all.
PARSE_ONLY = "--checks=-*,misc-unused-alias-decls"
# An error's file and line, and its text with its notes.
ERROR = re.compile(r"^(\S.*?):(\d+):\d+: error: .*\n(?:(?!.*: error: ).*\n)*", re.MULTILINE)


def clang_flags(command: str) -> list[str]:
    """One word for each flag, so that the flags of several files can be merged."""
    flags = []
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c"):
            next(words)
        elif word == "-isystem":
            flags.append(word + next(words))
        elif word == "-include":
            # Passed the usual way, it would make clang read GCC's precompiled form of the header.
            flags.append(f"-Wp,-include,{next(words)}")
        else:
            flags.append(word)
    return [*flags, "-Wno-unknown-warning-option", "-ferror-limit=0"]


def tidy(file: Path, flags: list[str], *options: str) -> str:
    """Gives the report, which is empty only if the file passes."""
    run = subprocess.run([*TIDY, *options, file, "--", *flags], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        return ""
    return run.stdout or run.stderr or f"clang-tidy ended with status {run.returncode} on {file}\n"


def tidy_joined(files: list[Path], flags: list[str], *options: str) -> tuple[set[Path], list[str]]:
    """Gives the files that are in doubt, and the findings in headers."""
    lines = [(file, line) for file in files for line in file.read_bytes().splitlines()]
    # Headers go first, so that they see no file's local names.
    lines.sort(key=lambda entry: not INCLUDE.match(entry[1].decode()))
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"".join(line + b"\n" for _, line in lines))
        joined.flush()
        report = tidy(Path(joined.name), [*flags, *(f"-iquote{file.parent}" for file in files)], *options)
    errors = list(ERROR.finditer(report))
    blamed = {lines[int(error[2]) - 1][0] for error in errors if error[1] == joined.name}
    if PARSE_ONLY in options:
        return blamed, []
    # A crash, or code that does not compile, may hide any finding.
    if report and (not errors or "[clang-diagnostic" in report):
        return set(files), []
    return blamed, [error[0] for error in errors if error[1] != joined.name]


def check(files: list[Path], flags_of: dict[Path, list[str]]) -> tuple[set[Path], list[str]]:
    """Gives the files that are in doubt, and reports of faults."""
    flags = list(dict.fromkeys(flag for file in files for flag in flags_of[file]))
    if len(files) == 1:
        return set(), [tidy(files[0], flags)]
    clashing, _ = tidy_joined(files, flags, PARSE_ONLY)
    blamed, reports = tidy_joined([file for file in files if file not in clashing], flags)
    return clashing | blamed, reports


def groups_of(files: set[Path], flags_of: dict[Path, list[str]], most: int) -> list[list[Path]]:
    alike = collections.defaultdict(list)
    for file in sorted(files):
        kind = tuple(flag for flag in flags_of[file] if flag.startswith(("-std=", "-Wp,-include")))
        alike[kind].append(file)
    groups = [group for members in alike.values() for group in strangers(members, most)]
    return sorted(groups, key=len, reverse=True)


def main(build: str, *names: str) -> int:
    entries = json.loads((Path(build) / "compile_commands.json").read_text("utf-8"))
    flags_of = {
        file.resolve(): clang_flags(entry["command"]) for entry in entries for file in files_of(Path(entry["file"]))
    }
    pending = {Path(name).resolve() for name in names}
    # The build leaves out a few files, such as the package tests' consumer.
    for file in pending - flags_of.keys():
        flags_of[file] = [*flags_of[ROOT / "compiler/compile.cpp"], f"-I{build}/include"]

    printed: set[str] = set()
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for most in GROUP_SIZES:
            groups = groups_of(pending, flags_of, most)
            if groups:
                print(f"clang-tidy: {len(pending)} files in {len(groups)} groups", flush=True)
            pending = set()
            for doubtful, reports in pool.map(lambda group: check(group, flags_of), groups):
                pending |= doubtful
                for report in reports:
                    if report and report not in printed:
                        printed.add(report)
                        print(report, end="", flush=True)
    return 1 if printed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
