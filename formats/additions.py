"""What an import adds, in words."""

from collections.abc import Iterator

from domain.core.records import Record
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.geography.places import Place
from domain.geography.routes import Route
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item
from domain.realm.tax import Realm
from domain.realm.tenure import terms_in_words
from domain.realm.territories import Grant, Territory
from domain.realm.treasury import Treasury
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from domain.titles.fealty import Fealty
from domain.titles.titles import PASSINGS, Tenure, Title
from domain.war.armies import Army, Levy, warriors
from domain.war.battles import Battle
from domain.war.leaders import Wound
from domain.war.sieges import Siege
from domain.war.wars import War
from formats.reports import Addition
from projections.reading.names import lifespan


def additions_to(state: State) -> Iterator[Addition]:
    """For a state with a step under way."""
    for change in sorted(state.changes(), key=lambda change: change.kind):
        if change.before is None and change.after and (addition := _described(state, change.after)):
            yield addition


def value_added(state: State, field: OwnField, subject: int, value: str) -> Addition:
    about = state.tables[field.on][subject].title
    return Addition("secret value" if field.secret else "field value", f"{field.name} of {about}", value[:100])


def _described(state: State, record: Record) -> Addition | None:
    def name(id: int | None) -> str:
        return state[Character][id].name if id else "no one"

    def land(id: int) -> str:
        return state[Territory][id].name

    match record:
        case Character():
            house, parents = state[Dynasty].get(record.dynasty), " and ".join(map(name, record.parents))
            details = (
                record.sex,
                lifespan(record),
                f"House {house.name}" if house else "",
                parents and f"child of {parents}",
            )
            return Addition("character", record.name, ", ".join(filter(None, details)))
        case Dynasty():
            seat = f"headed by {name(record.head)}" if record.head else record.seat
            return Addition("house", record.name, f"{seat}, {record.law.replace('_', ' ')}")
        case Marriage():
            ended = f"ended by {record.ended_by}" if record.ended_by else ""
            return Addition("marriage", " and ".join(map(name, record.partners)), ended)
        case Territory():
            return Addition("territory", record.name, f"yields {record.yearly_yield:,}, held by {name(record.holder)}")
        case Grant():
            terms = f"from {name(record.liege)} to {name(record.vassal)}, {terms_in_words(record.share, record.powers)}"
            return Addition("grant", state[Territory][record.territory].name, terms)
        case Title():
            held = f"held by {name(record.holder)}" if record.holder else "vacant"
            return Addition("title", record.name, f"{record.rank}, {held}, passes {PASSINGS[record.passes]}")
        case Tenure(of_old=True):
            return Addition("past holder", state[Title][record.title_id].name, name(record.holder))
        case Fealty():
            liege = state.tables[record.to.kind][record.to.id].title
            return Addition("oath", state[Dynasty][record.id].name, f"to {liege}, with {record.share}% of its tax")
        case Betrothal():
            return Addition("betrothal", " and ".join(map(name, record.couple)))
        case Wardship():
            return Addition(record.kind, name(record.ward), f"kept by {name(record.guardian)}")
        case Treasury():
            return Addition("balance", name(record.id) if record.id else "Unclaimed", f"{record.balance:,}")
        case Item():
            return Addition("item", record.name, f"{record.use} +{record.bonus}, held by {name(record.holder)}")
        case Captive():
            return Addition("captive", name(record.id), f"held by {name(record.captor)}")
        case Place():
            return Addition("place", land(record.id), record.ground or "")
        case Route():
            return Addition("route", " to ".join(map(land, record.ends)), f"{record.days:,} days")
        case Levy() if record.size is not None or record.lost or record.journeys:
            return Addition("levy", land(record.id), f"{record.lost:,} lost, {record.returning:,} on the way home")
        case War():
            return Addition("war", record.name, " against ".join(name(side[0]) for side in record.sides))
        case Army():
            return Addition(
                "army", record.name, f"{warriors(record.size)} of {name(record.lord)} in {land(record.place)}"
            )
        case Siege():
            return Addition("siege", land(record.id), f"by {name(record.besieger)}")
        case Battle():
            return Addition("battle", record.name, "held" if record.held else "waiting")
        case Wound():
            return Addition("wound", name(record.id), f"until {record.healed}")
        case Realm():
            return Addition("state", record.name)
        case OwnField():
            return Addition("field", record.name, f"seen by {record.seen_by.replace('_', ' ')}")
        case FieldValue():
            return value_added(state, state[OwnField][record.field], record.subject, record.value)
    return None
