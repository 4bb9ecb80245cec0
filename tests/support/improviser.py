"""Plausible input for any action, made from its schema and what the campaign holds."""

from functools import cache

from msgspec import structs

from domain.core.records import RECORDS

WORDS = ("Batu", "Börte", "Red Cliffs", "<b>@everyone</b>", "=1+1", "O'Khan #3", "成吉思汗", "7", "yes")
# Text with a form of its own, which a schema does not describe.
TEXT = {
    "expression": ("d20+2", "4d6kh3", "d6!"),
    "post": ("https://forum.example/t/1",),
    "item": ("knife", "club", "bow"),
}


@cache
def schema_of(action):
    return action.model_json_schema()


@cache
def kinds_needed(action):
    """The kinds of record without which it cannot be asked for."""
    schema = schema_of(action)
    fields = (schema["properties"][name] for name in schema.get("required", ()))
    return {field.get("items", field).get("x-ref") for field in fields} & RECORDS.keys()


def names_a_member(field):
    return any(option.get("x-ref") == "member" for option in (field, *field.get("anyOf", ())))


class Improviser:
    def __init__(self, random, state, members):
        self.random, self.state, self.members = random, state, members
        self.picked = {}

    def input_for(self, action):
        schema = schema_of(action)
        self.definitions, self.zeal = schema.get("$defs", {}), self.random.choice((0.1, 0.3, 0.6))
        input = self.fields(schema, "")
        if self.random.random() < 0.6:
            input |= self.borrowed(schema["properties"])
        if self.random.random() < 0.25:
            input |= self.echoed(set(schema.get("required", ())))
        if self.random.random() < 0.8:
            input.pop("on_behalf_of", None)
        return input

    def borrowed(self, fields):
        """A record often holds just what an action needs, as a proposal holds its suitor and whom it is to."""
        wanted = fields.keys() - {"name"}
        kinds = [k for k in RECORDS.values() if self.state[k] and {k.KIND, *k.__struct_fields__} & wanted]
        if not kinds:
            return {}
        record = self.random.choice(list(self.state[self.random.choice(kinds)]))
        held = structs.asdict(record) | {record.KIND: record.id}
        fitting = {name: value for name, value in held.items() if name in fields and type(value) is int}
        # The application refuses an unknown member before the rules see one, and a roll's `successor` is a roll.
        return {name: id for name, id in fitting.items() if id in self.members or not names_a_member(fields[name])}

    def echoed(self, fields):
        """An answer repeats what was asked, as a ransom is paid in the amount demanded."""
        asked = [
            {name: past.order.input[name] for name in fields & past.order.input.keys()} for past in self.state.history
        ]
        return max(reversed(asked), key=len)

    def value(self, schema, name):
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].rpartition("/")[2]], name)
        if options := [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]:
            return self.value(self.random.choice(options), name)
        if "x-ref" in schema:
            return self.id_of(schema["x-ref"])
        if "x-names" in schema and (names := getattr(self.state.rules, schema["x-names"])):
            chosen = self.random.choice(names)
            return (
                {self.random.choice((chosen, "money")): self.random.randint(0, 3)} if "properties" in schema else chosen
            )
        if "enum" in schema or "const" in schema:
            return self.random.choice(schema.get("enum") or [schema["const"]])
        kinds = {"object": self.fields, "array": self.items, "integer": self.number, "boolean": self.flag}
        return kinds.get(schema.get("type"), self.text)(schema, name)

    def id_of(self, kind):
        if kind == "member":
            return self.random.choice(self.members)
        if kind == "action":
            return self.random.choice(self.state.history[-self.random.choice((1, 3, 30)) :]).id
        if kind not in RECORDS:
            return max(1, self.state.last_ids.get(kind, 1) - self.random.randrange(5))
        table = self.state.tables[kind]
        ids = sorted(table.rows) or [1]
        if (last := table.get(self.picked.get(kind))) and self.random.random() < 0.4:
            ids = [
                *getattr(last, "spouses", ()),
                *(child.id for child in table if last.id in getattr(child, "parents", ())),
            ] or ids
        self.picked[kind] = self.random.choice(ids[-self.random.choice((1, 3, len(ids), len(ids))) :])
        return self.picked[kind]

    def fields(self, schema, _):
        fields, required = schema.get("properties", {}), schema.get("required", ())
        if fields and not required and all(field.get("default") == 0 for field in fields.values()):
            return self.points(list(fields))
        if {"low", "high"} <= fields.keys():
            fields = fields | {"low": {"const": 1}, "high": {"const": 6}}
        chosen = [name for name in fields if name in required or self.random.random() < self.zeal]
        return {name: self.value(fields[name], name) for name in chosen}

    def points(self, skills):
        spent = self.random.choices(skills, k=self.random.choice((3, 4, 5, 8, 12, 12)))
        return {skill: spent.count(skill) for skill in spent}

    def items(self, schema, name):
        if "prefixItems" in schema:
            return [self.value(item, name) for item in schema["prefixItems"]]
        return [
            self.value(schema["items"], name) for _ in range(schema.get("minItems", 0) or self.random.randint(0, 2))
        ]

    def number(self, schema, name):
        low, high = schema.get("minimum", 1), schema.get("maximum", 100)
        if name in ("action", "roll"):
            return self.id_of(name)
        if name == "sides":
            return 6
        if low < -1_000 and "year" in name:
            return self.state.year - self.random.choice((0, 0, 1))
        if low < -1_000 and name in ("born", "died"):
            return self.state.year - self.random.randrange(60)
        near = self.random.randint(-3, self.random.choice((3, 3, 40, 40, 500)))
        return self.random.choice((low, high)) if self.random.random() < 0.03 else min(max(near, low), high)

    def flag(self, *_):
        return self.random.random() < 0.5

    def text(self, _, name):
        if name.endswith("_at"):
            return self.random.choice(self.state.history).at
        word = self.random.choice(TEXT.get(name, WORDS))
        return f"{word} {self.random.randrange(100)}" if name in ("name", "ref") else word
