"""Decide which sessions are analysed."""

import math
from dataclasses import dataclass
from statistics import median

from beadwork.cells import label
from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.intake.ratings import Rating, Reader
from beadwork.intake.reasons import Reason
from beadwork.intake.sessions import Row, Session

NEVER_MOVED_RATINGS = 20


@dataclass
class Run:
    """A person's earliest complete session."""

    session: Session
    ratings: list[Rating]
    certain_priors: int  # sequences left out


def select(sessions: list[Session], study: Settings, reader: Reader) -> list[Run]:
    """Give every session that is left out its reason, and return the others in order of time."""
    _check_mapping_finds_rows(sessions, study)
    # A copy's name is longer than its original's.
    ordered = sorted(sessions, key=lambda s: (s.started or (math.inf,), len(s.path.name)))
    contents: dict[int, Session] = {}
    runs: dict[str, Run] = {}
    for session in (session for session in ordered if not session.reason):
        original = contents.setdefault(hash((session.key, *(row[1:] for row in session.rows["rating"]))), session)
        if original is not session and not original.reason:
            session.exclude(Reason.COPY, f"of {original.path.name}")
        elif run := _complete_run(session, study, reader):
            first = runs.setdefault(session.key, run).session
            if first is session:
                continue
            if first.path != session.path and not (first.started and session.started):
                raise InputError(
                    f"{first.path} and {session.path} are both complete sessions of '{session.source_id}', and their "
                    "names do not say which came first. Move the later one out of the folder."
                )
            session.exclude(Reason.REPEAT, f"after {first.path.name}")
    for run in runs.values():
        _apply_rules(run, study["exclude"])
    return [run for run in runs.values() if not run.session.reason]


def _check_mapping_finds_rows(sessions: list[Session], study: Settings) -> None:
    """What no session has is a wrong setting, not a bad session."""
    readable = [session for session in sessions if session.reason != Reason.WITHDRAWN and session.rows]
    ratings = [row for session in readable for row in session.rows["rating"]]
    if readable and not ratings:
        raise InputError(f"No row matches `keep: {study['responses'].get('keep')}`. Correct it.")
    for key in ("bead", "rating"):
        if ratings and not any(getattr(row, key) for row in ratings):
            raise InputError(
                f"No kept row has a {key} under `{key}: {study['responses'][key]}`. Correct it, or `keep`."
            )
    checks = study["exclude"].get("task_checks")
    if checks and ratings and not any(session.rows["check"] for session in readable):
        raise InputError(f"No row matches the attention checks' `keep: {checks['keep']}`. Correct it.")


def _complete_run(session: Session, study: Settings, reader: Reader) -> Run | None:
    settings = study["responses"]
    sequences, expected = reader.sequences(session), settings.get("sequences", 1)
    lengths = [sum(bool(row.bead) for row in rows) for rows in sequences]
    if len(sequences) < expected:
        session.exclude(Reason.INCOMPLETE, f"{len(sequences)} of {expected} sequences")
    elif min(lengths) < settings.get("draws", 0):
        session.exclude(Reason.INCOMPLETE, f"a sequence has {min(lengths)} of {settings['draws']} beads")
    elif "finished" in settings and not session.rows["finished"]:
        session.exclude(Reason.INCOMPLETE, "it did not reach the end")
    elif "sequences" in settings and _restarted(sequences, expected, settings["practice_sequences"]):
        session.exclude(Reason.SEVERAL_RUNS, f"{len(sequences)} sequences; set `session` to tell the runs apart")
    if session.reason:
        return None
    read = [reader.ratings(session, number, rows) for number, rows in enumerate(sequences, start=1)]
    usable = [ratings for ratings in read if 0 < ratings[0].prior < 1]
    run = Run(session, [rating for ratings in usable for rating in ratings], len(read) - len(usable))
    answered = [not math.isnan(rating.belief) for rating in run.ratings if rating.draw]
    if not any(answered) or sum(answered) < study["exclude"]["min_answered"] * len(answered):
        session.exclude(Reason.INCOMPLETE, f"{sum(answered)} of {len(answered)} beads rated")
        return None
    return run


def _restarted(sequences: list[list[Row]], expected: int, practice: int) -> bool:
    """Extra sequences are taken for further runs if their labels start again, or if they add up to whole runs."""
    labels = [label(rows[0].sequence) for rows in sequences if rows[0].sequence]
    extra = len(sequences) - expected
    return extra > 0 and (len(set(labels)) < len(labels) if labels else extra % (expected + practice) == 0)


def _apply_rules(run: Run, rules: Settings) -> None:
    beliefs = [rating.belief for rating in run.ratings if not math.isnan(rating.belief)]
    if len(beliefs) >= NEVER_MOVED_RATINGS and len(set(beliefs)) == 1:
        run.session.exclude(Reason.NEVER_MOVED)
    times = [rating.rt for rating in run.ratings if not math.isnan(rating.rt)]
    if times and median(times) < rules.get("min_median_rt", -math.inf):
        run.session.exclude(Reason.TOO_FAST, f"median response time {median(times):g}")
    failed = sum(not _passes(row, rules["task_checks"]) for row in run.session.rows["check"])
    if failed > rules["max_failed_checks"]:
        run.session.exclude(Reason.TASK_CHECK, f"{failed} failed")


def _passes(row: Row, checks: Settings) -> bool:
    given = label(row.answer)
    right = label(row.correct if isinstance(checks["correct"], dict) else checks["correct"])
    if isinstance(given, float) and isinstance(right, float):
        return abs(given - right) <= checks["tolerance"]
    return given == right
