"""The manual's workflow for building endgame tables and proving positions on many machines."""

import json
import os
import signal
import subprocess
import time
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


def test_the_workflow_proves_a_position_although_a_result_is_lost_and_it_is_killed():
    fen = "W:Wa1,c3,e3,h2:Bb6,d6,f8,h8"
    settings = ["dir=shared folder", "pieces=4", "threads=1", "proof=the proof", f"fen={fen}", "job_nodes=100000"]
    command = ["snakemake", "--snakefile", WORKFLOW, "--cores", "2", "--nolock", "--config", *settings]
    tables = ["--endgame-dir", "shared folder"]
    subprocess.run(["damka", "endgame", "build", "--pieces", "4", "--dir", "shared folder"], check=True)

    # The second kill comes while a round is being planned.
    for pattern in ["jobs/*.result", "rounds/*/2.json*"]:
        workflow = subprocess.Popen(command, start_new_session=True)
        while not any(Path("the proof").glob(pattern)):
            assert workflow.poll() is None
            time.sleep(0.002)
        os.killpg(workflow.pid, signal.SIGKILL)
        workflow.wait()
        if pattern.endswith(".result"):
            min(Path("the proof").glob(pattern)).unlink()
    subprocess.run(command, check=True)

    solved = json.loads(subprocess.check_output(["damka", "solve", fen, "--json", *tables]))
    checked = json.loads(subprocess.check_output(["damka-check", "the proof/proof.cert", "--json", *tables]))
    assert (solved["result"], checked["result"], checked["fen"]) == ("draw", "draw", solved["fen"])
    # The folder's rounds are finished, but they are those of another position.
    assert subprocess.run([*command, "moves=a3-b4"]).returncode != 0
