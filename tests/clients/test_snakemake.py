"""The manual's workflow for building endgame tables on many machines."""

import subprocess
from pathlib import Path

WORKFLOW = Path(__file__).resolve().parents[2] / "examples" / "tables" / "Snakefile"


def tables_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder, "russian").glob("[!.]*")}


def test_the_workflow_makes_the_files_of_a_plain_build():
    command = ["snakemake", "--snakefile", WORKFLOW, "--cores", "2", "--config", "dir=shared folder", "pieces=3"]
    subprocess.run([*command, "threads=1"], check=True)
    # Another setting must not take their distances from finished tables.
    subprocess.run([*command, "distances=false"], check=True)
    subprocess.run(["damka", "endgame", "build", "--pieces", "3", "--dir", "plain"], check=True)
    assert len(tables_in("plain")) == 32
    assert tables_in("shared folder") == tables_in("plain")
