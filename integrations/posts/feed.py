"""The chronicle as an Atom feed (RFC 4287): an entry for each of the latest actions with public news."""

from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from application.application import Application
from domain.core.actors import Actor
from integrations.posts.bulletins import Bulletin, in_public, of_action
from integrations.posts.copies import home_of
from projections import tables
from projections.reading.reader import Reader, shared
from projections.reading.rolls import ActionView, action_numbered

ENTRIES = 30
ITEMS_PER_ENTRY = 100
MEDIA_TYPE = "application/atom+xml"


def atom_feed(application: Application, campaign: str, viewer: Actor, reached_at: str | None = None) -> bytes:
    application.admit(campaign, viewer)
    home = home_of(application, campaign, reached_at) or f"/c/{campaign}"
    with in_public(application, campaign) as reader:
        return feed_in(reader, home)


def feed_in(reader: Reader, home: str) -> bytes:
    """The reader must be a stranger's, because the feed is the same for everyone."""
    latest = _latest_with_news(reader)
    feed, updated = Element("feed", xmlns="http://www.w3.org/2005/Atom"), action_numbered(reader, latest[0]).at
    _head(feed, _id(action_numbered(reader, 1), "campaign"), reader.name, updated, home)
    SubElement(feed, "link", rel="self", type=MEDIA_TYPE, href=f"{home}/feed.atom")
    SubElement(SubElement(feed, "author"), "name").text = reader.name
    for id in latest:
        entry, (*head, content) = SubElement(feed, "entry"), _entry(reader, id, home)
        _head(entry, *head)
        SubElement(entry, "content", type="html").text = content
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


@shared
def _entry(reader: Reader, action: int, home: str) -> tuple[str, str, str, str, str]:
    """Its id, title, time, address and content."""
    bulletin = of_action(reader, taken := action_numbered(reader, action), ITEMS_PER_ENTRY, full=True)
    return _id(taken, "action"), bulletin.title, taken.at, f"{home}/{bulletin.page}", _content(bulletin, home)


def _latest_with_news(reader: Reader) -> list[int]:
    """Hops back along the chronicle an action at a time, so a long history costs nothing. A quiet year is news too."""
    lines, actions = tables.chronicle.c, tables.actions.c
    turns = reader.select(tables.actions, actions.id).where(actions.name == "advance", actions.status == "done")
    found = {id for (id,) in reader.rows(turns.order_by(actions.id.desc()).limit(ENTRIES))}
    newest, before = reader.select(tables.chronicle, lines.action).order_by(lines.position.desc()), reader.position + 1
    for _ in range(ENTRIES):
        if not (earlier := reader.rows(newest.where(lines.position < before).limit(1))):
            break
        found.add(before := earlier[0].action)
    return sorted(found, reverse=True)[:ENTRIES]


def _id(taken: ActionView, kind: str) -> str:
    """Made from the checkpoint, so it stays the same when the campaign moves to another server."""
    return uuid5(NAMESPACE_URL, f"regnal:{kind}:{taken.checkpoint}").urn


def _head(parent: Element, id: str, title: str, updated: str, page: str) -> None:
    for tag, text in {"id": id, "title": title, "updated": updated}.items():
        SubElement(parent, tag).text = text
    SubElement(parent, "link", rel="alternate", type="text/html", href=page)


def _content(bulletin: Bulletin, home: str) -> str:
    body = Element("div")
    for paragraph in bulletin.lead:
        SubElement(body, "p").text = paragraph
    bullets, section = SubElement(body, "ul"), ""
    for item in bulletin.items:
        if item.section != section:
            if not len(bullets):
                body.remove(bullets)
            SubElement(body, "h3").text = section = item.section
            bullets = SubElement(body, "ul")
        bullet = SubElement(bullets, "li")
        bullet.text = f"{item.text} "
        if item.roll:
            SubElement(bullet, "a", href=f"{home}/rolls/{item.roll}").text = f"(roll {item.roll})"
        if item.details:
            details = SubElement(bullet, "ul")
            for detail in item.details:
                SubElement(details, "li").text = detail
    if bulletin.more:
        SubElement(SubElement(bullets, "li"), "a", href=f"{home}/{bulletin.page}").text = f"And {bulletin.more:,} more"
    SubElement(body, "p").text = f"Checkpoint {bulletin.checkpoint}"
    return tostring(body, "unicode", method="html")
