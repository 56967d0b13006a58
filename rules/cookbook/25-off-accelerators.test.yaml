version: 1
rules: 25-off-accelerators.yaml
cases:
  - command: sbatch -p general -C 'a|b'
    verdict: accept
    rules: [off-accelerators]
    job: {constraint: "cpuonly&(a|b)"}
  - command: sbatch -p general --gpus=1
    verdict: accept
    rules: []
  - command: sbatch -p accel --gres=fpga:1
    verdict: accept
    rules: []
  - command: sbatch -p general -C cpuonly
    verdict: accept
    rules: []
    job: {constraint: cpuonly}
