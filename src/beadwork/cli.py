"""The `beadwork` command: make a study folder, and check how its data are read."""

import argparse
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from beadwork.errors import InputError, suggestion
from beadwork.plumbing.home import HOME, PACKAGE


def init(folder: Path, example: bool) -> None:
    template = PACKAGE / "study_template"
    copies = {
        "Snakefile": HOME / "Snakefile",
        "config.yaml": (HOME if example else template) / "config.yaml",
        ".gitignore": template / "gitignore",
    }
    copies |= {str(file.relative_to(HOME / "workflow")): file for file in HOME.glob("workflow/profiles/*/*.yaml")}
    if existing := [name for name in copies if name != ".gitignore" and (folder / name).exists()]:
        raise InputError(f"{folder} already has {', '.join(existing)}. Nothing was written; choose another folder.")
    for name, source in copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("ab") as target, source.open("rb") as original:  # a .gitignore is added to
            target.write(b"\n" * bool(target.tell()))
            shutil.copyfileobj(original, target)
    if not example:
        (folder / "data/pavlovia").mkdir(parents=True, exist_ok=True)
        (folder / "private").mkdir(exist_ok=True)
        (folder / "private/withdrawn.txt").touch()
    first = "" if example else "put your exports in data/, edit config.yaml, try `beadwork check`, then "
    print(f"Wrote {folder}. In that folder, {first}run `snakemake --cores 8`.")


def check(config: Path, names: list[str]) -> None:
    from beadwork.config.load import load_config
    from beadwork.intake.registry import open_key
    from beadwork.intake.study import read_study
    from beadwork.intake.summary import summarise

    studies = load_config([config])["studies"]
    print("The config is valid.", flush=True)
    key = open_key(studies).people
    for name in names or studies:
        if name not in studies:
            raise InputError(f"Unknown study '{name}'. {suggestion(name, studies)}")
        if "simulate" in studies[name] and not Path("simulated", name, "qualtrics.csv").exists():
            print(f"\n== {name} ==\nIts data are not simulated yet. Run `snakemake --cores 1 simulated/{name}`.")
            continue
        intake = read_study(studies[name], key)
        print("\n" + summarise(name, intake, key), flush=True)
        intake.require_usable()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="beadwork", description="Set up a study; `snakemake` then runs it.")
    parser.add_argument("--version", action="version", version=version("beadwork"))
    commands = parser.add_subparsers(dest="command", required=True)
    new = commands.add_parser("init", help="write a study folder")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument("--example", action="store_true", help="with the simulated pilot studies")
    look = commands.add_parser("check", help="read the data, write nothing, and show who is in and who is out")
    look.add_argument("studies", nargs="*", metavar="STUDY", help="all of them if left out")
    look.add_argument("--configfile", type=Path, default=Path("config.yaml"))
    options = parser.parse_args(arguments)
    try:
        if options.command == "init":
            init(options.folder, options.example)
        else:
            check(options.configfile, options.studies)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
