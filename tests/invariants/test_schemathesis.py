"""Requests made from the OpenAPI document, well-formed and not, get no 500 and replies that match it."""

import os
from collections import Counter
from contextlib import suppress
from itertools import product

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from api.app import create_app
from application.audits import audit_campaign
from tests.support.village import enrol

# EXAMPLES=50 pytest tests/invariants/test_schemathesis.py searches at length.
EXAMPLES = int(os.environ.get("EXAMPLES", "2"))
# All actions share one route, and other tests give each of them random input. So a short search takes every fifth.
ONE_ACTION_IN = 1 if "EXAMPLES" in os.environ else 5
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def test_no_request_gets_a_server_error(demo):
    token, statuses = enrol(demo, "Fuzzer", "moderator", "demo")[1], Counter()
    schema = schemathesis.openapi.from_asgi("/openapi.json", create_app(demo))
    schema.config.generation.update(with_security_parameters=False)
    every = [found.ok() for found in schema.get_all_operations()]
    actions = [each for each in every if each.method == "post" and "/actions/" in each.path]
    operations = [each for each in every if each not in actions] + actions[::ONE_ACTION_IN]
    for operation, mode in product(operations, GenerationMode):
        fixed = {"path_parameters": {"campaign": "demo"}} if "{campaign}" in operation.path else {}

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(operation.as_strategy(mode, **fixed))
        def send(case):
            statuses[case.call_and_validate(headers=token, checks=CHECKS).status_code] += 1

        with suppress(Unsatisfiable):  # an operation that takes nothing has no ill-formed request
            send()
    assert statuses.total() > 3 * len(operations)
    assert min(statuses[200], statuses[422]) > len(operations) / 4
    assert not statuses[401]
    assert audit_campaign(demo, "demo").ok
