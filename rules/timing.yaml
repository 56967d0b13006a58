# A cluster for timing programs: results are worth something only if runs do not disturb each other.
version: 1

checks:
  - use: time-required

advice:
  - use: greedy-programs
    programs:  # each with the setting that limits its threads
      cplex: threads
      gurobi_cl: Threads
      matlab: CompThread
  - use: timing-run
    when: job.comment == "timing"  # or name the partition that is kept for timing runs
