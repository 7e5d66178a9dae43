"""`status` and `progress` answer from kept counts, which must equal a count of the tables."""
import contextlib
import json
import random

import psycopg2

from fetching import QUICK, article
from harness import wait_for


def counted(stack):
    [links] = stack.sql("""select count(*) filter (where not trashed) as total,
                                  count(*) filter (where trashed) as trashed,
                                  count(*) filter (where not trashed and status = 'new') as new,
                                  count(*) filter (where not trashed and status = 'fetched') as fetched,
                                  count(*) filter (where not trashed and status = 'enriched') as enriched,
                                  count(*) filter (where not trashed and status = 'error') as error from links""")
    work = stack.sql("""select task, lane, count(*) filter (where attempts = 0) as due,
                               count(*) filter (where attempts > 0) as retrying
                          from work group by 1, 2 order by task, lane desc""")
    jobs = stack.sql("""select job::text,
                               (select count(*) from events
                                 where correlation_id = job and causation_id is null and subject = 'link') as requested,
                               count(distinct subject_id) filter (where attempts = 0) as due,
                               count(distinct subject_id) filter (where attempts > 0) as retrying
                          from (select distinct correlation_id from events where subject = 'link') as jobs (job)
                          left join work on correlation_id = job group by job order by jobs.job""")
    return {"links": links._asdict(), "work": [row._asdict() for row in work], "jobs": [row._asdict() for row in jobs],
            "events": stack.sql("select count(*) from events")[0][0],
            "dead_letters": stack.sql("select count(*) from dead_letters")[0][0]}


def answers_agree(stack):
    expected = counted(stack)
    answered = stack.api.get("/v1/status").json["database"]
    answered["jobs"] = [{"job": job["job"], **stack.api.get(f"/v1/progress/{job['job']}").json}
                        for job in expected["jobs"]]
    return {key: answered[key] for key in expected} == expected


def test_the_counts_follow_a_random_history(make_stack, site):
    stack = make_stack(QUICK)
    dice = random.Random(7)
    urls = [site.add(f"/{n}", article(f"Moss {n}"), status=[200, 200, 404, 500][n % 4]) for n in range(12)]
    links = [stack.save(url) for url in urls[:4]]
    imports = []

    def bring():
        file = "\n".join(dice.sample(urls, 5)).encode()
        imports.append(stack.api.post("/v1/imports", body=file).json["correlation_id"])

    bring()
    steps = [
        bring,
        lambda: stack.api.post(f"/v1/imports/{dice.choice(imports)}/undo"),
        lambda: links.append(stack.save(dice.choice(urls))),
        lambda: stack.api.delete(f"/v1/links/{dice.choice(links)}"),
        lambda: stack.api.post("/v1/redo", {"task": dice.choice(["fetch", "enrich"]), "all": True}),
        lambda: stack.api.post(f"/v1/tasks/{dice.choice(['fetch', 'enrich'])}/{dice.choice(['pause', 'resume'])}"),
        lambda: stack.api.post("/v1/forget", {"subject_id": dice.choice(links)}),
    ]
    for step in dice.sample(steps * 2, len(steps) * 2):
        step()
        wait_for(lambda: answers_agree(stack), lambda: f"the answers to be {counted(stack)}")
    assert not stack.sql("select from tallies where amount <= 0")
    assert "agrees" in stack.cli("rebuild", "--check").stdout


def test_the_counts_read_no_large_table_and_rebuild_repairs_them(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    job = stack.api.post("/v1/imports", body=b"https://example.com/a\nhttps://example.com/b").json["correlation_id"]
    with contextlib.closing(psycopg2.connect(stack.env["DATABASE_URL"])) as connection:
        connection.cursor().execute("lock lifestream.links, lifestream.work, lifestream.dead_letters")
        assert stack.api.get("/v1/status").json["database"]["links"]["new"] == 2
        assert stack.api.get(f"/v1/progress/{job.upper()}").json == {"requested": 2, "due": 2, "retrying": 0}

    stack.sql("update tallies set amount = 9 where name = 'events'; delete from tallies where name like 'due %'")
    found = json.loads(stack.cli("rebuild", "--check", "--json", status=1).stdout)
    assert {(example["table"], example["key"]) for example in found["examples"]} == {
        ("tallies", "events"), ("tallies", f"due {job}")}
    stack.cli("rebuild")
    assert answers_agree(stack)
