input:
  start: "...***"
  targets: ["***...", "..****", "**....**", ".*.*.*"]
expected: 3
