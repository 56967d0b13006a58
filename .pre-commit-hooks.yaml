# For pre-commit. It runs the jobcheck that is installed; docs/jobcheck.md shows how to use it.
- id: jobcheck
  name: jobcheck
  description: Check Slurm job scripts against sbatch's rules and the site's.
  entry: jobcheck
  language: system
  files: \.(sbatch|slurm|job)$
  types: [file]
