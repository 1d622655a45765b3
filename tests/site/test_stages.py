"""Tests of every rule set's pages at each kind of question that its example waited for."""

import re
import shutil

import pytest

from journal.loader import open_sound
from journal.operations.mail_import import read_mail
from journal.site.publication import Publication
from tests.site.checks import extract_main_text
from tests.site.stages import iter_pending_stages
from tests.support import PROJECT_DIRECTORY

EXAMPLES = [PROJECT_DIRECTORY, *sorted(path.parent for path in PROJECT_DIRECTORY.glob("examples/*/turns"))]
EXAMPLES_WITHOUT_PUBLIC_QUESTIONS = (
    "greed-and-envy",
    "club-free",
    "club-banners",
    "club-attacks",
    "club-league",
    "club-warband",
    "club-double-blind",
)
HISTORY_PATH_PREFIXES = ("turns/", "years/", "battles/", "timeline", "orders", "rules")


def render_current_pages(publication):
    """Return the text, by path, of the pages that a pending turn affects. Only two province pages are sampled."""
    paths = [path for path in publication.pages if not path.startswith((*HISTORY_PATH_PREFIXES, "provinces/"))]
    paths += [path for path in publication.pages if path.startswith("provinces/")][:2]
    paths += [publication.turns[-1].path, *(battle.path for battle in publication.turns[-1].battles.values())]
    env = publication.theme.env
    env.globals["map_of"] = lambda *_, **__: ""
    return {
        path: extract_main_text(
            env.get_template(publication.pages[path].template).render(publication.build_page_context(path))
        )
        for path in paths
    }


def find_raw_ids(text, replay):
    """Return the question keys, unformatted ids and Python literals in `text`."""
    names = {name: kind[name] for kind in replay.position.names.kinds.values() for name in kind}
    hyphenated_ids = [name for name, display_name in names.items() if "-" in name and name not in display_name.lower()]
    patterns = [
        r"[a-z]+/[a-z][a-z/-]+",
        r"[a-z]+_[a-z]+",
        r"None(?! comes| yet| is listed)|True|False",
        r"[{}]",
        *hyphenated_ids,
    ]
    patterns += [name for name in replay.position.players if name not in names[name]]
    return re.findall(rf"(?<![\w-])(?:{'|'.join(patterns)})(?![\w-])", text)


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name if path != PROJECT_DIRECTORY else "showcase")
def test_pages_hide_raw_ids_and_suggested_answers_parse(example, tmp_path):
    campaign_directory, copy_directory, checked_count = tmp_path / "campaign", tmp_path / "copy", 0
    for topics in iter_pending_stages(example, campaign_directory):
        publication = Publication(campaign := open_sound(campaign_directory))
        pages = render_current_pages(publication)
        assert {
            path: matches for path, text in pages.items() if (matches := find_raw_ids(text, campaign.replay))
        } == {}, topics
        pending_inputs = [
            pending_input
            for pending_input in publication.theme.env.globals["owing"].due
            if pending_input.choices or pending_input.example
        ]
        for pending_input in pending_inputs[:1]:
            player, sentences = pending_input.players[0], pending_input.choices[:1] or pending_input.example
            assert all(sentence in pages[f"players/{player}"] for sentence in sentences)
            shutil.rmtree(copy_directory, ignore_errors=True)
            report = read_mail(
                shutil.copytree(campaign_directory, copy_directory), text="\n".join(sentences), player=player
            )
            assert report.letters[0].entered, (topics, sentences, report.letters[0])
            checked_count += 1
    assert checked_count or example.name in EXAMPLES_WITHOUT_PUBLIC_QUESTIONS
