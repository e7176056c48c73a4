"""Proves a position in rounds. Each checks the results so far, and hands out more jobs.

Settings: fen, moves, hash (the megabytes of a job), job_nodes, and round (the most jobs of one).
"""

from itertools import count
from zlib import crc32

PROOF = Path(config["proof"]).resolve()
HASH_MB = int(config.get("hash", 1024))
JOB_NODES = int(config.get("job_nodes", 200_000 * HASH_MB))
WORKER = [f"--endgame-dir={FOLDER}", f"--hash={HASH_MB}"]
HAND_OUT = [
    *([config["fen"]] if "fen" in config else []),
    f"--moves={config.get('moves', '')}",
    f"--variant={VARIANT}",
    f"--dir={PROOF}",
    f"--job-nodes={JOB_NODES}",
    f"--hand-out={config.get('round', 200)}",
    *WORKER,
]
# With rounds of its own, another position is not taken for finished, and `damka prove` refuses it.
ROUNDS = PROOF / "rounds" / f"{crc32(str([VARIANT, config.get('fen'), config.get('moves')]).encode()):08x}"
# A slow core proves this many nodes a minute, and checks ten times as many.
NODES_A_MINUTE = 30_000_000


def round_file(number):
    return checkpoints.proof_round.get(number=number).output[0]


def results_of(number):
    return [job["result"] for job in json.loads(Path(round_file(number)).read_text())["jobs"]]


def results_before(wildcards):
    number = int(wildcards.number)
    return results_of(number - 1) if number > 1 else []


def last_round(_wildcards):
    return next(round_file(number) for number in count(1) if not results_of(number))


checkpoint proof_round:
    input:
        ancient(TABLE_FILES),
        ancient(results_before),
    output:
        ROUNDS / "{number}.json",
    threads: THREADS
    resources:
        cpus_per_task=THREADS,
        mem_mib=SPARE_MIB + 2 * HASH_MB,
        runtime=lambda _wildcards, input: SPARE_MINUTES + len(input) * JOB_NODES // (10 * NODES_A_MINUTE * THREADS),
    params:
        flags=HAND_OUT,
    shell:
        # A kill must not leave half a round, since the next run reads it before any rule runs.
        "damka prove {params.flags:q} --threads={threads} --json >{output:q}.part && mv {output:q}.part {output:q}"


rule proof_job:
    input:
        ancient(TABLE_FILES),
    output:
        PROOF / "jobs" / "{job}.result",
    threads: THREADS
    retries: 2
    resources:
        cpus_per_task=THREADS,
        mem_mib=SPARE_MIB + HASH_MB,
        runtime=SPARE_MINUTES + JOB_NODES // NODES_A_MINUTE,
    params:
        flags=lambda wildcards: [f"--job={PROOF / 'jobs' / wildcards.job}.job", *WORKER],
    shell:
        "damka prove {params.flags:q} --threads={threads}"
