"""Chromium, and the site served on loopback from this process."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from playwright.sync_api import sync_playwright

from api.app import create_app
from cli.references import REFERENCES
from tests.support.servers import eventually, program
from workers.in_process import working_in_background

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def serving(idle):
    with socket.create_server(("127.0.0.1", 0)) as listener, working_in_background(idle) as application:
        server = uvicorn.Server(
            uvicorn.Config(create_app(application, REFERENCES), log_level="warning", timeout_graceful_shutdown=2)
        )
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Site:
    def __init__(self, browser, application, url):
        self.browser, self.application, self.url = browser, application, url
        self.contexts, self.errors = [], []

    def visitor(self, width=1280, **options):
        """A page in a browser profile of its own. A script error or a breach of the content policy fails the test."""
        context = self.browser.new_context(base_url=self.url, viewport={"width": width, "height": 900}, **options)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.errors.append(note.text))
        return page

    def signed_in(self, campaign, member, **options):
        page = self.visitor(**options)
        page.goto(f"/sign-in/{self.application.accounts.issue(campaign, member, 'link')}")
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(f"**/c/{campaign}**")
        return page


def cookie_for(application, campaign, member):
    """The headers of a signed-in member, for a client that is no browser."""
    return {"Cookie": f"regnal-in-{campaign}={application.accounts.issue(campaign, member, 'session')}"}


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def fill_in_a_campaign(page, address):
    """The owner's form for a new campaign."""
    typed = {"Title": "The Red Steppe", "Address": address, "Opening year": "1200", "Your name": "Mod"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
