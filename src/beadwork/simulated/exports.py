"""Write a simulated study as raw exports: the thesis task's jsPsych files, and a Qualtrics download."""

import csv
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from beadwork.config.settings import Settings
from beadwork.intake.scoring import AGREEMENT, AQ_AGREE_ITEMS, AQ_ITEMS, PDI_DIMENSIONS, PDI_ITEMS
from beadwork.models.model import Model
from beadwork.models.trials import Trials
from beadwork.simulated.cohort import draw_cohort
from beadwork.simulated.tasks import random_task

FIRST_DAY = datetime(2023, 2, 1, 9)
SESSION_FILES = "pavlovia/Simulated_PARTICIPANT_SESSION_2023-??-??_??h??.00.0.csv"
SESSION_HEADER = ["rt", "stimulus", "trial_type", "trial_index", "time_elapsed", "subject_id", "response", "task"]
QUESTION = '<div>\n  <img src="img/{}.png"/>\n  <p>Is this the red jar or the green jar?</p>\n</div>'


def write_exports(folder: Path, study: Settings, model: Model, rng: np.random.Generator) -> None:
    """Besides the cohort there are an aborted run, an empty file and a survey preview, as in any real study."""
    responses, cohort = study["responses"], draw_cohort(model, study["simulate"], rng)
    people, jar = study["simulate"]["participants"], study["jars"]["a"]
    colours = sorted(jar, key=jar.get, reverse=True)
    sequences = responses.get("sequences", 20) + responses["practice_sequences"]
    design = random_task(
        people, rng, "prior" in responses, sequences, responses.get("draws", 10), max(jar.values()) / sum(jar.values())
    )
    opening = (design.opening + rng.normal(0, 0.08, design.opening.shape)).clip(0, 1).round(2)
    trials = model.simulate(replace(design, opening=opening), {name: cohort[name] for name in model.value_names}, rng)
    ids = ["R_" + "".join(rng.choice(list(string.ascii_letters + string.digits), 15)) for _ in range(people + 1)]

    def session_path(minute: int) -> Path:
        return (
            folder
            / "pavlovia"
            / f"Simulated_PARTICIPANT_SESSION_{FIRST_DAY + timedelta(minutes=minute):%Y-%m-%d_%Hh%M.%S}.0.csv"
        )

    (folder / "pavlovia").mkdir(parents=True, exist_ok=True)
    for earlier in list(folder.glob(SESSION_FILES)):
        earlier.unlink()
    for person in range(people):
        rows = list(_session_rows(trials, person, ids[person], colours, rng))
        _write(session_path(30 * person), [SESSION_HEADER, *rows], csv.QUOTE_ALL)
    _write(session_path(-20), [SESSION_HEADER, *rows[:9]], csv.QUOTE_ALL)
    _write(session_path(-10), [[]], csv.QUOTE_ALL)

    scores = [*zip(cohort["aq"].round(), cohort["pdi"].round(), strict=True), (0, 0)]
    statuses = ["IP Address"] * people + ["Survey Preview"]
    answers = [_survey_row(*row, rng) for row in zip(ids, statuses, scores, strict=True)]
    names = list(answers[0])
    headers = [names, [f"Simulated question {name}" for name in names], [f'{{"ImportId":"{name}"}}' for name in names]]
    _write(folder / "qualtrics.csv", [*headers, *(list(row.values()) for row in answers)], csv.QUOTE_MINIMAL)


def _session_rows(
    trials: Trials, person: int, source_id: str, colours: list[str], rng: np.random.Generator
) -> Iterator[list[object]]:
    screens: list[tuple[str, float | None]] = []
    for sequence, prior in enumerate(trials.prior[person]):
        if not np.isnan(opening := trials.opening[person, sequence]):
            screens.append((f"ten_jars_{prior * 100:.0f}_{100 - prior * 100:.0f}", opening))
        for evidence, rating in zip(
            trials.evidence[:, person, sequence], trials.rating[:, person, sequence], strict=True
        ):
            image = f"single_bead_sample_{colours[0 if evidence > 0 else -1]}"
            screens += [(image, None), (image, rating)]
    times = rng.lognormal(7.2, 0.4, len(screens)).round(1)
    for index, ((image, belief), rt, elapsed) in enumerate(
        zip(screens, times, times.cumsum().astype(int), strict=True)
    ):
        if belief is None:
            yield ["null", f'<img src="img/{image}.png"/>', "html-keyboard-response", index, elapsed, source_id, "", ""]
        else:
            response = round(100 * (1 - belief))
            yield [
                rt,
                QUESTION.format(image),
                "html-slider-response",
                index,
                elapsed,
                source_id,
                response,
                "confidence",
            ]


def _survey_row(
    source_id: str, status: str, scores: tuple[float, float], rng: np.random.Generator
) -> dict[str, object]:
    """People endorse the common items first, more or less, which gives the scales their consistency."""

    def endorsed(items: int, total: float) -> Iterable[tuple[int, bool]]:
        return enumerate((rng.normal(size=items) + np.sin(np.arange(items))).argsort().argsort() < total, start=1)

    row: dict[str, object] = {"StartDate": FIRST_DAY, "Status": status, "Finished": True, "ResponseId": source_id}
    row |= {"age": 20 + int(min(rng.exponential(8), 32)), "sex": rng.choice(["Female", "Male"])}
    options = [words.capitalize() for words in AGREEMENT]
    for item, scores_a_point in endorsed(AQ_ITEMS, scores[0]):
        row[f"AQ_{item}"] = options[2 * int(scores_a_point == (item in AQ_AGREE_ITEMS)) + rng.integers(2)]
    for item, yes in endorsed(PDI_ITEMS, scores[1]):
        row[f"PDI_{item}"] = "Yes" if yes else "No"
        row |= {f"PDI_{item}_{name}": 1 + rng.binomial(4, 0.45) if yes else "" for name in PDI_DIMENSIONS}
    return row


def _write(path: Path, rows: Sequence[Sequence[object]], quoting: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
