"""Reading and driving the view that is on the screen."""

from urllib.parse import urlsplit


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


def column(page, number):
    return shown(page, f"tbody td:nth-child({number})")
