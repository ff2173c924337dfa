#!/usr/bin/env python3
"""Checks that the manual's code is compiled code whose names are declared on its page, that its links lead somewhere,
and that each header's example compiles."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'\]\(([^)\s]+)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: +(\S+)', re.MULTILINE)
NOT_NAMES = re.compile(r'//.*|^#.*|"[^"\n]*"|\'.\'|\b\d[\w.\']*|\[\[\w+\]\]', re.MULTILINE)
KEYWORDS = set("""auto bool char class const constexpr continue double else enum false float for if inline int namespace
    nullptr pseudo3d return static static_cast struct template throw true void while""".split())


def unindented(text):
    """Whole lines, so that one such text is inside another only as a run of whole lines."""
    return "\n" + "".join(line.strip() + "\n" for line in text.strip().splitlines())


def place(path, text, offset):
    line = text.count("\n", 0, offset) + 1
    return f"{path.relative_to(ROOT)}:{line}"


def prose(text):
    """`text` with its code blanked out, and everything else where it was."""
    def blank(match):
        return re.sub(r"[^\n]", " ", match[0])
    return re.sub(r"`[^`\n]*`", blank, FENCE.sub(blank, text))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def excerpt_faults(page, sources):
    text = page.read_text()
    for block in FENCE.finditer(text):
        if block[1] in ("cpp", "c++") and not any(unindented(block[2]) in source for source in sources):
            yield f"{place(page, text, block.start())}: this code is not an excerpt of any compiled file"


def undeclared_faults(page):
    """Finds variables and functions from nowhere. A name counts as declared if it follows a type, or is in a list."""
    blocks = [block[2] for block in FENCE.finditer(page.read_text()) if block[1] in ("cpp", "c++")]
    code = NOT_NAMES.sub("0", "\n".join(blocks))
    declared = set(re.findall(r"(?<!return)(?<=[\w>])[&*]? (\w+)", code))
    lists = re.findall(r"enum[\w ]*\{(.*?)\}|auto&? \[(.*?)\]", code)
    declared.update(re.findall(r"\w+", str(lists)), re.findall(r", (\w+)(?: =|\{)", code))
    used = set(re.findall(r"(?<![\w.])(?<!::)(?<!->)[a-z]\w*\b(?!::)", code))
    for name in sorted(used - declared - KEYWORDS):
        yield f"{page.relative_to(ROOT)}: its code uses `{name}`, which the page does not declare"


def link_faults(page):
    text = prose(page.read_text())
    for link in LINK.finditer(text):
        address = link[link.lastindex]
        if re.match(r"[a-z]+:", address):
            continue
        path, _, anchor = unquote(address).partition("#")
        target = (page.parent / path).resolve() if path else page
        if not target.is_relative_to(ROOT) or not target.exists():
            yield f"{place(page, text, link.start())}: there is no {path}"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield f"{place(page, text, link.start())}: there is no heading for {address}"


def opening_example(header):
    """The indented blocks of a header's first comment, less those with no statement, which are diagrams."""
    comment = header.read_text().partition("\n#ifndef")[0] + "\n"
    blocks = re.findall(r"(?:^//     .*\n)+", comment, re.MULTILINE)
    return re.sub(r"^//     ", "", "".join(b for b in blocks if re.search(r"; *(//.*)?$", b, re.MULTILINE)),
                  flags=re.MULTILINE)


def example_source(header):
    """The example in a namespace of its own, and marked so that errors name its header."""
    example = opening_example(header)
    defines_function = re.search(r"^\w[\w:<>&* ]* \w+\(.*\) \{", example, re.MULTILINE)
    body = example if defines_function else f"void example() {{\n{example}}}\n"
    return f'namespace {header.stem}_example {{\n#line 1 "the example in {header.name}"\n{body}}}\n'


def example_faults(headers):
    start = "".join(f"#include <pseudo3d/{header.name}>\n" for header in headers) + '#include "assumed.hpp"\n'
    start += '#include "excerpts.hpp"\n'
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", f"-I{ROOT}/tests/docs", "-xc++", "-"]
    source = start + "".join(map(example_source, headers))
    result = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
    if result.returncode != 0:
        yield ("excerpts.hpp or a header's opening example does not compile. Names that the latter takes for granted "
               f"belong in tests/docs/assumed.hpp.\n{result.stderr}")


def main():
    pages = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
    headers = sorted(ROOT.glob("include/pseudo3d/*.hpp"))
    sources = [unindented(path.read_text())
               for folder in ("include", "examples", "tests") for path in (ROOT / folder).rglob("*.[ch]pp")]
    faults = [fault for page in pages
              for fault in (*excerpt_faults(page, sources), *undeclared_faults(page), *link_faults(page))]
    faults += example_faults(headers)
    print(*faults, f"{len(pages)} pages and {len(headers)} headers checked: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
