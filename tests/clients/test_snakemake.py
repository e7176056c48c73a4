"""The manual's workflow for building endgame tables on many machines."""

import os
import subprocess
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("cores", [[], ["--cores", "all"]], ids=["plain", "cores all"])
def test_slurm_is_asked_for_more_cores_than_the_login_node_has(cores, tmp_path, monkeypatch):
    """Slurm's commands are stand-ins, and its sbatch refuses the job that it has noted."""
    commands = dict.fromkeys(["sacct", "scontrol", "sinfo", "squeue"], "") | {"sbatch": 'echo "$@" >asked; exit 1'}
    for name, script in commands.items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        Path(name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    threads = os.cpu_count() + 1
    slurm = ["--executor", "slurm", "--jobs", "50", "--slurm-init-seconds-before-status-checks", "1"]
    subprocess.run(["snakemake", "--snakefile", WORKFLOW, *slurm, *cores, "--config", "pieces=2", f"threads={threads}"])
    assert f"--cpus-per-task={threads}" in Path("asked").read_text().split()
