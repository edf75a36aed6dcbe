note: "Catches making a pawn from nothing."
input:
  start: "."
  targets: ["*", ".*", "..*"]
expected: 0
