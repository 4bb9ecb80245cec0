"""A random game on a real site, where some actions are posted through the forms of its pages."""

from collections import Counter
from random import Random
from urllib.parse import urlencode

from api.web.forms import flattened
from domain.core.actions import action_of
from domain.core.actors import HOST
from domain.core.orders import Order
from domain.core.refusals import Refused
from ledger import procedure
from ledger.lines import read_entry
from tests.support.browser import cookie_for
from tests.support.fair_game import ACTORS, FairGame
from tests.support.plain_forms import form_in, forms_in
from tests.support.village import CAMPAIGN, enrol

ROOT = f"/c/{CAMPAIGN}"
# These have forms of their own. Of the other actions, this share goes through the usual one.
ALWAYS_POSTED, SHARE_POSTED = ("order_attack", "amend_action", "reverse_action"), 0.15


class SiteGame(FairGame):
    def __init__(self, application, client, seed, game="steppe", **rules):
        self.application, self.client, self.random, self.posted = application, client, Random(seed), Counter()
        # A form may be refused where the action itself would not be, so the setting-up is not posted.
        self.may_post = False
        application.found(CAMPAIGN, {"year": 1200, "game": game, "rules": rules})
        members = [enrol(application, f"Member {actor.member}", actor.role)[0] for actor in ACTORS]
        self.cookies = {member: cookie_for(application, CAMPAIGN, member) for member in members}

    @property
    def head(self):
        with self.application.ledger.stream(CAMPAIGN).held() as head:
            return head

    @property
    def lines(self):
        return list(self.application.ledger.store.lines(CAMPAIGN))

    def take(self, action, by):
        start = self.head.position
        usual = not action.FORMLESS and action.subject() != "disputes" and self.random.random() < SHARE_POSTED
        wanted = action.NAME in ALWAYS_POSTED or (usual and self.may_post)
        if action.NAME == "amend_action":
            wanted = not action_of(self.state.past(action.action).order).FORMLESS
        if wanted and not action.QUEUED and not action.on_behalf_of:
            poster = ACTORS[0] if by == HOST else by
            procedure.admit(self.state, action, Order(action.NAME, action.input(), poster))
            self._post(action, self.cookies[poster.member])
        else:
            self.application.ledger.act(CAMPAIGN, action, by)
            self.application.ledger.conclude(CAMPAIGN)
        return [read_entry(line).event for line in self.application.ledger.store.lines(CAMPAIGN, start)]

    def _post(self, action, cookie):
        start = self.head.position
        self.application.publish(CAMPAIGN)
        form, follow = self._filled_in(action, cookie), {"headers": cookie, "follow_redirects": False}
        reply = self.client.post(form.action, data=form, **follow)
        if reply.status_code == 200:  # a preview or a question, to which the answer is yes
            previewed = reply.text.partition('name="_confirm" value="')[2].partition('"')[0]
            reply = self.client.post(form.action, data=form | {"_confirm": previewed, "_sure": "true"}, **follow)
        assert reply.status_code < 500, reply.text
        if self.head.position == start:
            raise Refused("not_taken", "The form was refused, or changed nothing.")
        self.posted[action.NAME] += 1

    def _filled_in(self, action, cookie):
        def opened(path):
            return self.client.get(f"{ROOT}{path}", headers=cookie)

        if action.NAME == "amend_action":
            form = form_in(opened(f"/actions/{action.action}/amend"), "/amend")
            form.update({name: "" for name in form if name.partition(".")[0] in action.changes})
            form.update(flattened(action.changes), _reason=action.reason)
            return form
        if action.NAME == "order_attack":
            tracker = opened(f"/encounters/{self.state.tables['band'][action.band].encounter}")
            for form in forms_in(tracker):
                if (form.action, form.get("band")) == (f"{ROOT}/do/order_attack", str(action.band)):
                    return form
        query = urlencode(flattened(action.model_dump(mode="json", exclude_defaults=True)))
        return form_in(opened(f"/do/{action.NAME}?{query}"), f"/do/{action.NAME}")
