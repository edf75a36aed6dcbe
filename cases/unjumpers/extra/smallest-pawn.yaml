note: "The smallest input with a pawn: catches demanding at least one move."
input:
  start: "*"
  targets: ["*"]
expected: 1
