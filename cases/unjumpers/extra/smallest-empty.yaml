note: "The smallest input, with no pawn: catches reading a first pawn that is not there."
input:
  start: "."
  targets: ["."]
expected: 1
