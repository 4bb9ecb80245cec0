"""Everything that an outsider can ask a server for, found from its own tables of routes, lists and formats."""

import re
import zipfile
from base64 import b64decode
from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import product
from typing import Literal, get_args, get_origin

from msgspec import json

from api.app import all_routers
from cli.commands.files import Format
from domain.core.records import RECORDS, SecretRecord
from domain.core.refusals import Invalid, Refused
from projections.reading.listings import all_listings
from tests.support.twins import CHILD, SURVIVOR, SUSPECTS
from tests.support.village import CAMPAIGN

PEOPLE = (SURVIVOR, CHILD, *SUSPECTS)
YEARS = (1200, 1201)
# One of the suspects is the child's true father.
PAIRS = [{"character": CHILD, "other": id} for id in (SURVIVOR, *SUSPECTS)]
SECRET_KINDS = [kind for kind, cls in RECORDS.items() if issubclass(cls, SecretRecord)]
FORMATS = get_args(Format)

_PARAMETER = re.compile(r"{(\w+)(?::\w+)?}")
_HEX = re.compile(rb"[0-9a-f]{8,64}")
# A feed's ids are hashes of checkpoints, and the metrics time and count the whole test process.
_DERIVED = re.compile(rb"urn:uuid:[0-9a-f-]{36}|^(?:process_|python_|regnal_\w*seconds).*\n", re.MULTILINE)
# A line of the log, as `/notifications` gives it.
_ENCODED = re.compile(rb'(?<="state": ")[A-Za-z0-9+/=]+(?="})')
_TIME = re.compile(rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?")


def routes():
    return [route for router in all_routers() for route in router.routes if "GET" in route.methods]


def _choices(parameter):
    annotation = parameter.field_info.annotation
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def _addresses(route, ids):
    """A route with each telling value in its path. A parameter that is not known here is taken for an id."""
    names = _PARAMETER.findall(route.path)
    values = {"campaign": [CAMPAIGN], "year": YEARS, "format": FORMATS}
    values["name"] = (
        list(all_listings()) if route.path.startswith("/api/") else ["file_plot", "unseal_plot", "approve_plot"]
    )
    values |= {parameter.name: choices for parameter in route.dependant.path_params if (choices := _choices(parameter))}
    # The lists are searched more closely, and more cheaply, by `list_queries`.
    ids = ids[:1] if "name" in names else ids
    return [_PARAMETER.sub("{}", route.path).format(*each) for each in product(*(values.get(n, ids) for n in names))]


def _queries(route, sealed):
    asked = [{"character": id, "player": id, "plot": sealed[0], "done": sealed[2]} for id in SUSPECTS[:2]]
    asked += [{"year": YEARS[0], "q": "Jamukha"}]
    asked += PAIRS if route.path.endswith("/relationship") else []
    if route.path.endswith(("/search", "/candidates")):
        asked += [{"kind": kind, "q": "a"} for kind in SECRET_KINDS]
    return asked + [{each.name: choice} for each in route.dependant.query_params for choice in _choices(each)]


def addresses(ids):
    """Every GET route with each of these in its path, for a quicker walk."""
    return dict.fromkeys(address for route in routes() for address in _addresses(route, ids))


def walk(client, sealed):
    """The reply to every GET route. `sealed` has the ids of secret actions, which are also the ids of secrets."""
    for route in routes():
        asked = _addresses(route, [1])
        replies = [client.get(address) for address in asked]
        yield from replies
        statuses = {reply.status_code for reply in replies}
        if statuses <= {401, 403}:
            continue
        ids = [*sealed, *(range(2, SUSPECTS[-1] + 1) if statuses != {404} else ())]
        yield from (client.get(address) for address in _addresses(route, ids) if address not in asked)
        if _PARAMETER.findall(route.path) == ["campaign"]:
            yield from (client.get(asked[0], params=query) for query in _queries(route, sealed))


@cache
def list_queries(sealed):
    """Every list, by each of its filters in turn, with each value that the filter can take."""
    words = ["sealed", "file_plot", "approve_plot", "plot_filed", "escape", "spying", "open", "Jamukha"]
    found = [(name, {}) for name in all_listings()] + [("relationship", pair) for pair in PAIRS]
    for name, listing in all_listings().items():
        for field in sorted(listing.query.model_fields.keys() - {"limit", "offset", "month"}):
            for value in YEARS if field in ("year", "until") else [*PEOPLE, *sealed, *words]:
                with suppress(Invalid):
                    listing.query.parse({field: value})
                    found.append((name, {field: value}))
    return found


def listed(application, name, query, viewer):
    try:
        return json.encode(application.listed(CAMPAIGN, name, query, viewer))
    except Refused as refusal:
        return f"{refusal.code}: {refusal}".encode()


def digests_of(application):
    """The chain's hashes and the sealed parts' digests, which are salted and so differ whatever is sealed."""
    lines = map(json.decode, application.ledger.store.lines(CAMPAIGN))
    return {digest[:8].encode() for line in lines for digest in (line["hash"], *line["event"].get("sealed", ()))}


def masked(content, digests):
    """Without digests and times. An archive, such as a workbook, is opened first, and so is Base64."""
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            content = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    content = _DERIVED.sub(b"", _ENCODED.sub(lambda found: b64decode(found[0]), content))
    return _TIME.sub(b"TIME", _HEX.sub(lambda found: b"DIGEST" if found[0][:8] in digests else found[0], content))
