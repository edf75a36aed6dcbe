note: "Catches putting an empty target in class 0."
input:
  start: "***"
  targets: [".", "*..*"]
expected: 1
