# A mail address must be well formed, and not the one from the documentation.
version: 1
cluster: cluster.yaml
checks:
  - id: mail-address
    when: given.mail_user
    require: job.mail_user matches "[^@\s]+@[\w-]+(\.[\w-]+)+" and job.mail_user not like "your_email@*"
    message: "'{job.mail_user}' does not look like your mail address."
    hint: Give your own with --mail-user, or leave the option out.
