note: "Class 3 against the rest: catches a wrong colour for squares 2, 5, 8."
input:
  start: "..*"
  targets: [".....*", "**", "*", ".*", "***"]
expected: 2
