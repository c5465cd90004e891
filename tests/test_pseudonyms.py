"""One pseudonym a person in a folder, which tells nothing, and on which no number depends."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import (
    SURVEY,
    answers,
    due,
    new_study,
    pseudonyms,
    result,
    save,
    snakemake,
    tables_by_id,
    tables_in,
    tidy_study,
    tidy_table,
)

from beadwork import InputError
from beadwork.intake.pseudonyms import KEY, Key, key_digest
from beadwork.intake.registry import open_key, register

IDS = [str(number) for number in range(1, 13)]
TWO_STUDIES = {
    "studies": {"visit1": tidy_study("data/1.csv"), "visit2": tidy_study("data/2.csv")},
    "analyses": {"a": {"models": ["WB"], "chunks": 1}},
}
BOTH = [f"results/{study}/responses.csv" for study in TWO_STUDIES["studies"]]


def two_visits(folder):
    """The first person drops out, and a newcomer joins. The others rate as they did before."""
    new_study(folder, TWO_STUDIES)
    table = tidy_table([*IDS, "new"])
    table[table["id"] != "new"].to_csv(folder / "data/1.csv")
    table[table["id"] != "1"].to_csv(folder / "data/2.csv")
    return folder


def assert_visits_join(folder):
    first, second = (result(folder, f"{study}/responses") for study in TWO_STUDIES["studies"])
    joined = first.merge(second, on=["participant", "sequence", "draw"])
    assert joined["participant"].nunique() == 11
    assert joined["belief_x"].equals(joined["belief_y"])
    assert pd.concat([first, second])["participant"].nunique() == 13


def test_studies_share_a_key_whose_loss_stops_the_run_and_whose_return_is_noticed(folder):
    snakemake(two_visits(folder), *BOTH)
    assert_visits_join(folder)
    tables = tables_in(folder)

    backup = KEY.rename("backup.json")
    assert "private/key.json is missing" in snakemake(folder, *BOTH, fails=True)
    assert tables_in(folder) == tables
    shutil.rmtree("results")
    snakemake(folder, BOTH[0])
    assert not set(pseudonyms(folder).values()) & set(json.loads(backup.read_text())["people"].values())

    shutil.copy2(backup, KEY)
    snakemake(folder, *BOTH)
    assert tables_in(folder) == tables


def test_a_pseudonym_says_nothing_of_the_id_or_of_arrival():
    ids, keys = [str(number) for number in range(500)], [Key("one secret"), Key("another")]
    for key in keys:
        for source_id in ids:
            key.add(source_id, simulated=False)
    first, second = (stats.rankdata(list(key.people.values())) for key in keys)
    assert stats.spearmanr(first, range(500)).pvalue > 0.01
    assert stats.spearmanr(first, second).pvalue > 0.01
    assert Key().secret != Key().secret


@given(st.lists(st.text(max_size=3), max_size=40))
def test_no_two_people_share_a_pseudonym_even_when_they_run_short(ids):
    key = Key("secret")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("beadwork.intake.pseudonyms.LENGTH", 2)
        for source_id in ids:
            key.add(source_id, simulated=False, wanted="P001" if len(source_id) == 1 else None)
    assert len(set(key.people.values())) == len(set(ids))


def test_an_early_backup_gives_later_people_their_pseudonyms_again(folder):
    studies = {"s": {}}
    register(["anna"], "s", studies)
    backup, fingerprint = KEY.read_bytes(), key_digest()
    people = register(["ben", "cleo"], "s", studies)
    assert key_digest() == fingerprint
    KEY.write_bytes(backup)
    assert register(["cleo", "ben"], "s", studies) == people
    KEY.write_text(KEY.read_text().replace(people["ben"], "P001"))
    assert key_digest() != fingerprint


@pytest.mark.parametrize(
    "content", ["", "[1]", '{"anna": "P001"}', '{"secret": "x", "people": {"a": "P1", "b": "P1"}}']
)
def test_a_damaged_key_is_never_replaced(folder, content):
    save(KEY, content)
    with pytest.raises(InputError, match=r"key\.json is damaged"):
        register(["anna"], "s", {"s": {}})
    assert KEY.read_text() == content


def test_keys_of_format_1_are_taken_in_and_clashes_recorded(folder):
    studies = {"later in the alphabet": {}, "b": {}}
    save("results/b/responses.csv", "participant\nP001\n")
    save("private/later in the alphabet/key.json", json.dumps({"anna": "P001", "ben": "P002"}))
    with pytest.raises(InputError, match=r"private/b/key\.json is missing"):
        open_key(studies)
    old = save("private/b/key.json", json.dumps({"ben": "P001", "cleo": "P002", "dan": "P003"}))
    people = register(["eve"], "b", studies)
    assert [people[name] for name in ("anna", "ben", "dan")] == ["P001", "P002", "P003"]
    assert len(set(people.values())) == 5
    changes = pd.read_csv("private/pseudonym_changes.csv").to_numpy().tolist()
    assert changes == [["b", "ben", "P001", "P002"], ["b", "cleo", "P002", people["cleo"]]]
    assert register([], "b", studies) == people
    assert old.exists()


def test_no_number_depends_on_ids_pseudonyms_or_the_order_of_arrival(tmp_path_factory):
    table, found = tidy_table(IDS), []
    table.loc[table["id"] == "12", ["bead", "rating"]] = table.loc[table["id"] == "11", ["bead", "rating"]].to_numpy()
    surveys = [
        answers(
            name,
            age=20 + at % 5,
            **{f"AQ_{i}": "slightly disagree" for i in range(1, 4 * at)},
            PDI_1="yes" if at % 3 else "no",
        )
        for at, name in enumerate(IDS)
    ]
    study = tidy_study("data/task") | {"questionnaires": SURVEY | {"covariates": ["age"]}}
    analysis = {"models": ["SB", "WB"], "simulations": 10, "chunks": 1, "estimates": "hierarchical"}
    names = [
        "statistics",
        "a/comparison",
        "a/trait_correlations",
        "a/reliability",
        "a/predictive_checks",
        "a/predictions",
    ]
    for way in (1, -1):
        folder = new_study(tmp_path_factory.mktemp("arrival"), {"studies": {"s": study}, "analyses": {"a": analysis}})
        for at, source_id in enumerate(IDS[::way]):
            save(folder / f"data/task/{at:02}.csv", table[table["id"] == source_id].to_csv())
        save(folder / "survey.csv", surveys[::way])
        snakemake(folder, *(f"results/s/{name}.csv" for name in names))
        found.append(tables_by_id(folder))
    assert len(found[0]) > 25
    assert found[0] == found[1]


@pytest.mark.slow
def test_a_folder_made_by_the_first_release_opens_whole(folder, first_release, monkeypatch):
    fits = [f"results/{study}/a/fits.csv" for study in TWO_STUDIES["studies"]]
    two_visits(folder)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(first_release))
        snakemake(folder, *fits, "results/visit1/a/predictions.csv")
    before = result(folder, "visit1/a/fits").set_index("participant").sort_index()
    assert before.index[0] == "P001"

    snakemake(folder, *fits)
    pd.testing.assert_frame_equal(
        result(folder, "visit1/a/fits").set_index("participant").sort_index(), before, atol=1e-4
    )
    assert_visits_join(folder)
    assert len(pd.read_csv("private/pseudonym_changes.csv")) == 12
    assert not Path("results/visit1/a/predictions.csv").exists()
    assert due(folder, *fits) == set()
