"""Reading and driving the view that is on the screen."""

import os
import shlex
from urllib.parse import urlsplit

FOCUS_IS_UNCOVERED = """() => {
  const { left, right, top } = document.activeElement.getBoundingClientRect();
  return document.activeElement.contains(document.elementFromPoint((left + right) / 2, top + 2));
}"""


def shown(page, selector):
    return page.locator(f"section:not([hidden]) {selector}")


def field(page, name):
    return shown(page, f"[name={name}]")


def submit(page, **values):
    for name, value in values.items():
        field(page, name).fill(str(value))
    shown(page, ".primary").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_view(page, name):
    page.locator("nav").get_by_role("link", name=name, exact=True).click()


def shared_link(page):
    return urlsplit(page.url).fragment


def printed_command(page):
    return arguments_of(shown(page, ".command").first.inner_text())


def arguments_of(command):
    """The arguments of a command that the page prints, as a shell would pass them."""
    program, *arguments = shlex.split(command.replace(os.sep, "/"))  # shlex drops backslashes
    assert program == "gpu-hangman"
    return arguments


def column(page, number):
    return shown(page, f"tbody td:nth-child({number})")
