#!/bin/bash
# Usage: unshare --net bash one_node_slurm.sh DIR COMMAND...
# Starts a one-node Slurm that listens only on this namespace's loopback, runs the command, and stops Slurm.
set -euo pipefail
dir=$1
shift
ip link set lo up
ip address add 127.0.0.2/8 dev lo # name lookups fail unless there is an address besides 127.0.0.1
host=$(hostname -s)
mkdir -p "$dir"/{state,spool,bin}
export SLURM_CONF=$dir/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
# Snakemake drops SLURM_CONF before it calls srun.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$dir/bin/srun"
chmod +x "$dir/bin/srun"
export PATH=$dir/bin:$PATH

trap 'kill $(jobs -p); wait' EXIT
mungekey --create --keyfile "$dir/munge.key"
munged --foreground --force --key-file "$dir/munge.key" --socket "$dir/munge.socket" \
    --pid-file "$dir/munge.pid" --seed-file "$dir/munge.seed" &>"$dir/munged.log" &
timeout 20 bash -c 'until [ -S "$0" ]; do sleep 0.1; done' "$dir/munge.socket"
slurmctld -D &>"$dir/slurmctld.log" &
slurmd -D &>"$dir/slurmd.log" &
timeout 60 bash -c 'until sinfo --noheader --format %T | grep -qx idle; do sleep 0.5; done'
"$@"
squeue --noheader --states all --format '%T %m %l %P' >"$dir/jobs.txt"
