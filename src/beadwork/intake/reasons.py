"""Why something was left out. These fixed words are all that leaves private/."""

from enum import StrEnum


class Reason(StrEnum):
    """In the order in which the report's flow lists them."""

    NOT_A_TABLE = "not a table"
    EMPTY = "empty"
    OUTSIDE_KEEP = "no row matches keep"
    WITHDRAWN = "withdrawn"
    NO_ID = "no id"
    COPY = "duplicate file"
    INCOMPLETE = "incomplete"
    SEVERAL_RUNS = "several runs in one session"
    REPEAT = "repeat session"
    NEVER_MOVED = "never moved"
    TOO_FAST = "too fast"
    TASK_CHECK = "failed task attention check"
    SURVEY_CHECK = "failed questionnaire attention check"

    ROW_NOT_A_TABLE = "questionnaire file not a table"
    ROW_PREVIEW = "questionnaire preview"
    ROW_SPAM = "questionnaire spam"
    ROW_WITHDRAWN = "questionnaire withdrawn"
    ROW_UNFINISHED = "questionnaire unfinished"
    ROW_NO_ID = "questionnaire with no id"
    ROW_REPEAT = "questionnaire repeat"
    ROW_CHECK = "questionnaire with failed attention check"
    ROW_NO_SESSION = "questionnaire with no task session"

    CERTAIN_PRIOR = "sequence with a prior of 0 or 1"
    UNKNOWN_WITHDRAWN = "withdrawn id not in the data"
