"""Whatever can be set, typed or requested is in the manual."""

import re
from collections import Counter
from importlib import import_module

import pytest
import typer
from markdown_it import MarkdownIt

from app.cli import cli
from app.config import Config
from app.rules import limits
from app.rules.fate import limits as fate_limits
from app.rules.rulesets import RULESETS
from app.web import throttle
from tests.freezing import refusal_codes
from tests.roads import roads
from tests.servers import ROOT

PAGES = {page.name: page.read_text() for page in (ROOT / "docs").glob("*.md")}
MANUAL = "\n".join(PAGES.values())


def missing(words, text):
    return sorted({word for word in words if word not in text})


def test_every_setting_of_the_server_and_no_other():
    settings = {f"CONCEDE_{name.upper()}" for name in Config.model_fields}

    assert set(re.findall(r"^\| `(CONCEDE_\w+)`", PAGES["hosting.md"], re.MULTILINE)) == settings
    assert set(re.findall(r"CONCEDE_[A-Z_]+", MANUAL)) == settings


def test_every_command_of_the_command_line_with_its_options():
    commands = typer.main.get_command(cli).commands
    options = [
        name for one in commands.values() for param in one.params for name in param.opts if "--" in name
    ]

    assert missing([*(f"concede {name}" for name in commands), *options], MANUAL) == []


def test_every_route(client):
    listed = {re.sub(r"^[A-Z]+ ", "", code) for code in re.findall(r"`([^`\n]+)`", PAGES["api.md"])}
    served = {road.path.replace(":path}", "}") for road in roads(client.app)}

    assert missing(served, listed) == []


def test_every_route_of_the_api_with_its_method(client):
    served = [f"`{road.method} {road.path}`" for road in roads(client.app) if road.path.startswith("/api/")]

    assert missing(served, PAGES["api.md"]) == []


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_command_and_setting_of_play(ruleset):
    names = [*ruleset.commands, *ruleset.settings.model_fields]

    assert missing([f"`{name}`" for name in names], PAGES["api.md"]) == []


def test_every_refusals_code_and_no_other(client):
    listed = re.findall(r"^\| `(\w+)` \| \d{3} \|", PAGES["refusals.md"], re.MULTILINE)
    from_the_router = client.put("/api/campaigns").json()["code"]

    assert sorted(listed) == sorted({*refusal_codes(), from_the_router})


def test_every_limit():
    stated = PAGES["hosting.md"].partition("## Limits")[2]
    own = (import_module(f"app.rules.{name}.limits") for name in RULESETS)
    named = vars(limits) | {name: value for module in own for name, value in vars(module).items()}
    del named["INVOKES"]  # it shares a row with Justifications, whose number it must then have
    assert named["JUSTIFICATIONS"] == fate_limits.INVOKES
    sizes = [f"{value:,}" for name, value in named.items() if name.isupper()]
    rates = [rate.limit for rate in vars(throttle).values() if isinstance(rate, throttle.Rate)]

    assert Counter(sizes) - Counter(re.findall(r"\d(?:[\d,]*\d)?", stated.partition("### Sizes")[2])) == {}
    assert missing([f"| {rate.amount} each {rate.GRANULARITY.name} |" for rate in rates], stated) == []


def links(page):
    """Where its links and images point, the web aside."""
    found = re.findall(r'(?:href|src)="([^"]+)"', MarkdownIt().render(page.read_text()))
    return [link for link in found if not link.startswith(("http://", "https://"))]


def anchors(page):
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", ["README.md", *(f"docs/{name}" for name in sorted(PAGES))])
def test_every_link_leads_to_a_file_and_its_heading(name):
    page = ROOT / name

    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not leads_somewhere(link)] == []


def test_the_readme_lists_every_page():
    assert missing([f"docs/{name}" for name in PAGES], links(ROOT / "README.md")) == []
