"""The examples in the README and the manual run, and print what they are shown to print."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

BLOCK = re.compile(r"^ *```(sh|console|python)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
# These need a GPU, a cluster, a download or a new environment, or never end. Other tests have them.
NOT_RUN = re.compile(
    r"^(make|python3?|pip|dask|\.|benchmarks/\S+) |cuda|--scheduler|gpu-hangman serve|frequent\.txt"
)
NEEDS_A_SHELL = re.compile(r"[|<>*${]|\n")
# Added to the commands that take more than a few seconds, unless their output is shown.
SHORTER = {
    "gpu-hangman benchmark": "--words children --backends python --seconds 0.01",
    "gpu-hangman equilibrium": "--timeout 0.1",
    "gpu-hangman grade ": "--games 2",
    "gpu-hangman hardest": "--length 12 --top 1",
    "gpu-hangman optimal": "--width 1",
    "gpu-hangman pick": "--length 12",
    "gpu-hangman review": "--timeout 0.1",
    "gpu-hangman simulate --games 2000": "--length 12",
    "gpu-hangman worst-case": "--length 10-12",
    "gpu-hangman verify": "--words children --sample 1 --games 2",
}
A_TIME = re.compile(r"in [\d.]+ s: [\d,]+ games")


def commands_in(kind, block):
    """With the lines that each is shown to print, if any."""
    block = block.replace("\\\n", " ")
    if kind == "sh":
        return [(found[0], None) for found in re.finditer(r"(?ms)^for .*?^done$|^[^\n]+", block)]
    shown = (part.partition("\n") for part in re.split(r"(?m)^\$ ", block)[1:])
    return [(command, output.splitlines()) for command, _, output in shown]


def shortened(command):
    more = next((more for start, more in SHORTER.items() if f"{command} ".startswith(start)), "")
    for flag in re.findall(r"--[\w-]+", more):
        command = re.sub(rf" {flag} \S+", "", command)
    return f"{command} {more}"


def as_compared(lines):
    return [" ".join(A_TIME.sub("", line).split()) for line in lines if line.strip("─ ")]


@pytest.fixture
def run(cli):
    def run_command(command):
        if not command.startswith("gpu-hangman") or NEEDS_A_SHELL.search(command):
            function = f'gpu-hangman() {{ "{sys.executable}" -m gpu_hangman "$@"; }}'
            script = f"set -eo pipefail; {function}\n{command}"
            done = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8")
            return done.returncode, done.stderr + done.stdout
        result = cli(*shlex.split(command)[1:], input="")
        return result.exit_code, result.stderr + result.stdout

    return run_command


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a Unix shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for found in BLOCK.finditer(text):
        kind, block = found[1], textwrap.dedent(found[2])
        if saved := re.search(r"Save this as `(\S+)`:\s*$", text[: found.start()]):
            Path(saved[1]).write_text(block, "utf-8")
        elif kind == "python" and not NOT_RUN.search(block):
            exec(block, names)
        for command, shown in commands_in(kind, block) if kind != "python" else ():
            if NOT_RUN.search(command):
                continue
            command = re.sub(r" +#.*", "", command)
            status, printed = run(command if shown else shortened(command))
            assert status == 0, (command, printed)
            printed = as_compared(printed.splitlines())
            assert [line for line in as_compared(shown or []) if line not in printed] == [], command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
