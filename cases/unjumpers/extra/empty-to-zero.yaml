note: "Catches putting the empty start in class 0."
input:
  start: "."
  targets: ["***", "*..*"]
expected: 0
