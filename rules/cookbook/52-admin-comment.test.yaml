version: 1
rules: 52-admin-comment.yaml
cases:
  - command: sbatch -d afterok:5
    verdict: accept
    rules: [record-dependency]
    job: {admin_comment: "dependency=afterok:5"}
  - command: sbatch -t 10
    verdict: accept
    rules: []
  - command: sbatch -d afterok:5,afterany:6
    verdict: accept
    rules: [record-dependency]
    job: {admin_comment: "dependency=afterok:5,afterany:6"}
