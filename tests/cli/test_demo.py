"""`regnal demo`, as a newcomer meets it."""

import re

import httpx

from cli.demo.staging import OPENS, YEARS


def test_the_demo_serves_eighty_audited_years_and_says_how_to_moderate_them(regnal):
    server = regnal.serve("demo")
    said = server.log.read_text()
    front, link = (re.search(rf"{re.escape(server.url)}/{path}\S*", said)[0] for path in ("c/", "sign-in/"))
    bearer = {"Authorization": re.search(r"Bearer \S+", said)[0]}
    with httpx.Client(base_url=f"{server.url}/api/v1/campaigns/demo/", trust_env=False, timeout=60) as http:
        assert "The Felt Throne" in http.get(front).text
        assert http.post(link, follow_redirects=True).url.path == "/c/demo/moderate"
        http.cookies.clear()
        player_link, expedition_link = re.findall(rf"{re.escape(server.url)}/sign-in/\S*", said)[1:3]
        my_house = http.post(player_link, follow_redirects=True)
        assert my_house.url.path == "/c/demo/my-house" and "made a sign-in link" not in my_house.text
        assert http.post(expedition_link, follow_redirects=True).url.path.startswith("/c/demo-expedition")
        assert "Itzel" in http.get(f"{server.url}/c/demo-expedition").text
        assert "Itzel" not in http.get(front).text
        http.cookies.clear()
        for name in ("characters", "dynasties", "marriages", "territories", "treasuries", "rolls"):
            assert len(http.get(name).json()["items"]) >= 5, name
        turn = http.post("actions/advance", json={"from_year": OPENS + YEARS, "carry_over": True}, headers=bearer)
        assert turn.is_success
        assert (audit := http.get("audit").json())["ok"], audit["failure"]
    assert YEARS == 80
    assert (audit := regnal.json("audit", "demo"))["ok"], audit["failure"]


def test_the_demo_leaves_a_real_campaign_of_its_name_alone(regnal):
    regnal("new", "demo", "--year", 1)
    result = regnal.run("demo", "--port", 0)
    assert (result.status, regnal.json("campaigns")[0]["year"]) == (1, 1)
