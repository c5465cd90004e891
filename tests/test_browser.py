"""The task in Chromium: from the config that `beadwork init` writes, through the browser, to fits."""

import io
import json
import shutil
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pytest
import yaml
from playing import CHROMIUM_FLAGS, NEXT_SCREEN, play, serving
from playwright.sync_api import sync_playwright
from support import JARS, pseudonyms, result, save, set_config, snakemake

from beadwork import InputError
from beadwork.cli import init
from beadwork.experiment import task_settings
from beadwork.planning.sequences import Beads, as_table

PEOPLE = {"p1": {"w_p": 0.97, "w_s": 0.9}, "p2": {"w_p": 0.88, "w_s": 0.75, "averages": True}}
PLANNED = [Beads((1, 1, -1, 1, 1), 0.9, 0.2), Beads((1, -1, -1), 0.65, 0.9), Beads((1, 1, 1, 1, 1, 1), 0.75, 0.5)]
DESIGN = as_table([beads for own in PLANNED for beads in (own, own.mirrored())], ["red", "green"])
VERSIONS = {
    "no prior": {"stated_prior": False, "sequences": 6, "require_touch": True, "ask_for_every_bead": True},
    "prior": {"sequences": 5, "attention_checks": 2, "closing_block": 8},
    "planned": {"design": "design.csv"},
}
HOSTILE = "<img src=x onerror=\"document.title='run'\"></script>"


@pytest.fixture(scope="module")
def browser():
    if missing := [name for name in ("chromium", "npm") if not shutil.which(name)]:
        pytest.skip(f"it needs {' and '.join(missing)} on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)


def built(folder, **experiment):
    """The study that `init` writes, with only its `experiment` section changed."""
    init(folder, example=False)
    DESIGN.to_csv(folder / "design.csv", index=False)
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config["studies"]["main"]["experiment"] |= {"draw_ms": 0, "practice_sequences": 1} | experiment
    set_config(folder, config)
    snakemake(folder, "experiment")
    return folder / "results/experiment/main"


def download(page, folder):
    with page.expect_download() as offered:
        page.keyboard.press("Enter")
    offered.value.save_as(path := folder / offered.value.suggested_filename)
    return path


@pytest.mark.browser
@pytest.mark.parametrize("version", VERSIONS)
def test_known_parameters_come_back(browser, folder, version):
    page, raw = browser.new_page(viewport={"width": 320, "height": 568}), folder / "data/pavlovia"

    def fits_the_screen(screen):
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    with serving(built(folder, **VERSIONS[version])) as server:
        for name, person in (PEOPLE | {"careless": {"attentive": False}} if version == "prior" else PEOPLE).items():
            page.goto(f"{server.address}/?participant={name}")
            assert "Thank you" in play(page, **person, on_screen=fits_the_screen)
            assert page.evaluate("document.querySelector('progress').position") == 1
            path = download(page, raw)
    rows = pd.read_csv(path, dtype=str)
    rows.iloc[:-3].assign(participant="gave up").to_csv(raw / "aborted.csv", index=False)
    ratings = pd.read_csv(path).query("task == 'rating'")
    assert ratings["slider_start"].equals(ratings.groupby(["practice", "sequence"])["rating"].shift(fill_value=50))

    snakemake(folder, "results/main/thesis/fits.csv", "results/main/closing_block.csv")
    people = [pseudonyms(folder)[name] for name in PEOPLE]
    fits = result(folder, "main/thesis/fits").query("model == 'WB'").set_index("participant").loc[people]
    for name in ("w_p", "w_s"):
        assert fits[name].tolist() == pytest.approx([person[name] for person in PEOPLE.values()], abs=0.015)
    assert set(fits["n"]) == {{"no prior": 60, "prior": 50, "planned": len(DESIGN)}[version]}
    nearer = dict(result(folder, "main/closing_block")[["participant", "nearer"]].to_numpy())
    assert nearer == (dict(zip(people, ["combining", "averaging"], strict=True)) if version == "prior" else {})
    assert result(folder, "main/exclusions")["reason"].tolist() == [
        "incomplete",
        *["failed task attention check"] * (version == "prior"),
    ]


@pytest.mark.browser
def test_hosted_it_goes_on_only_after_the_upload(browser, folder):
    page, dialogs = browser.new_page(), []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    with serving(folder / "results/experiment/main") as server:
        built(folder, sequences=1, draws=2, redirect=server.address + "/done?id={id}", title=HOSTILE, welcome=HOSTILE)
        server.hosted, texts = True, []
        page.goto(f"{server.address}/?participant={quote('=1+1&' + HOSTILE)}")

        def is_last_rating(screen):  # looking for a further screen would race with the redirect
            texts.append(screen["text"])
            return "Round 1" in screen["text"] and "Bead 2 of 2" in screen["text"]

        play(page, on_screen=is_last_rating)
        page.wait_for_url("**/done?*")
        assert server.events[:3] == ["sessions", "results", "close"]
        assert server.events[3].startswith("/done?id=%3D1%2B1%26%3Cimg")
        assert texts[0].count(HOSTILE) == 2
        assert dialogs == []
        assert set(pd.read_csv(io.StringIO(server.uploads[0]))["participant"]) == {"'=1+1&" + HOSTILE}

        server.refuses, server.events = "results", []
        page.goto(server.address)
        assert "were not saved" in play(page)
        assert pd.read_csv(download(page, folder)).iloc[-2][["participant", "task"]].tolist() == ["typed id", "end"]
        assert server.events == ["sessions", "results"]

        server.refuses = "sessions"
        page.goto(server.address)
        assert "cannot start" in play(page)


@pytest.mark.browser
def test_a_screen_waits_for_right_answers_and_for_a_touch(browser, folder):
    page, history = browser.new_page(), save("results/experiment/main/.git/HEAD", "the Pavlovia project")
    page.goto((built(folder, require_touch=True) / "index.html").as_uri() + "?participant=x")
    assert history.exists()
    while page.evaluate(NEXT_SCREEN)["task"] != "comprehension":
        page.keyboard.press("Enter")
    for answer in ("Yes", "Jar A", "I do not know"):
        page.get_by_label(answer, exact=answer == "Jar A").check()
    page.get_by_role("button").click()
    assert page.get_by_text("Not quite").count() == 1
    page.get_by_label("No", exact=True).check()
    page.get_by_role("button").click()
    assert page.evaluate(NEXT_SCREEN)["task"] == "rating"
    assert page.get_by_role("button").is_disabled()
    page.get_by_role("slider").click()
    assert page.get_by_role("button").is_enabled()


def test_a_design_is_checked_before_it_is_built(folder):
    path = save("design.csv", DESIGN.to_csv(index=False, sep=";", decimal=","))
    settings = task_settings(JARS, {"stated_prior": True, "design_sequences": 8}, path)
    assert [sequence["planned"] for sequence in json.loads(json.dumps(settings))["design"]] == [1, 2, 3, 4, 5, 6, 1, 2]
    assert settings["design"][1]["beads"] == ["green", "green", "red", "green", "green"]
    with pytest.raises(InputError, match=r"row 2: the prior 0\.2 needs `stated_prior: true`"):
        task_settings(JARS, {"stated_prior": False}, Path("design.csv"))
    with pytest.raises(InputError, match="in the same share"):
        task_settings({"a": {"red": 7, "green": 3}, "b": JARS["b"]}, {}, None)
