import random

import pytest

from harness import wait_for
from library import add, count, emit, entries, ids, merge

NOW = "2200-01-01"


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture(scope="module")
def links(server):
    made = {
        "chinese": add(server, "https://zh.example/1", title="我的数据库笔记"),
        "japanese": add(server, "https://ja.example/1", text="東京でﾃﾞｰﾀベースを学ぶ。PostgreSQL入門"),
        "french": add(server, "https://www.fr.example/caf%C3%A9", title="Économie du café", tags=["r&d"]),
        "german": add(server, "https://de.example/1", text="Die Häuser an der Straße", language="de"),
        "cpp": add(server, "https://code.example/1", title="Modern C++17", tags=["slow living"], read=True),
        "sharp": add(server, "https://blog.code.example/2", title="Why C#?", archived=True, pinned=True),
        "c": add(server, "https://barcode.example/3", title="The C book", visibility="public"),
        "moss": add(server, "https://garden.example/north-walls", "2020-03-05T10:00:00Z",
                    note="for <b>Ada</b>",
                    text="Moss is growing on north walls.\nIts configuration is running wild."),
        "gone": add(server, "https://garden.example/gone", "2021-01-01", text="Grey lichen on walls"),
        "trashed": add(server, "https://garden.example/old", text="Old walls"),
        "short": add(server, "https://sho.rt/x", "2019-01-01T00:00:00Z", tags=["keep"], note="heron"),
    }
    emit(server, "content.fetched", made["gone"], outcome="gone", fetch_error="HTTP 404 vanished")
    emit(server, "link.trashed", made["trashed"])
    add(server, "https://news.example/story", text="An otter swims", tags=["river"], pinned=True)
    merge(server, made["short"], "https://news.example/story")
    emit(server, "annotation.added", link_subject_id=made["moss"], quote="north walls",
         note="ask the bryologist")
    assert server.api.post("/v1/tags/rename", {"from": "river", "to": "Waterways"}).status == 200
    return made


@pytest.mark.parametrize("q, expected", [
    ("数据库", "chinese"), ("库", "chinese"), ("记", "chinese"), ("库数", ""),
    ("データベース", "japanese"), ("postgresql入門", "japanese"), ("学ぶ。postgres", "japanese"),
    ("economie", "french"), ("CAFÉ", "french"), ("#r&d", "french"), ("r&d", "french"),
    ("haus ", "german"), ("strasse", "german"),
    ("C++", "cpp"), ("c#", "sharp"), ("C", "c"),
    ("grows ", "moss"), ("runs wall", "moss"), ("configurat", "moss"), ("configurat ", ""),
    ("configurat wild", ""), ('"north walls"', "moss"), ('"walls north"', ""), ("“on north", "moss"),
    ('walls -"north walls"', "gone"),
    ("walls -moss", "gone"), ("lichen or moss", "gone moss"), ("walls (grey or otter)", "gone"),
    ("walls -(grey or otter)", "moss"), ("grey lichen or otter", "gone short"), ("ada", "moss"),
    ("lichen", "gone"), ("vanished", ""), ("is:failed", "gone"),
    ('#"Slow Living"', "cpp"), ("tag:slow-living", "cpp"), ("#slow", ""),
    ("site:code.example", "cpp sharp"), ("site:www.fr.example", "french"), ("garden.example/north", "moss"),
    ("http://fr.example/café?utm_source=x", "french"),
    ("after:2020 before:2021", "moss"), ("after:2020-03-06 before:2022", "gone"),
    ("before:2020 or is:archived", "short sharp"), ("is:read", "cpp"), ("is:read is:unread", ""),
    ("site:code.example is:unread", "sharp"), ("is:pinned", "sharp short"), ("is:public", "c"),
    ("is:trashed", "trashed"), ("walls (is:trashed or moss)", "trashed moss"),
    ("-is:untagged", "french cpp short"),
    ("-is:private", "c"), ("-site:example", ""), ("is:tagged -#keep", "french cpp"),
    ("heron otter", "short"), ("otter -heron", ""), ("otter -#keep", ""),
    ("site:news.example #keep", "short"),
    ("bryologist", "moss"), ("bryologist wild site:garden.example", "moss"), ("walls -bryologist", "gone"),
    ("title:book", "c"), ("title:moss", ""), ('title:"modern c++"', "cpp"), ("title:econ", "french"),
    ("lang:de", "german"), ("type:article walls", "moss gone"), ("type:pdf", ""), ("is:annotated", "moss"),
    ("walls -is:annotated", "gone"), ("walls before:yesterday", "moss gone"), ('walls after:"2 weeks ago"', ""),
    ("#river", "short"), ("#waterways", "short"), ("waterw", "short"), ("???", ""),
])
def test_finds(server, links, q, expected):
    wanted = sorted(links[name] for name in expected.split())
    assert sorted(ids(server, q)) == wanted
    assert sorted(ids(server, q, as_of=NOW)) == wanted
    assert count(server, q) == len(wanted)


def test_snippets_are_parts_of_text(server, links):
    def marked(q, key="snippet"):
        parts = entries(server, q)[0][key]
        return "".join(f"[{part['text']}]" if part["match"] else part["text"] for part in parts)

    assert marked("grow run") == "Moss is [growing] on north walls. Its configuration is [running] wild."
    assert marked("ada") == "for <b>[Ada]</b>"
    assert marked("bryologist") == "ask the [bryologist]"
    assert marked("数据库", "marked_title") == "我的[数据库]笔记"
    assert "text_content" not in entries(server, "moss")[0]


def test_the_past_of_now_is_the_present(server, links):
    assert entries(server, as_of=NOW, limit=3) == entries(server)
    assert entries(server, "walls", as_of=NOW) == entries(server, "walls", sort="saved")
    for link in links.values():
        path = f"/v1/links/{link}"
        assert server.api.get(path, params={"as_of": NOW}).json == server.api.get(path).json
    assert server.api.get(f"/v1/links/{links['moss']}").json["annotations"][0]["quote"] == "north walls"


def test_sorts_page_in_both_directions(server, links):
    keys = {"saved": lambda entry: entry["saved_at"], "title": lambda e: (e["title"] or e["url"]).lower()}
    for q in None, "site:example":
        for sort, key in keys.items():
            expected = [entry["subject_id"] for entry in sorted(entries(server, q), key=key)]
            assert ids(server, q, sort=sort, order="asc", limit=3) == expected
            assert ids(server, q, sort=sort, order="desc", limit=3) == expected[::-1]
    assert ids(server, "site:garden.example", sort="modified") == [links["gone"], links["moss"]]


@pytest.mark.parametrize("params, field", [
    ({"q": "is:happy"}, "q"), ({"q": "before:soon"}, "q"), ({"q": "a " * 40}, "q"), ({"q": "(" * 99}, "q"),
    ({"q": "x" * 3000}, "q"), ({"sort": "size"}, "sort"), ({"q": "moss", "cursor": "9-9-9"}, "cursor"),
    ({"as_of": "then"}, "as_of"), ({"as_of": NOW, "sort": "title"}, "sort"),
])
def test_refuses_with_the_cause(server, params, field):
    answer = server.api.get("/v1/links", params=params)
    assert (answer.status, answer.json["field"]) == (400, field)


def test_any_query_gets_the_same_from_the_index_and_the_fold(server, links):
    pieces = ["walls ", "moss ", "otter ", "heron ", "bryologist ", "or ", "or ", "-", "-", "(", ")", '"',
              "#keep ", "is:read ", "is:pinned ", "is:untagged ", "before:2021 ", "site:example ", "no",
              "title:", "is:annotated ", "lang:de ", "#keep/* ", "type:html ",
              "库", "'", "\\", ":*", "&", "!", "<->", "#"]
    chance = random.Random(6)
    for _ in range(150):
        q = "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        status = server.api.get("/v1/links", params={"q": q}).status
        assert status in (200, 400), q
        if status == 200:
            assert sorted(ids(server, q)) == sorted(ids(server, q, as_of=NOW)), q


def test_titles_come_first_and_paging_reaches_every_match(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    titled = add(stack, "https://a.example/title", "2001-01-01T00:00:00Z", title="Ferns")
    tagged = add(stack, "https://a.example/tag", "2001-01-01T00:00:00Z", tags=["fern"])
    many = [{"event_type": "link.added", "payload": {"url": f"https://b.example/{n}", "note": "a fern here"}}
            for n in range(450)]
    assert stack.api.post("/v1/events", many).status in (201, 202)
    often = add(stack, "https://a.example/often", note="fern fern fern")
    add(stack, "https://a.example/newest", note="a fern")
    wait_for(lambda: count(stack, "fern") == 454, "the links")

    found = ids(stack, "fern", limit=70)
    assert set(found[:2]) == {titled, tagged} and found[2] == often
    assert len(found) == len(set(found)) == 454


def test_a_text_too_long_for_the_index_is_found_by_its_early_words(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    link = add(stack, "https://a.example/", text=" ".join(f"w{n:06}" for n in range(110_000)), language="de")
    assert ids(stack, "w000017") == ids(stack, '"w020000 w020001"') == [link]
    assert stack.sql("select * from dead_letters") == []


def test_lists_and_counts_follow_merges_and_states_as_they_change(make_stack):
    stack, chance = make_stack(without=["fetcher", "enricher"]), random.Random(2)
    urls = [f"https://a.example/{n}" for n in range(8)]
    links = [add(stack, url, f"2020-01-0{chance.randint(1, 4)}", note=chance.choice(["moss", "fern"])) for url in urls]
    changes = [
        lambda link: merge(stack, link, chance.choice([*urls[:2], "https://a.example/unsaved"])),
        lambda link: emit(stack, "content.fetched", link, outcome="ok"),
        lambda link: emit(stack, chance.choice(["link.trashed", "link.restored"]), link),
        lambda link: emit(stack, "link.edited", link, **{chance.choice(["read", "archived"]): chance.random() < .5}),
    ]
    for _ in range(50):
        chance.choices(changes, [3, 1, 2, 2])[0](chance.choice(links))
        for q in "", "is:unread -is:archived", "is:trashed", "moss", "moss fern":
            folded = ids(stack, q, as_of=NOW)
            assert (ids(stack, q, sort="saved", limit=3), count(stack, q)) == (folded, len(folded)), q
    stack.cli("rebuild", "--check")


def test_a_search_reaches_past_the_newest_links(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    saves = [{"event_type": "link.added", "occurred_at": f"{1900 + n // 20}-01-01",
              "payload": {"url": f"https://a.example/{n}", "note": "fern" if n % 10 == 0 and n < 1500 else "moss"}}
             for n in range(2000)]
    receipts = stack.api.post("/v1/events", saves).json["items"]
    wait_for(lambda: count(stack, "") == 2000)
    ferns = [receipt["subject_id"] for receipt in receipts[:1500:10]]
    assert sorted(ids(stack, "fern", sort="saved", limit=7)) == sorted(ferns)
    assert len(set(ids(stack, "moss", sort="saved", limit=30))) == count(stack, "moss") == 1850


def test_a_tag_and_those_below_it(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    links = {tag: add(stack, f"https://a.example/{n}", tags=[tag])
             for n, tag in enumerate(["projects", "Projects/House", "projects/house/roof", "projectsx", "shed"])}

    def found():
        present = ids(stack, "#projects/*")
        assert present == ids(stack, "#projects/*", as_of=NOW)
        return {tag for tag, link in links.items() if link in present}

    assert found() == {"projects", "Projects/House", "projects/house/roof"}
    stack.api.post("/v1/tags/rename", {"from": "shed", "to": "projects/shed"})
    stack.api.post("/v1/tags/rename", {"from": "projects/house", "to": "done"})
    assert found() == {"projects", "projects/house/roof", "shed"}


def test_rare_words_and_neighbours_rank_higher(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    filler = " filler" * 30
    together = add(stack, "https://a.example/1", "2020-01-01", text=f"grey heron{filler}")
    apart = add(stack, "https://a.example/2", text=f"grey{filler} heron")
    common = [add(stack, f"https://a.example/common/{n}", text=f"grey{filler}") for n in range(5)]
    rare = add(stack, "https://a.example/3", "2020-01-01", text=f"egret{filler}")
    assert ids(stack, "grey heron") == [together, apart]
    assert ids(stack, "grey or egret ")[0] == rare and set(common) < set(ids(stack, "grey or egret "))
