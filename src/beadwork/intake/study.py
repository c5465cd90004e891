"""Read one study's raw data into its tables. Nothing is written here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd

from beadwork.cells import plain
from beadwork.config.settings import Settings, covariates
from beadwork.errors import InputError, listing
from beadwork.intake import scoring
from beadwork.intake.covariates import read_covariate
from beadwork.intake.files import find_files, raw_files
from beadwork.intake.ordering import in_order, neutral_order
from beadwork.intake.plausibility import check_plausible
from beadwork.intake.qualtrics import Response, read_responses
from beadwork.intake.ratings import Handful, Rating, Reader
from beadwork.intake.reasons import Reason
from beadwork.intake.selection import Run, select
from beadwork.intake.sessions import Session, read_sessions
from beadwork.intake.withdrawals import check_near_misses, read_withdrawn

SCORES = ["aq", "pdi", "pdi_distress", "pdi_preoccupation", "pdi_conviction", "pdi_total"]


@dataclass
class Intake:
    """Until `pseudonymous` is called, a participant is a real id."""

    ledger: pd.DataFrame  # private/STUDY/intake.csv
    results: dict[str, pd.DataFrame]  # by file name

    @property
    def ids(self) -> list[str]:
        return list(self.results["responses"]["participant"].unique())

    def pseudonymous(self, key: Mapping[str, str]) -> Self:
        def renamed(table: pd.DataFrame) -> pd.DataFrame:
            return table.assign(participant=table["participant"].map(key)) if "participant" in table else table

        return type(self)(renamed(self.ledger), {name: renamed(table) for name, table in self.results.items()})

    def require_usable(self) -> None:
        responses = self.results["responses"]
        if responses.empty:
            counts = self.results["exclusions"].query("unit == 'session'")
            why = listing(f"{count} {reason}" for reason, count in zip(counts["reason"], counts["count"], strict=True))
            raise InputError(f"Nobody is left after exclusions ({why}). `beadwork check` gives each file's reason.")
        check_plausible(responses)


def read_study(study: Settings, key: Mapping[str, str]) -> Intake:
    """`key` has the pseudonyms given so far, which help to find slips in the withdrawn list."""
    withdrawn = read_withdrawn(study["exclude"])
    others = [*study["exclude"].get("withdrawn", []), study.get("questionnaires", {}).get("path")]
    not_sessions = {file.resolve() for path in others if path for file in find_files(Path(path))}
    files = raw_files(Path(study["responses"]["path"]), "responses.path")
    files = [file for file in files if file.resolve() not in not_sessions] or files
    sessions, reader = read_sessions(files, study, withdrawn.ids), Reader(study)
    runs = select(sessions, study, reader)
    answers = read_responses(study, withdrawn.ids) if "questionnaires" in study else []
    task_ids, survey_ids = ({item.key for item in items if item.key} for items in (sessions, answers))
    check_near_misses(withdrawn, [task_ids, survey_ids], key)
    _check_ids_meet(task_ids, survey_ids)
    runs = _match(runs, answers)

    ratings = [(run.session.key, *rating) for run in runs for rating in run.ratings]
    handfuls = [
        (run.session.key, *reader.handful(run.session, row)) for run in runs for row in run.session.rows["closing"]
    ]
    responses = pd.DataFrame(ratings, columns=["participant", *Rating._fields])
    closing = pd.DataFrame(handfuls, columns=["participant", *Handful._fields])
    traits, items = _score([answer for answer in answers if not answer.reason], study)
    people = neutral_order(responses, traits, closing)
    ledger = _ledger(sessions, answers, strays=withdrawn.ids - task_ids - survey_ids)
    results = {
        "responses": in_order(responses, people),
        "closing_responses": in_order(closing, people),
        "traits": in_order(traits, people),
        "scales": scoring.internal_consistency(items),
        "exclusions": _exclusions(ledger, sum(run.certain_priors for run in runs)),
        "flow": _flow(len(files), ledger),
    }
    return Intake(ledger, results)


def _check_ids_meet(task_ids: set[str], survey_ids: set[str]) -> None:
    if min(len(task_ids), len(survey_ids)) > 1 and not task_ids & survey_ids:
        raise InputError(
            f"No id in the task ({listing(sorted(task_ids), 3)}) is in the questionnaire "
            f"({listing(sorted(survey_ids), 3)}). Correct `participant` in one of them."
        )


def _match(runs: list[Run], answers: list[Response]) -> list[Run]:
    """Join the task and the questionnaire: each can exclude the other's half."""
    inattentive = {answer.key for answer in answers if answer.reason == Reason.ROW_CHECK}
    for run in runs:
        if run.session.key in inattentive:
            run.session.exclude(Reason.SURVEY_CHECK)
    runs = [run for run in runs if not run.session.reason]
    analysed = {run.session.key for run in runs}
    for answer in answers:
        if not answer.reason and answer.key not in analysed:
            answer.reason = Reason.ROW_NO_SESSION
    return runs


def _score(answers: list[Response], study: Settings) -> tuple[pd.DataFrame, scoring.ItemScores]:
    table = pd.DataFrame([answer.answers for answer in answers], [answer.source for answer in answers])
    scores: scoring.ItemScores = {}
    for scale, score in (("aq", scoring.aq_item_scores), ("pdi", scoring.pdi_item_scores)):
        if answers and scale in study["questionnaires"]:
            scores |= score(table, **study["questionnaires"][scale])
    traits = scoring.totals(scores).reindex(index=table.index, columns=list(dict.fromkeys([*SCORES, *scores])))
    for name, column in covariates(study).items():
        traits[name] = read_covariate(table[column], [answer.key for answer in answers]) if answers else None
    traits.insert(0, "participant", [answer.key for answer in answers])
    return traits.reset_index(drop=True), scores


def _ledger(sessions: list[Session], answers: list[Response], strays: set[str]) -> pd.DataFrame:
    """`strays` are the withdrawn ids that are nobody's, as is right once that person's files have been deleted."""
    rows = [(str(s.path), s.source_id, s.reason, s.detail, "session") for s in sessions]
    rows += [(a.source, a.source_id, a.reason, "", "questionnaire") for a in answers]
    rows += [("list of withdrawn ids", stray, Reason.UNKNOWN_WITHDRAWN, "", "withdrawn id") for stray in sorted(strays)]
    return pd.DataFrame(
        [
            (source, name, plain(name), "excluded" if reason else "included", str(reason or ""), *rest)
            for source, name, reason, *rest in rows
        ],
        columns=["source", "source_id", "participant", "status", "reason", "detail", "unit"],
    )


def _exclusions(ledger: pd.DataFrame, certain_priors: int) -> pd.DataFrame:
    counts = Counter(zip(ledger["reason"], ledger["unit"], strict=True))
    counts[Reason.CERTAIN_PRIOR, "sequence"] = certain_priors
    rows = [(str(r), count, unit) for r in Reason for (reason, unit), count in counts.items() if reason == r and count]
    return pd.DataFrame(rows, columns=["reason", "count", "unit"])


def _flow(files: int, ledger: pd.DataFrame) -> pd.DataFrame:
    found, included = (rows["unit"].value_counts() for rows in (ledger, ledger[ledger["status"] == "included"]))
    steps = {
        "task files found": files,
        "sessions found": found.get("session", 0),
        "participants analysed": included.get("session", 0),
        "questionnaire rows found": found.get("questionnaire", 0),
        "participants with a questionnaire": included.get("questionnaire", 0),
    }
    return pd.DataFrame(steps.items(), columns=["step", "count"])
