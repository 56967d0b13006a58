# A job that names no partition waits in all that can hold it and that the user may use.
version: 1
cluster: cluster.yaml
tables:
  routed: [cpu, htc, bigmem, highmem, private]
rewrites:
  - id: all-that-fit
    default:
      partition: "{[p.name for p in cluster.partitions if p.name in routed and p.fits and p.allowed]}"
