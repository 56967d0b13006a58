version: 1
rules: 49-licence-from-path.yaml
cases:
  - command: sbatch -D /common/x -L matlab
    verdict: accept
    rules: [licence-from-path]
    job: {licenses: "matlab,common"}
  - command: sbatch -D /commons -L matlab
    verdict: accept
    rules: []
    job: {licenses: matlab}
  - command: sbatch -D /common/x/y -L common
    verdict: accept
    rules: []
    job: {licenses: common}
