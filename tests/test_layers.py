"""Nothing imports from above itself. docs/architecture.md has the same order."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"errors", "wording"},
    {"core"},
    {"cpu_fallback", "cuda", "checks", "files"},
    {"words"},
    {"language", "solvers"},
    {"strategies", "minimax"},
    {"simulation"},
    {"games", "plots"},
    {"api"},
    {"web", "env"},
    {"cli"},
]
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer}


def imported_parts(part):
    place = ROOT / part if part == "cpu_fallback" else ROOT / "gpu_hangman" / part
    files = list(place.rglob("*.py")) or list(place.parent.glob(f"{part}.py"))
    modules = []
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
    paths = (module.removeprefix("gpu_hangman.") for module in modules if "." in module)
    return {path.split(".")[0] for path in paths} & HEIGHT.keys() - {part}


def test_every_part_has_a_layer():
    parts = {path.stem for path in (ROOT / "gpu_hangman").iterdir() if path.suffix != ".typed"}
    assert {part for part in parts if not part.startswith("_")} <= HEIGHT.keys()


@pytest.mark.parametrize("part", sorted(HEIGHT))
def test_imports_only_from_below(part):
    assert [other for other in imported_parts(part) if HEIGHT[other] >= HEIGHT[part]] == []


def test_the_cpu_back_ends_import_only_the_core():
    assert imported_parts("cpu_fallback") == {"core", "errors"}


def test_plots_draw_what_they_are_handed():
    assert not imported_parts("plots") & {"simulation", "words", "strategies"}
