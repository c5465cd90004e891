import inspect
import re
import runpy

import pytest
import yaml
from support import JARS, JSPSYCH, ROOT, SURVEY

import beadwork
from beadwork.config.load import complete

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_config_page_is_up_to_date():
    assert (ROOT / "docs/config.md").read_text() == runpy.run_path(ROOT / "docs/make_config_page.py")["page"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "text", [text for page in ("own-data.md", "planning.md", "task.md") for text in blocks(page, "yaml")]
)
def test_config_examples_are_valid(text):
    example = yaml.safe_load(text.replace(" yes", " 'yes'").replace(" no}", " 'no'}"))
    study = {"jars": JARS, "responses": JSPSYCH, "questionnaires": SURVEY} | example
    assert complete(example if "planning" in example else {"studies": {"s": study}})["seed"] == 2023


def test_the_python_example_recovers_its_parameters():
    names = {}
    exec(blocks("python.md", "python")[0], names)
    assert names["fits"].query("model == 'WB+sticky'")["w_s"].mean() == pytest.approx(0.85, abs=0.03)
    true_beliefs = beadwork.predict(names["responses"], "WB", {"w_p": 0.98, "w_s": 0.85})
    assert (names["responses"]["predicted"] - true_beliefs).abs().mean() < 0.02


@pytest.mark.parametrize("name", sorted(set(beadwork.__all__) - {"WORKFLOW", "InputError"}))
def test_a_public_function_explains_each_argument(name):
    public = getattr(beadwork, name)
    explained = re.findall(r"^    (\w+): \S", inspect.getdoc(public), re.MULTILINE)
    assert explained == list(inspect.signature(public).parameters)
