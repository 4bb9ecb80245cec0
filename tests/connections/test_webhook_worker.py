import re

from application.webhook_status import webhook_status
from tests.support.servers import eventually
from tests.support.services import Reply, slow_down


def years_posted(discord):
    return [int(year) for content in discord.contents for year in re.findall(r"the year (\d+)", content)]


def test_real_workers_post_in_order_through_errors_a_kill_and_a_flushed_redis(
    redis, application, steppe, discord, regnal
):
    discord.script.extend([None, Reply(503, b"<html>"), None, slow_down(2.5), Reply(403, {"code": 50013})])
    regnal("webhook", "steppe", discord.address)
    first = regnal.start("worker")
    regnal("advance", "steppe", "--years", 3)
    eventually(lambda: webhook_status(application, "steppe").state == "stopped")
    first.kill()
    first.wait()
    redis.client.flushall()
    regnal("webhook", "steppe", "--retry")
    regnal.start("worker"), regnal.start("worker")
    regnal("advance", "steppe")
    eventually(lambda: not webhook_status(application, "steppe").behind)
    assert years_posted(discord) == [1201, 1202, 1203, 1204]
    assert discord.calls[4] - discord.calls[3] >= 2.5
    assert not any(discord.TOKEN in worker.log.read_text() for worker in regnal.processes)


def test_a_turn_is_done_while_the_only_worker_still_waits_on_discord(redis, application, steppe, discord, regnal):
    discord.answering.clear()
    regnal("webhook", "steppe", discord.address)
    regnal.start("worker")
    eventually(lambda: discord.calls)
    regnal("advance", "steppe")
    # Had the turn waited for that request to time out, the webhook would be failing by now.
    assert (webhook_status(application, "steppe").state, len(discord.calls)) == ("working", 1)
    discord.answering.set()
    eventually(lambda: years_posted(discord) == [1201])
