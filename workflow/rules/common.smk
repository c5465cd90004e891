import re
import shlex
import sys

from beadwork.config.load import load_config
from beadwork.config.models import rules_digest
from beadwork.config.settings import covariates, describable, features, slider_step
from beadwork.errors import InputError
from beadwork.intake.fingerprint import raw_digest
from beadwork.intake.pseudonyms import key_digest
from beadwork.plumbing import catalogue
from beadwork.plumbing.digests import code_digest, digest, with_imports
from beadwork.plumbing.home import HOME, PACKAGE

# Snakemake puts the interpreter's path into its commands unquoted, which fails if the path has a space.
sys.executable = shlex.quote(sys.executable)

# No `configfile:` directive: it would merge config.yaml into a file given with --configfile.
try:
    SETTINGS = load_config(workflow.overwrite_configfiles or ["config.yaml"], workflow.config_settings.config)
except InputError as error:
    sys.exit(f"Error in the config. {error}")

STUDIES, ANALYSES, PLANNING = SETTINGS["studies"], SETTINGS["analyses"], SETTINGS.get("planning", {})
SEED, RULES_FILE = SETTINGS["seed"], SETTINGS.get("rules")
OWN_RULES = rules_digest(RULES_FILE) if RULES_FILE else None
STUDY, ANALYSIS = "results/{study}", "results/{study}/{analysis}"


# Scripts find the settings here. Snakemake logs params, so only intake, whose paths can hold ids, uses this.
config.clear()
config.update(SETTINGS)


def one_of(names):
    return "|".join(re.escape(str(name)) for name in names) or "(?!)"


def code(script, *others):
    """Snakemake does not follow a script's imports, so their fingerprint goes in as a param."""
    files = with_imports([HOME / "scripts" / f"{script}.py", HOME / "scripts/job.py", *others])
    builds_models = PACKAGE / "config/models.py" in files
    return digest([code_digest(files), OWN_RULES if builds_models else None])


def tables(folder, *names):
    return {name: f"{folder}/{name}.csv" for name in names}


def setting(key):
    return lambda wildcards: ANALYSES[wildcards.analysis].get(key)


def model_settings(wildcards):
    analysis, step = ANALYSES[wildcards.analysis], slider_step(STUDIES[wildcards.study])
    return {"names": analysis["models"], "noise": analysis["noise"], "step": step, "rules": RULES_FILE}


def chunk(name):
    return f"{ANALYSIS}/chunks/{name}.{{chunk}}.csv"


def chunks(name):
    return lambda wildcards: expand(chunk(name), chunk=range(ANALYSES[wildcards.analysis]["chunks"]), **wildcards)


def is_simulated(wildcards):
    return "simulate" in STUDIES[wildcards.study]


def shown(level, folder, study=None):
    """The figures and tables of a folder, with the tables behind the figures."""
    possible = [
        entry for entry in catalogue.entries(level) if study is None or entry.possible(features(STUDIES[study]))
    ]
    return sorted({path for entry in possible for path in [*entry.files(folder), *entry.sources(folder).values()]})


def analysis_files(study, analysis):
    folder = f"results/{study}/{analysis}"
    return [*shown("analysis", folder, study), f"{folder}/fits.csv", f"{folder}/figures/all_trajectories.pdf"]


def study_files(study):
    own = [*shown("study", f"results/{study}", study), *tables(f"results/{study}", "flow", "exclusions").values()]
    return own + [path for analysis in ANALYSES for path in analysis_files(study, analysis)]


def default_targets():
    return [f"results/{name}/report.html" for name in [*STUDIES, *["planning"] * bool(PLANNING)]]


def figure_code(level):
    def fingerprint(wildcards):
        drawn_by = catalogue.figures(level)[wildcards.figure].module
        return code("plot", catalogue.CATALOGUE, PACKAGE / "figures" / f"{drawn_by}.py")

    return fingerprint


def figure_caption(level):
    def caption(wildcards):
        simulated = level == "planning" or (level != "shared" and is_simulated(wildcards))
        return "Simulated data. " * simulated + catalogue.figures(level)[wildcards.figure].caption

    return caption


def figure_tables(level, folder):
    return lambda wildcards: catalogue.figures(level)[wildcards.figure].sources(folder.format(**wildcards))


def report_code(script):
    return code(script, catalogue.CATALOGUE, *sorted(PACKAGE.glob("report/templates/*")))


def methods_settings(wildcards):
    """What a report describes. Paths and row filters stay out, since they can hold ids."""
    study = STUDIES[wildcards.study]
    shared = {key: SETTINGS[key] for key in ("seed", "analyses", "trait_tests", "power")}
    return shared | {"rules": RULES_FILE, "study": describable(study)}


def simulation_settings(wildcards):
    study = describable(STUDIES[wildcards.study])
    return {key: study[key] for key in ("jars", "responses", "simulate")} | {"rules": RULES_FILE}


def pilot_fits():
    pilot = PLANNING.get("pilot")
    return [f"results/{pilot['study']}/{pilot['analysis']}/fits.csv"] if pilot else []


def needing(section, found, value):
    """A value that is looked at only if its rule is asked for, which then needs a section of the config."""

    def checked(wildcards):
        if not found:
            sys.exit(f"Error in the config. This target needs {section}; see docs/config.md.")
        return value

    return checked


def planning_settings(*keys):
    own = {key: PLANNING.get(key) for key in ("model", "noise", "population", "pilot", *keys)}
    return needing("a `planning` section", PLANNING, own | {"rules": RULES_FILE})


def session_lengths():
    return sorted(PLANNING.get("sample", {}).get("sequences", []))


def design_file(wildcards):
    return {"planned": "results/planning/design.csv", "unrestricted": "results/planning/unrestricted_design.csv"}.get(
        wildcards.design, []
    )


def task_settings(wildcards):
    task = STUDIES[wildcards.study].get("experiment")
    return needing("an `experiment` section in that study", task, task)(wildcards)


def task_design(wildcards):
    return STUDIES[wildcards.study].get("experiment", {}).get("design", [])


def task_code():
    folder = HOME / "experiment"
    return code("build_experiment", *sorted(folder.glob("*.*")), *sorted(folder.glob("src/*")))


def shortcuts():
    tasks = [name for name, study in STUDIES.items() if "experiment" in study]
    simulated = [name for name, study in STUDIES.items() if "simulate" in study]
    pages = [f"results/experiment/{name}/index.html" for name in tasks]
    return {
        **{name: [path for study in STUDIES for path in analysis_files(study, name)] for name in ANALYSES},
        **{name: f"results/{name}/report.html" for name in STUDIES},
        **{f"simulated/{name}": f"simulated/{name}/qualtrics.csv" for name in simulated},
        **{f"results/experiment/{name}": page for name, page in zip(tasks, pages)},
        "planning": "results/planning/report.html",
        "experiment": needing("an `experiment` section in a study", pages, pages),
    }
