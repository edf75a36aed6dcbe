note: "Class 2 against the rest: catches a wrong colour for squares 1, 4, 7."
input:
  start: ".*"
  targets: ["....*", "*.*", "*", "..*", "***"]
expected: 2
