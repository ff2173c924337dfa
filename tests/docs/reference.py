#!/usr/bin/python3
"""Writes docs/reference/ from the public declarations in the headers, and their /// comments.

It fails if a field has no comment. With --check it writes nothing, and also fails if a page is out of date.
It needs Debian's python3-clang-22.
"""

import functools
import itertools
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind as Kind, Diagnostic, TranslationUnit

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include/pseudo3d"
FOLDER = ROOT / "docs/reference"
NOTICE = "<!-- tests/docs/reference.py writes this page from the headers. Change those, and run it. -->"

# Each page, with its title and the headers that it covers. A header's folder goes with it.
PAGES = {
    "road": ("The road", ["road", "shapes"]),
    "painters": ("The canvas, the mesh and the atlas", ["canvas", "mesh", "atlas"]),
    "world": ("Levels and worlds", ["world", "walls"]),
    "race": ("Races", ["race"]),
    "view": ("The View, headlights and maps", ["view", "headlights", "minimap"]),
    "level_file": ("Level files", ["level_file"]),
    "raycast": ("Ray casting", ["raycast"]),
}
RECORDS = (Kind.STRUCT_DECL, Kind.CLASS_DECL, Kind.CLASS_TEMPLATE)
TYPES = (*RECORDS, Kind.ENUM_DECL)
FUNCTIONS = (Kind.FUNCTION_DECL, Kind.FUNCTION_TEMPLATE, Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.CONVERSION_FUNCTION)
OTHERS = (Kind.VAR_DECL, Kind.TYPE_ALIAS_DECL, Kind.TYPE_ALIAS_TEMPLATE_DECL, Kind.CONCEPT_DECL)


def parse() -> Cursor:
    source = "".join(f'#include "{path}"\n' for path in sorted(INCLUDE.glob("*.hpp")) + sorted(INCLUDE.glob("*/*.hpp")))
    unit = TranslationUnit.from_source("all.cpp", ["-std=c++20"], [("all.cpp", source)],
                                       TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    if errors := [str(fault) for fault in unit.diagnostics if fault.severity >= Diagnostic.Error]:
        sys.exit("\n".join(errors))
    return unit.cursor


def is_listed(node: Cursor) -> bool:
    """Whether a user can name it, and needs to be told: not so for what is private or deleted, or only copies."""
    if not (node.is_definition() if node.kind in TYPES else node.kind in (*FUNCTIONS, *OTHERS, Kind.FIELD_DECL)):
        return False
    hidden = node.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED) or node.is_deleted_method()
    return not (hidden or node.is_copy_constructor() or node.is_move_constructor() or node.spelling == "operator=")


def declarations(scope: Cursor, seen: set[int] | None = None) -> Iterator[Cursor]:
    """What is listed of `scope` and of its public namespaces, each where it is first declared."""
    seen = set() if seen is None else seen
    for child in scope.get_children():
        if child.kind == Kind.NAMESPACE and child.spelling in ("pseudo3d", "raycast"):
            yield from declarations(child, seen)
        elif scope.kind != Kind.TRANSLATION_UNIT and is_listed(child) and child.canonical.hash not in seen:
            if child.semantic_parent.canonical == scope.canonical:  # and not a member that is defined out here
                seen.add(child.canonical.hash)
                yield child


def header_of(node: Cursor) -> str:
    return Path(node.location.file.name).resolve().relative_to(INCLUDE).as_posix()


@functools.cache
def contents(header: str) -> bytes:
    return (INCLUDE / header).read_bytes()


def written(node: Cursor, start: int | None = None) -> str:
    """A declaration as the header spells it, on one line, without its body, comments and attributes."""
    bodies = [child.extent.start.offset for child in node.get_children() if child.kind == Kind.COMPOUND_STMT]
    text = contents(header_of(node))[start or node.extent.start.offset:min([*bodies, node.extent.end.offset])].decode()
    text = re.sub(r"//.*|/\*|\*/|\[\[\w+\]\]|\b(inline|constexpr|explicit|PSEUDO3D_\w+)\b|= default", "", text)
    return " ".join(text.split())


def name_of(node: Cursor) -> str:
    parent = node.semantic_parent
    return node.spelling if parent.spelling == "pseudo3d" else f"{name_of(parent)}::{node.spelling}"


def meaning(node: Cursor) -> str:
    """The /// comment above a declaration, or the ///< comment on its last line."""
    after = contents(header_of(node))[node.extent.end.offset:].partition(b"\n")[0].decode().partition("///<")[2]
    above = node.raw_comment if (node.raw_comment or "").startswith("/// ") else ""
    text = " ".join((above.replace("///", "") or after).split())
    return re.sub(r"`[^`]*`|[<*]", lambda found: found[0] if found[0][0] == "`" else "\\" + found[0], text)


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def table(head: list[str], rows: Iterable[list[str]]) -> list[str]:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return ["| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|\n" + "\n".join(lines)] if lines else []


def field_groups(record: Cursor) -> list[list[Cursor]]:
    """The fields of each statement, such as `float x = 0, y = 0;`. They have one row, and the comment of the first."""
    fields = [member for member in declarations(record) if member.kind == Kind.FIELD_DECL]
    return [list(group) for _, group in itertools.groupby(fields, lambda field: field.extent.start.offset)]


def field_rows(record: Cursor, links: dict[str, str]) -> Iterator[list[str]]:
    for group in field_groups(record):
        first = group[0]
        kind = written(first).removesuffix(written(first, first.location.offset)).strip()
        names = [name_of(part.referenced) for part in first.get_children() if part.kind == Kind.TYPE_REF
                 and part.location.offset < first.location.offset and "pseudo3d::" in part.spelling]
        link = next((links[name] for name in names if name in links), None)
        defaults = [written(field, field.location.offset).removeprefix(field.spelling).lstrip(" =") for field in group]
        yield [", ".join(code(field.spelling) for field in group), f"[{code(kind)}]({link})" if link else code(kind),
               ", ".join(map(code, defaults if len(set(defaults)) > 1 else defaults[:1])), meaning(first)]


def call_rows(nodes: list[Cursor]) -> list[list[str]]:
    """A row for each declaration. A comment that opens with "These" is also for the bare ones that follow it."""
    rows: list[list[str]] = []
    seen: set[str] = set()
    last_line = 0
    for node in nodes:
        text = written(node)
        if text in seen or re.search(r"\) (const)?&&$", text):  # the same call on a temporary
            continue
        seen.add(text)
        text = code(re.sub(r"(?<=\))( const)? ?&$", r"\1", text))
        if rows and rows[-1][1].startswith("These ") and not meaning(node) and node.extent.start.line == last_line + 1:
            rows[-1][0] += "<br>" + text
        else:
            rows.append([text, meaning(node)])
        last_line = node.extent.end.line
    return rows


def with_nested(node: Cursor) -> list[Cursor]:
    return [node, *(inner for member in declarations(node) if member.kind in TYPES for inner in with_nested(member))]


def type_blocks(node: Cursor, links: dict[str, str]) -> list[str]:
    blocks = [f"### {name_of(node)}", meaning(node)]
    if node.kind == Kind.ENUM_DECL:
        values = [child for child in node.get_children() if child.kind == Kind.ENUM_CONSTANT_DECL]
        return blocks + table(["Value", "Meaning"], ([code(value.spelling), meaning(value)] for value in values))
    if node.kind == Kind.CLASS_TEMPLATE:
        blocks.append(code(written(node).partition(" {")[0]))
    blocks += [f"It also has the fields of {code(name_of(base.referenced))}, which come first."
               for base in node.get_children() if base.kind == Kind.CXX_BASE_SPECIFIER and node.kind == Kind.STRUCT_DECL]
    blocks += table(["Field", "Type", "Default", "Meaning"], field_rows(node, links))
    members = [member for member in declarations(node) if member.kind in (*FUNCTIONS, *OTHERS)]
    return blocks + table(["Member", "Meaning"], call_rows(members))


def page_text(title: str, nodes: list[Cursor], links: dict[str, str]) -> str:
    blocks = [NOTICE, f"# {title}", "[The index](README.md) has every name, and says how to read these tables."]
    for header in dict.fromkeys(map(header_of, nodes)):
        own = [node for node in nodes if header_of(node) == header]
        blocks.append(f"## {header}")
        blocks += table(["Declaration", "Meaning"], call_rows([node for node in own if node.kind not in TYPES]))
        for node in own:
            if node.kind in TYPES:
                blocks += [block for part in with_nested(node) for block in type_blocks(part, links)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def address(page: str, heading: str) -> str:
    return f"{page}.md#" + re.sub(r"\W", "", heading.lower())


def index_text(pages: dict[str, list[Cursor]]) -> str:
    blocks = [NOTICE, "# Reference", """\
Every public name, all in namespace `pseudo3d`. A header in a folder comes with the header that has the folder's name,
except `race/recording.hpp`, `world/center_line.hpp` and `level_file/center_lines.hpp`, which you include yourself.

Fields are listed in the order in which C++ wants them in braces: `{.segments = 80, .curve = 3}` compiles, and the
reverse does not. A default of `{}` is an empty list or string, an `optional` with no value, or a struct with its own
defaults. Unless a row says otherwise, lengths are in world units, angles in degrees and times in seconds. The
[glossary](../glossary.md) explains the words."""]
    for page, nodes in pages.items():
        places = {name_of(node): address(page, name_of(node) if node.kind in TYPES else header_of(node))
                  for node in reversed(nodes)}
        blocks.append(f"## [{PAGES[page][0]}]({page}.md)")
        blocks.append(", ".join(f"[`{name}`]({places[name]})" for name in sorted(places)))
    return "\n\n".join(blocks) + "\n"


def sort_into_pages(nodes: list[Cursor]) -> dict[str, list[Cursor]]:
    tops = [top for _, headers in PAGES.values() for top in headers]
    pages: dict[str, list[Cursor]] = {page: [] for page in PAGES}

    def top_of(node: Cursor) -> str:
        top = re.split(r"[/.]", header_of(node))[0]
        return top if top in tops else sys.exit(f"{header_of(node)} declares {name_of(node)}: add it to PAGES")

    for node in sorted(nodes, key=lambda node: (tops.index(top_of(node)), header_of(node))):
        pages[next(page for page in PAGES if top_of(node) in PAGES[page][1])].append(node)
    return pages


def main() -> int:
    pages = sort_into_pages(list(declarations(parse())))
    types = [(page, part) for page, nodes in pages.items() for node in nodes if node.kind in TYPES
             for part in with_nested(node)]
    links = {name_of(node): address(page, name_of(node)) for page, node in types}
    texts = {FOLDER / f"{page}.md": page_text(PAGES[page][0], nodes, links) for page, nodes in pages.items()}
    texts[FOLDER / "README.md"] = index_text(pages)

    faults = [f"{header_of(field)}: {name_of(field)} has no /// comment" for _, node in types
              for field, *_ in field_groups(node) if not meaning(field)]
    for path, text in texts.items():
        if "--check" not in sys.argv:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            faults.append(f"{path.relative_to(ROOT)} is out of date: run tests/docs/reference.py")
    print(*faults, f"{len(types)} types in the reference: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
