note: "Catches telling empty boards apart by their length."
input:
  start: "..."
  targets: [".", "..................................................", ".."]
expected: 3
