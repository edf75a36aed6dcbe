note: "One target of each class from class 0: catches merging it with another."
input:
  start: "*..*"
  targets: ["***", "*", ".*", "..*", "."]
expected: 1
