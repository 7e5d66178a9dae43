"""The examples in the docs, so that tests run what users will copy."""
import re

from harness import ROOT


def blocks(page, heading, language):
    """The code blocks between a heading and the next."""
    text = (ROOT / page).read_text()
    section = re.search(rf"^##+ {heading}\n(.*?)(?=^##+ |\Z)", text, re.M | re.S)[1]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.M | re.S)
