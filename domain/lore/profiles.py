"""The biography and picture of a character or a house."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in
from domain.core.facts import Fact, Mention, fact
from domain.core.fields import CharacterId, DynastyId, _printable
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import players_behind, require_control, require_house
from domain.dynasty.people import Character, Dynasty, house, who
from domain.moderation.pictures import Digest, require_not_removed

MAX_BIOGRAPHY = 10_000
Biography = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_BIOGRAPHY), AfterValidator(_printable)
]


class Profile(Record, frozen=True):
    """A biography and a picture. Its id is the id of the character or the house."""

    # In Markdown.
    biography: str | None = None
    picture: str | None = None


@record("character_profile", listed_as="character_profiles")
class CharacterProfile(Profile, frozen=True):
    """A character's biography and portrait."""

    PLURAL = "characters' biographies and portraits"


@record("dynasty_profile", listed_as="dynasty_profiles")
class DynastyProfile(Profile, frozen=True):
    """A house's written history and its emblem."""

    PLURAL = "houses' histories and emblems"


PROFILES: dict[str, type[Profile]] = {Character.KIND: CharacterProfile, Dynasty.KIND: DynastyProfile}


def _edit(state: State, of: Mention, **changes: str | None) -> None:
    table = state[PROFILES[of.kind]]
    if of.id not in table:
        table.put(PROFILES[of.kind](of.id))
    table.edit(of.id, **changes)


@fact("biography_written")
class BiographyWritten(Fact, frozen=True):
    of: Mention
    text: str | None

    def apply(self, state: State) -> None:
        _edit(state, self.of, biography=self.text)


@fact("picture_set")
class PictureSet(Fact, frozen=True):
    of: Mention
    picture: str | None

    def apply(self, state: State) -> None:
        _edit(state, self.of, picture=self.picture)


class AboutOnesOwn(Action):
    # A regent writes for the house.
    AFFECTS = ("right",)

    character: CharacterId | None = None
    dynasty: DynastyId | None = None
    """Give a character or a house, not both."""

    @property
    def about(self) -> Mention:
        return who(self.character) if self.character else house(self.dynasty or 0)

    def check(self, state: State, actor: Actor) -> None:
        """A house's player also speaks for its dead, and for those whom nobody plays."""
        one = (self.character is None) != (self.dynasty is None)
        require(one, "one_subject", "Give either a character or a house.", "character")
        if self.dynasty:
            require_house(state, actor, self.dynasty, "dynasty")
            return
        person = state[Character][self.about.id]
        if (person.alive and person.player) or actor.member not in players_behind(state, person.id):
            require_control(state, actor, person.id, "character")


def _current_biography(records: VisibleRecords, given: Input) -> Input:
    about = record_in(records, Character, given.get("character")) or record_in(records, Dynasty, given.get("dynasty"))
    if about is None:
        return {}
    profile = records.get(PROFILES[about.KIND], about.id)
    return {about.KIND: about.id, "text": profile.biography if profile else None}


@action("write_biography", "player", label="Write a biography")
class WriteBiography(AboutOnesOwn):
    """Write the biography of your character or house, in place of any that it has.

    The text is Markdown. A link must lead to http, https or a page of the site. One text may have 2,000 table cells,
    and come to 100,000 characters of HTML. The API gives spoilers as they were typed.

    You can also write for your house's dead. HTML is shown as plain text, and a picture becomes a link. A spoiler,
    written `||like this||` or `>!like this!<`, is covered until a reader taps it. It is not a secret.
    """

    EDITS = Edits(_current_biography)

    text: Biography | None = None
    """Up to 10,000 characters of Markdown: *italics*, **bold**, # headings, lists, quotes, tables and links."""
    erase: bool = False
    """Take the biography down."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        require(self.text or self.erase, "no_text", "Write something, or choose to erase the biography.", "text")

    def decide(self, scene: Scene) -> None:
        scene.record(BiographyWritten(self.about, None if self.erase else self.text))


@action("set_picture", "player")
class SetPicture(AboutOnesOwn):
    """Give your character a portrait, or your house its arms. Uploading a picture does this for you.

    You can upload a JPEG, PNG, WebP or GIF of up to 8 MB. It is reduced to 640 pixels, and loses its camera details and
    location. Past years keep the picture that they had. In a public campaign, a link that you paste into Discord or
    Reddit shows the portrait with a summary.

    A picture is refused if opening it would take more than 160 MB of memory, or if a side is over 30,000 pixels. That
    allows 40 million pixels for a PNG in full colour, 80 million for a GIF or a PNG with a palette, and 10 million for
    a WebP. Any camera's JPEG fits, but a progressive one can have only 15 to 50 million. The log holds only the
    picture's digest, so a backup carries pictures and a log does not.
    """

    FORMLESS = True
    ASKS_FIRST = True

    picture: Digest | None = None
    """The SHA-256 of a picture that this campaign holds. Leave it out to take the picture down."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        require_not_removed(state, self.picture)

    def question(self, state: State) -> str | None:
        return None if self.picture else "The picture will be taken down. To bring it back, you must upload it again."

    def decide(self, scene: Scene) -> None:
        scene.record(PictureSet(self.about, self.picture))
