version: 1
rules: 26-memory-floor.yaml
cases:
  - command: sbatch -p bigmem --mem=100G
    verdict: reject
    rules: [memory-floor]
    says: has 100 GiB
  - command: sbatch -p bigmem -c 70 --mem-per-cpu=10G
    verdict: accept
    rules: []
  - command: sbatch -p bigmem --mem=0
    verdict: accept
    rules: []
  - command: sbatch --mem=100M
    verdict: accept
    rules: [raise-memory]
    job: {mem: 512M}
