"""Prints the licences of all that is linked into the game, for this machine's platform.

Each crate is searched to its depths, since several carry C libraries and fonts under terms of their own.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(licen[cs]e|unlicense|copying|copyright|notice)", re.IGNORECASE)
NOT_LINKED = {"tests", "examples", "benches"}
# A crate that ships no text must offer one of these: the first two are in the archive, and the last asks for none.
NEEDS_NO_TEXT = re.compile(r"\b(MIT|Apache-2\.0|CC0-1\.0)\b")
RULE = "=" * 100


class Package(TypedDict):
    name: str
    version: str
    source: str | None
    license: str | None
    authors: list[str]
    manifest_path: str


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--features", "steam"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked() -> list[Package]:
    tree = cargo("tree", "--package", "underhush", "--edges", "normal,no-proc-macro", "--prefix", "none")
    wanted = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages: list[Package] = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    return [each for each in packages if each["source"] and (each["name"], "v" + each["version"]) in wanted]


def texts(package: Package) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    return [
        path.read_text(encoding="utf-8", errors="replace").strip()
        for path in sorted(folder.rglob("*"))
        if LICENCE_FILE.match(path.name)
        and path.is_file()
        and path.suffix != ".rs"
        and NOT_LINKED.isdisjoint(path.relative_to(folder).parts)
    ]


def main() -> None:
    lines = [(ROOT / "packaging" / "notices.txt").read_text(encoding="utf-8"), RULE, "Crates", ""]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for package in linked():
        name, found = f"{package['name']} {package['version']}", texts(package)
        if not found and not NEEDS_NO_TEXT.search(package["license"] or ""):
            sys.exit(f"error: {name} ships no text for its licence, {package['license']}")
        authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in package["authors"])
        lines.append(f"{name}: {package['license']}" + (f". By {authors}" if authors else ""))
        for text in found:
            holders[text].append(name)
    for text, names in holders.items():
        lines += ["", RULE, ", ".join(names), "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
