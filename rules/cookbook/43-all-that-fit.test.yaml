version: 1
rules: 43-all-that-fit.yaml
cases:
  - command: sbatch -c 4 --mem=300G -t 1-0
    facts: {groups: [staff]}
    verdict: accept
    rules: [all-that-fit]
    job: {partition: "bigmem,highmem"}
  - command: sbatch -p cpu
    verdict: accept
    rules: []
    job: {partition: cpu}
  - command: sbatch -c 4 --mem=300G -t 1-0
    facts: {groups: [physics]}
    verdict: accept
    rules: [all-that-fit]
    job: {partition: "private,bigmem,highmem"}
