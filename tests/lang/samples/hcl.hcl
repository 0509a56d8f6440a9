job "web" { # it's a job
  command = "run ${join(",", args)} $${literal}"
}
