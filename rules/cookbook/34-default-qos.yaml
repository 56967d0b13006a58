# A job that names no QOS gets public in general, and elsewhere the user's default.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-qos
    default:
      qos: '{"public" if job.partition == "general" else user.default_qos}'
