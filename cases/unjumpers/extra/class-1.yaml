note: "Class 1 against the rest: catches a wrong colour for squares 0, 3, 6."
input:
  start: "*"
  targets: ["...*", ".**", ".*", "..*", "***"]
expected: 2
