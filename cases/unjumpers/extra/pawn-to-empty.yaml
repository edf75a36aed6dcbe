note: "Catches removing the last pawn."
input:
  start: "*"
  targets: [".", "..."]
expected: 0
