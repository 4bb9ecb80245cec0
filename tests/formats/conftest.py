import pytest

from domain.core.actors import HOST
from domain.dynasty.newcomers import ref_of
from formats.drafts import Upload
from formats.exporting import FORMATS
from formats.importing import import_file


class Office:
    """Files go in and come out of campaigns, which open when first named."""

    def __init__(self, application):
        self.application, self.year = application, 1200

    def take(self, content, campaign="steppe", dry_run=False, **options):
        if not self.application.ledger.exists(campaign):
            self.application.found(campaign, {"year": self.year})
        upload = Upload(content.encode() if isinstance(content, str) else content, **options)
        return import_file(self.application, campaign, upload, dry_run=dry_run)

    def load(self, content, campaign="steppe", **options):
        report = self.take(content, campaign, **options)
        assert not report.problems, "\n".join(map(str, report.problems))
        return report

    def listed(self, name, campaign="steppe", **query):
        return self.application.listed(campaign, name, {"limit": 10**6} | query)

    def people(self, campaign="steppe"):
        return {person.name: person for person in self.listed("characters", campaign)}

    def export(self, format, campaign="steppe", viewer=HOST):
        with self.application.read(campaign, viewer) as reader:
            return FORMATS[format].write(reader, "https://regnal.example")

    def kinship(self, campaign="steppe"):
        """Everyone by their id in a file, so that two campaigns can be compared."""
        people = self.listed("characters", campaign)
        refs = {None: None} | {person.id: ref_of(person) for person in people}
        marriages = [
            (sorted(refs[id] for id in m.partners), m.ended_by or "") for m in self.listed("marriages", campaign)
        ]
        return sorted(marriages), {
            refs[p.id]: (
                p.name,
                p.sex,
                p.born,
                p.died,
                p.alive,
                p.dynasty_name,
                refs[p.father],
                refs[p.mother],
                refs[p.adopter],
            )
            for p in people
        }


@pytest.fixture
def office(application):
    return Office(application)
