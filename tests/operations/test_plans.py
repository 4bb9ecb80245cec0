"""What a page costs must not grow with the campaign. SQLite's own count of its steps shows that with no clock."""

from sqlalchemy import event

from benchmarks.rig.population import OPENED, Population
from domain.dynasty.people import Character
from projections.reading.namesakes import told_apart

QUESTIONS = [
    ("rolls", {"character": 7}),
    ("rolls", {"purpose": "free"}),
    ("rolls", {"year": OPENED}),
    ("rolls", {"action": 1}),
    ("ancestors", {"character": 7}),
    ("descendants", {"character": 7}),
    ("chronicle", {"character": 7}),
    ("chronicle", {"dynasty": 2, "limit": 1}),
    ("characters", {"dynasty": 2, "limit": 5}),
    ("characters", {"sort": "name", "limit": 5}),
    ("characters", {"alive": True, "year": OPENED, "limit": 5}),
]
PEOPLE = 3_000


def test_no_narrow_question_reads_through_a_whole_build(application, monkeypatch):
    monkeypatch.setattr("projections.reading.memory.MAX_COPIED", PEOPLE // 100)  # as in a campaign too large to copy
    people, steps = Population(application, "steppe", PEOPLE), []
    for _ in range(2):
        people.live_a_year()

    # A process loads people and their namesakes into memory once. The questions below have not been asked yet.
    with application.read("steppe") as reader:
        told_apart(reader, reader.all(Character))

    @event.listens_for(application.projector.engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    def cost(name, query):
        steps.clear()
        application.listed("steppe", name, query)
        return len(steps)

    assert cost("characters", {"name": "nobody"}) > PEOPLE, "a search by part of a name does read everyone"
    assert [(name, query) for name, query in QUESTIONS if cost(name, query) > PEOPLE] == []
