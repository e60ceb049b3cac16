"""Browser windows on a running site, and the accessibility check."""

from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}}


class Windows:
    def __init__(self, chromium, address):
        self.chromium, self.address = chromium, address
        self.contexts, self.errors = [], []

    def open(self, client=None, **options):
        """A window that is signed in as a Django test client is. Options are Playwright's."""
        context = self.chromium.new_context(base_url=self.address, **DESKTOP | options)
        self.contexts.append(context)
        for name, cookie in client.cookies.items() if client else ():
            context.add_cookies([{"name": name, "value": cookie.value, "url": self.address}])
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def serious_findings(page):
    # Axe's preloading copies the stylesheets inline, which the site's own policy forbids.
    options = {"preload": False, "resultTypes": ["violations"]}
    violations = Axe().run(page, options=options).response["violations"]
    return [
        (violation["id"], node["html"][:200])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
