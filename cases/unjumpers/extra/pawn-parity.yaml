note: "Catches using the number of pawns, or its parity, as the class."
input:
  start: "*"
  targets: [".**", "**", "*..*..*", "***", "****"]
expected: 3
