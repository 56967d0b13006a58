# A partition is kept for students until a course ends, and no job may be put off for over 30 days.
version: 1
cluster: cluster.yaml
checks:
  - id: course-week
    until: 2099-02-07
    when: job.partition == "short"
    require: '"students" in user.groups'
    message: The partition short is kept for a course.
    hint: Use --partition=standard.
  - id: far-begin
    require: job.begin <= cluster.now + 30 * 24 * 3600
    message: A job cannot be put off for more than 30 days.
    hint: Give an earlier --begin.
