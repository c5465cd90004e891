import copy
import subprocess
import sys

import pytest
import yaml
from support import JARS, JSPSYCH, ROOT, save, session

from beadwork import InputError
from beadwork.cli import main
from beadwork.config.load import complete, load_config
from beadwork.config.schema import schema

SHIPPED = yaml.safe_load((ROOT / "config.yaml").read_text())


def shipped_with(path, value):
    config = place = copy.deepcopy(SHIPPED)
    *parents, last = path.split(".")
    for key in parents:
        place = place[key]
    place[last] = value
    return config


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("sead", 1, "unknown key 'sead'. Did you mean 'seed'?"),
        ("studies.task1.responses.ratting", "x", "responses: unknown key 'ratting'. Did you mean 'rating'?"),
        ("studies.task1.responses.bead", {"colum": "x"}, "Did you mean 'column'?"),
        ("analyses.thesis.noise", "gausian", "Did you mean 'gaussian'?"),
        ("analyses.thesis.models", ["wbb"], "Did you mean 'WBB'?"),
        ("analyses.extended.models", ["LIN+stiky"], "Did you mean 'sticky'?"),
        ("analyses.thesis.models", ["WB+sticky"], "need `noise: slider`"),
        ("analyses.extended.models", ["WB+report+sticky", "WB+sticky+report"], "listed twice"),
        ("analyses.thesis.focus", "LIN", "unknown focus 'LIN'"),
        ("studies.task1.responses.draws", "ten", "needs a whole number, but has 'ten'"),
        ("studies.task1.responses.slider.step", 30, "does not divide the slider"),
        ("studies.task1.responses.bead.pattern", "(", "not a regular expression"),
        ("studies.task1.responses.path", "data", "For real data, delete `simulate`"),
        ("studies.task1.responses.path", "results/raw", "cannot be under results/"),
        ("studies.task1.jars.a", {"red": 1, "blue": 2}, "same colours"),
        ("studies.task1.jars.a", {"red": 4, "green": 6}, "same mix"),
        ("studies.task1.jars.a", {"=1+1": 4, "green": 6}, "'=1+1' is not a usable colour"),
        ("studies.task1.jars.a", {"<b>": 4, "green": 6}, "'<b>' is not a usable colour"),
        ("studies.task1.questionnaires.aq.items", "AQ", "50 different columns"),
        ("studies.my study", SHIPPED["studies"]["task1"], "'my study' may hold only"),
        ("studies.$(ls)", SHIPPED["studies"]["task1"], "'$(ls)' may hold only"),
        ("analyses.figures", {"models": ["WB"]}, "'figures' is taken"),
        ("planning.parameters", ["gama"], "Did you mean 'gamma'?"),
        ("planning.population.gamma", 0.3, "nothing to measure"),
        ("planning.population.w_p", {"low": 0, "high": 1}, "w_p lies from 0.5 to 1"),
        ("planning.design.priors", [0.2, 0.5], "needs 0.8"),
        ("planning.pilot", {"study": "task1", "analysis": "thesis"}, "does not fit WBB-sym"),
    ],
)
def test_a_wrong_setting_is_named(path, value, message):
    with pytest.raises(InputError) as error:
        complete(shipped_with(path, value))
    assert message in str(error.value)


def test_checking_a_config_changes_nothing(monkeypatch):
    config = shipped_with("planning.sample", {})
    checked = complete(config)
    monkeypatch.setattr("beadwork.config.load.check_settings", lambda settings: None)
    assert complete(config) == checked
    assert checked["planning"]["sample"]["parameter"] == "gamma"


def test_the_shipped_analyses_are_the_defaults():
    assert SHIPPED["analyses"] == schema()["properties"]["analyses"]["default"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("seed: 1\nseed: 2\n", "duplicate key"), ("a: [", "not valid YAML"), ("- 1", "keys and values")],
)
def test_broken_yaml_is_a_plain_message(folder, text, message):
    with pytest.raises(InputError, match=message):
        load_config([save("config.yaml", text)])


def test_a_config_saved_by_notepad_loads(folder):
    text = (ROOT / "config.yaml").read_text().replace("\n", "\r\n")
    assert load_config([save("config.yaml", text, "utf-16")]) == complete(SHIPPED)


def test_init_writes_a_valid_study_and_overwrites_nothing(folder):
    save("my study/.gitignore", "notes")
    main(["init", "my study"])
    assert list(load_config(["my study/config.yaml"])["analyses"]) == ["thesis", "extended"]
    assert {"notes", "/private/", "/data/"} <= set((folder / "my study/.gitignore").read_text().split())
    save("my study/config.yaml", "mine")
    with pytest.raises(SystemExit, match="already has"):
        main(["init", "my study", "--example"])
    assert (folder / "my study/config.yaml").read_text() == "mine"


def test_check_shows_who_is_in_and_writes_nothing(folder, capsys):
    save("config.yaml", yaml.safe_dump({"studies": {"s": {"jars": JARS, "responses": JSPSYCH}}}))
    save("data/a.csv", session())
    save("data/b.csv", session("ben")[:4])
    before = set(folder.rglob("*"))
    main(["check"])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["(new)", "anna", "no", "a.csv"] in lines
    assert ["incomplete", "ben", "b.csv", "1", "of", "2", "sequences"] in lines
    assert ["1", "red", "0.405", "0.7", "0.78"] in lines
    assert set(folder.rglob("*")) == before


def test_importing_beadwork_loads_no_heavy_package():
    code = "import sys, beadwork; beadwork.WORKFLOW; sys.exit(bool({'numpy', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
