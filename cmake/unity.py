#!/usr/bin/env python3
"""unity.py COMPILER ARGUMENT... is the compiler launcher of a build with SDFC_UNITY.

Most of a file's time goes on templates that its neighbours need too, so CMake joins files in batches. Their local names
may clash, so a batch is compiled as groups of files that share none. A file that still shows an error is compiled
alone, where the error counts. So names need not be unique, and a clash costs only time.
"""
import functools
import re
import subprocess
import sys
from pathlib import Path

TEXT_OR_COMMENT = re.compile(r"""R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'|//[^\n]*""", re.DOTALL)
ANONYMOUS_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.DOTALL | re.MULTILINE)
USING_DECLARATIONS = re.compile(r"^using (?!namespace)([\w:,\s]+);", re.MULTILINE)
BRACKETS = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
INCLUDE = re.compile(r'^#include "(.*\.[ch]pp)"$', re.MULTILINE)


def declared_in(code: str) -> set[str]:
    """The names at the top level."""
    count = 1
    while count:
        code, count = BRACKETS.subn("@", TEXT_OR_COMMENT.sub("", code))
    code = re.sub(r"<[^<>;]*>|=[^,;]*|(?<!:):(?!:)[^@;]*", "@", code)
    return set(re.findall(r"(?<![:\w])(\w+)(?: final)? ?[@;,\[]", code)) - {"template", "const", "operator", "noexcept"}


@functools.cache
def names_of(file: Path) -> tuple[set[str], set[str]]:
    """Those that the file keeps to itself, and all that it spells with no qualifier."""
    text = file.read_text("utf-8")
    local = {name for code in ANONYMOUS_NAMESPACE.findall(text) for name in declared_in(code)}
    local |= {name for names in USING_DECLARATIONS.findall(text) for name in re.findall(r"(\w+)(?:,|$)", names)}
    return local, local | set(re.findall(r"(?<![.\w])(?<!->)(?<!::)\w+", TEXT_OR_COMMENT.sub("", text)))


def strangers(files: list[Path], most: int) -> list[list[Path]]:
    """Groups in which no file spells a local name of another, which it could otherwise hide or overload."""
    groups: list[list[Path]] = []
    for file in files:
        local, spelled = names_of(file)
        for group in groups:
            if len(group) < most and not any(local & names_of(it)[1] or spelled & names_of(it)[0] for it in group):
                group.append(file)
                break
        else:
            groups.append([file])
    return groups


def files_of(source: Path) -> list[Path]:
    """What a source of the build stands for."""
    if source.parent.name != "Unity":
        return [source]
    return [Path(name) for name in INCLUDE.findall(source.read_text("utf-8"))]


def joined(files: list[Path]) -> str:
    # Headers go first, so that they see no file's local names.
    headers = dict.fromkeys(name for file in files for name in INCLUDE.findall(file.read_text("utf-8")))
    return "".join(f'#include "{name}"\n' for name in [*headers, *files])


def compile_batch(command: list[str], files: list[Path]) -> int:
    def after(flag: str) -> int:
        return command.index(flag) + 1

    output = command[after("-o")]
    pending, parts = strangers(files, len(files)), []
    while pending:
        group, part = pending.pop(), f"{output}.{len(parts)}"
        source = group[0] if len(group) == 1 else Path(f"{part}.cpp")
        if len(group) > 1:
            source.write_text(joined(group), "utf-8")
        own = command.copy()
        own[after("-c")], own[after("-o")], own[after("-MF")] = str(source), f"{part}.o", f"{part}.d"
        run = subprocess.run(own, stderr=subprocess.PIPE, text=True, check=False)
        if run.returncode == 0 or len(group) == 1:
            sys.stderr.write(run.stderr)
            if run.returncode != 0:
                return run.returncode
            parts.append(part)
            continue
        print("a group is split, for:", *re.findall(r".*error.*", run.stderr)[:1], flush=True)
        blamed = [file for file in group if re.search(rf"{re.escape(str(file))}:[\d:]+ error", run.stderr)]
        rest = [file for file in group if file not in blamed]
        # An error in a header points at no file.
        pieces = [rest, *([file] for file in blamed)] if blamed else [group[::2], group[1::2]]
        pending += filter(None, pieces)
    # The joined files are newer than the start of this command, so Ninja would take the output for stale.
    rules = "".join(Path(f"{part}.d").read_text("utf-8").replace(f"{part}.cpp", "") for part in parts)
    Path(command[after("-MF")]).write_text(rules, "utf-8")
    return subprocess.call([command[0], "-r", "-nostdlib", *(f"{part}.o" for part in parts), "-o", output])


def main(*command: str) -> int:
    files = files_of(Path(command[command.index("-c") + 1]))
    return compile_batch(list(command), files) if len(files) > 1 else subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
