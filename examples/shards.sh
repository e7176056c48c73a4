#!/bin/sh
# One match in four shards under GNU parallel. With --sshlogin and a shared folder, the same line
# spreads it over several machines.
set -eu
parallel damka match --games 40 --nodes 2000 --concurrency 1 --shard '{}/4' --out 'results/shard-{}' ::: 1 2 3 4 >/dev/null
damka report results/shard-* --pdn results/all.pdn "$@"
