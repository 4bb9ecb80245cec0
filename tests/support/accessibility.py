"""What is wrong with the page in a browser, for someone who uses a phone, a keyboard or a screen reader."""

from importlib.resources import files
from pathlib import Path

from domain.core.fields import MAX_NAME

PHONE = 360
AXE = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
LOOKS = Path(__file__).with_name("looks.js").read_text("utf-8")
LONG_NAMES = Path(__file__).with_name("long_names.js").read_text("utf-8")

# Colour is all that differs in the dark. axe leaves its rule for the size of targets off unless it is asked.
_AXE_OPTIONS = {
    "light": {"rules": {"target-size": {"enabled": True}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
}
_RUN_AXE = """async (options) => {
  const { violations } = await axe.run({ ...options, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .slice(0, 3)
    .map(({ html }) => `axe's ${id}: ${html.slice(0, 160)}`));
}"""


def faults_of(page, with_axe=True):
    """In light and in dark, with everything unfolded. Of axe-core's findings, the serious and critical ones count."""
    faults = []
    if with_axe:
        page.evaluate(AXE)
    for scheme, options in _AXE_OPTIONS.items():
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(LOOKS)[:5] + (page.evaluate(_RUN_AXE, options) if with_axe else [])
        faults += [f"{scheme}: {fault}" for fault in found]
    return faults


def too_wide_with_long_names(page, names):
    """Replace these names with the longest and widest that is allowed, and list what then sticks out of the page."""
    return page.evaluate(LONG_NAMES, [sorted(names, key=len, reverse=True), "W" * MAX_NAME])


def names_in(application, campaign):
    """The name of the campaign, of each member, and of every kind of record that has one."""
    with application.ledger.state(campaign) as state:
        names = {getattr(record, "name", None) for table in state.tables.values() for record in table}
    with application.read(campaign) as reader:
        names |= {reader.name, *application.accounts.names(campaign).values()}
    return {name for name in names if name and isinstance(name, str)}
