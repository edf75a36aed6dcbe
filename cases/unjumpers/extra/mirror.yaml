note: "Catches reading a board from the right."
input:
  start: "*...."
  targets: ["....*", "*", "*.", "*..."]
expected: 3
