"""The log of a command that keeps running. Hosts paste it into bug reports, so it must hold no secret."""

import logging
import re

# Regnal logs none of these. This is for what a library may quote in an error.
_SECRETS = re.compile(
    r"""
      (?<=rg_)[\w-]{20,}                 # a token, a session or a sign-in link
    | (?<=://)[^/\s]+(?=@)               # the user and password in an address
    | (?<=password=)\S+
    | (?<=/webhooks/)[^\s'"]+
    | (?<=^DETAIL:\ ).+ | (?<=^CONTEXT:\ ).+   # PostgreSQL quotes the row that failed, which may be sealed
    """,
    re.VERBOSE | re.MULTILINE,
)


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))


def keep_log(level: str = "warning") -> None:
    """The level is Regnal's own. Libraries give warnings only, since they log addresses below that."""
    handler = logging.StreamHandler()
    handler.setFormatter(SecretHidingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("api", "application", "ledger", "projections", "workers"):
        logging.getLogger(package).setLevel(level.upper())
