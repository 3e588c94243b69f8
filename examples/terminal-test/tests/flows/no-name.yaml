version: "1.0"
description: An empty name is refused
steps:
  - action: spawn
    cmd: greet
  - action: wait_for
    pattern: 'Who is there\?'
  - action: send_key
    key: Enter
  - action: wait_for
    pattern: "error: a name is needed"
