note: "Catches trimming the empty squares on the left, which changes colours."
input:
  start: "**"
  targets: [".**", "..**", "...**"]
expected: 1
