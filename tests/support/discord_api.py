"""Discord's API on loopback. It holds what it is sent to the documented limits, and to Discord's own schemas."""

import json
import re
import secrets
import time
from base64 import b64encode
from collections import defaultdict
from functools import cache
from itertools import count
from urllib.parse import parse_qsl, urlencode

import jsonschema_rs
from nacl.signing import SigningKey

from tests.support.servers import SHARED
from tests.support.services import Reply, Service, parts_of, slow_down

SPEC = SHARED / "discord" / "openapi.json"
APP_ID, BOT_TOKEN, CLIENT_SECRET = "900000000000000001", "b0t.T0KEN-of_the-app", "the-client-s3cret"
PRIVATE = 64
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"


@cache
def _spec():
    return json.loads(SPEC.read_text())


@cache
def _validator(method, path):
    schema = _spec()["paths"][path][method.lower()]["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema_rs.validator_for(schema | {"components": _spec()["components"]})


def breaches_of_schema(method, path, body):
    return [error.message[:300] for error in _validator(method, path).iter_errors(body)] if SPEC.exists() else []


def size(text):
    return len(text.encode("utf-16-le")) // 2


def buttons_of(message):
    return [button for row in message.get("components", ()) for button in row["components"]]


def breaches_of_message(message):
    buttons, rows = buttons_of(message), message.get("components", ())
    ids = [button["custom_id"] for button in buttons if "custom_id" in button]
    limits = {
        "1 to 2,000 characters": 0 < size(message.get("content", "")) <= 2_000,
        "5 rows of 1 to 5 buttons": len(rows) <= 5 and all(0 < len(row["components"]) <= 5 for row in rows),
        "labels of 80": all(0 < size(button["label"]) <= 80 for button in buttons),
        "distinct ids of 100": len(set(ids)) == len(ids) and all(size(id) <= 100 for id in ids),
        "a link or an id": all((b["style"] == 5) == ("url" in b) != ("custom_id" in b) for b in buttons),
        "a nonce of 25": len(message.get("nonce", "")) <= 25,
        "no mention parsed": message.get("allowed_mentions", {}).get("parse") == [],
    }
    return [limit for limit, holds in limits.items() if not holds]


def breaches_of_command(command):
    options = command["options"]
    required, names = [option["required"] for option in options], [option["name"] for option in options]
    texts = [each[key] for each in (command, *options) for key in ("name", "description")]
    texts += [text for option in options for choice in option.get("choices", ()) for text in choice.values()]
    limits = {
        "lower-case names of 32": all(re.fullmatch(r"[a-z0-9_-]{1,32}", name) for name in (command["name"], *names)),
        "descriptions of 100": all(0 < size(each["description"]) <= 100 for each in (command, *options)),
        "25 distinct options": len(set(names)) == len(names) <= 25,
        "required options first": required == sorted(required, reverse=True),
        "choices or autocomplete": not any("choices" in option and option.get("autocomplete") for option in options),
        "8,000 characters": sum(map(size, texts)) <= 8_000,
    }
    return [f"/{command['name']}: {limit}" for limit, holds in limits.items() if not holds]


def error(status, code, message):
    return Reply(status, {"message": message, "code": code})


class DiscordApi(Service):
    """`breaches` lists whatever Discord would have refused as malformed. A test ends by finding it empty."""

    def __init__(self):
        super().__init__()
        self.key, self.ids, self.breaches = SigningKey.generate(), count(1_300_000_000_000_000_000), []
        self.commands, self.codes, self.nonces = {}, {}, set()
        self.join_request = {"id": APP_ID, "name": "Regnal", "verify_key": self.key.verify_key.encode().hex()}
        # By an interaction's token, its messages. By a user's id, their direct messages.
        self.replies, self.direct, self.closed = {}, defaultdict(list), set()
        # Every message that a channel could see.
        self.public, self._sent_at = [], defaultdict(list)

    @property
    def settings(self):
        given = {"APP_ID": APP_ID, "PUBLIC_KEY": self.join_request["verify_key"], "API": f"{self.origin}/api/v10"}
        given |= {"BOT_TOKEN": BOT_TOKEN, "CLIENT_SECRET": CLIENT_SECRET}
        return {f"REGNAL_DISCORD_{name}": value for name, value in given.items()}

    def signed(self, body, age=0):
        stamp = str(int(time.time()) - age)
        return {
            "X-Signature-Timestamp": stamp,
            "X-Signature-Ed25519": self.key.sign(stamp.encode() + body).signature.hex(),
        }

    def agree(self, address, user):
        """Where a browser is sent once its user has agreed to sign in."""
        page, _, query = address.partition("?")
        asked, code = dict(parse_qsl(query)), secrets.token_hex()
        assert page == f"{self.origin}/oauth2/authorize"
        assert (asked["response_type"], asked["client_id"], asked["scope"]) == ("code", APP_ID, "identify")
        self.codes[code] = (user, asked["redirect_uri"])
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def malformed(self, method, path, body, breaches=()):
        found = [*breaches, *breaches_of_schema(method, path, body)]
        self.breaches += [f"{method} {path}: {breach}" for breach in found]
        return found and error(400, 50035, "Invalid Form Body")

    def show(self, message, private):
        shown = message | {"private": private}
        if not private:
            self.public.append(shown)
        return shown

    def answer(self, method, url, body, headers):
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", headers["User-Agent"]) or not url.path.startswith("/api/v10/"):
            self.breaches.append(f"{url.path} as {headers['User-Agent']}")
            return error(403, 40333, "Internal network error")
        match method, url.path.split("/")[3:]:
            case "POST", ["oauth2", "token"]:
                return self._grant(dict(parse_qsl(body.decode())), headers)
            case "GET", ["users", "@me"] if (token := headers["Authorization"]).startswith("Bearer for-"):
                return Reply(200, {"id": token.removeprefix("Bearer for-"), "username": "someone"})
            case _, ["webhooks", app, token, *rest]:
                if app != APP_ID or token not in self.replies:
                    return error(404, 10015, "Unknown Webhook")
                return self._reply(
                    method, ORIGINAL if rest else FOLLOW_UP, self.replies[token], *parts_of(body, headers)
                )
            case _, path if headers["Authorization"] == f"Bot {BOT_TOKEN}":
                return self._for_the_bot(method, path, json.loads(body or "null"))
        return error(401, 0, "401: Unauthorized")

    def _grant(self, form, headers):
        if headers["Authorization"] != f"Basic {b64encode(f'{APP_ID}:{CLIENT_SECRET}'.encode()).decode()}":
            return Reply(401, {"error": "invalid_client"})
        if form.get("grant_type") == "client_credentials":
            return Reply(200, {"access_token": "own", "token_type": "Bearer"})
        user, redirect = self.codes.pop(form.get("code"), (None, None))
        if user is None or redirect != form["redirect_uri"]:
            return Reply(400, {"error": "invalid_grant"})
        return Reply(200, {"access_token": f"for-{user}", "token_type": "Bearer"})

    def _reply(self, method, path, messages, message, picture):
        if refusal := self.malformed(method, path, message, breaches_of_message(message)):
            return refusal
        # A follow-up to a deferred reply that is still empty takes its place, whatever its own flags say.
        if path == ORIGINAL or "content" not in messages[0]:
            messages[0] = self.show(message | {"picture": picture, "edited": True}, messages[0]["private"])
        else:
            messages.append(self.show(message, bool(message.get("flags", 0) & PRIVATE)))
        return Reply(200, {"id": str(next(self.ids))})

    def _for_the_bot(self, method, path, body):
        match method, path:
            case "GET", ["applications", "@me"]:
                return Reply(200, self.join_request)
            case "PUT", ["applications", id, "commands"] if id == APP_ID:
                breaches = [each for command in body for each in breaches_of_command(command)] + ["100"] * (
                    len(body) > 100
                )
                if refusal := self.malformed(method, "/applications/{application_id}/commands", body, breaches):
                    return refusal
                self.commands = {command["name"]: command for command in body}
                return Reply(200, body)
            case "POST", ["users", "@me", "channels"]:
                return self.malformed(method, "/users/@me/channels", body) or Reply(
                    200, {"id": f"7{body['recipient_id']}"}
                )
            case "POST", ["channels", channel, "messages"]:
                refusal = self.malformed(method, "/channels/{channel_id}/messages", body, breaches_of_message(body))
                return refusal or self._direct(channel[1:], body)
        return error(404, 0, "404: Not Found")

    def _direct(self, user, message):
        if user in self.closed:
            return error(403, 50007, "Cannot send messages to this user")
        self._sent_at[user] = [at for at in self._sent_at[user] if at > time.time() - 5] + [time.time()]
        if len(self._sent_at[user]) > 5:
            return slow_down(5)
        if not (message.get("enforce_nonce") and message["nonce"] in self.nonces):
            self.nonces.add(message.get("nonce"))
            self.direct[user].append(message | {"private": True, "direct": True})
        return Reply(200, {"id": str(next(self.ids))})
