# A reservation and the QOS reserved go only together.
version: 1
cluster: cluster.yaml
checks:
  - id: reservation-needs-qos
    when: job.reservation != ""
    require: job.qos == "reserved"
    message: A job in a reservation needs the QOS reserved.
    hint: Use --qos=reserved.
  - id: qos-needs-reservation
    when: job.qos == "reserved"
    require: job.reservation != ""
    message: The QOS reserved is for jobs in a reservation.
    hint: Add --reservation=NAME, or leave out --qos.
