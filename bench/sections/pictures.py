"""Keeping the pictures of pages, small and large, and serving one."""
import contextlib
from argparse import Namespace
from pathlib import Path
from typing import Any

from cases import Job, get, measure, post
from harness import Site
from measuring import running
from harness.png import png
from pictures import ON, illustrated

HOSTS = 20


def keep(sites: list[Any], pages: int, each: int, size: tuple[int, int]) -> Job:
    """The pictures are noise, which is the worst for a codec, and no two are alike."""
    urls = []
    for page in range(pages):
        site, path = sites[page % HOSTS], f"/{size[0]}/{page}"
        sources = [site.add(f"{path}/{n}.png", png(*size), headers={"Content-Type": "image/png"}) for n in range(each)]
        urls.append(site.add(path, illustrated(*sources)))
    return Job(post("/v1/imports", "\n".join(urls)), pages * each,
               f"count(sha256) >= {pages * each} from link_pictures join links using (subject_id)"
               f" where role = 'picture' and links.url ~ '/{size[0]}/'")


def run(folder: Path, options: Namespace) -> None:
    with contextlib.ExitStack() as cleanup:
        sites = [cleanup.enter_context(contextlib.closing(Site(f"127.0.0.{1 + n}"))) for n in range(HOSTS)]
        stack = cleanup.enter_context(running(folder, ON, without=["enricher"]))
        measure(stack, {"40 pages with 3 pictures of 400 by 300": keep(sites, 40, 3, (400, 300)),
                        "5 pages with one of 3000 by 2000": keep(sites, 5, 1, (3000, 2000))})
        thumbnail = stack.sql("select max(thumbnail) from links")[0][0]
        measure(stack, {"a thumbnail": get(f"/v1/files/{thumbnail}")})
