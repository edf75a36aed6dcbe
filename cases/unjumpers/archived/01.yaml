input:
  start: "..***"
  targets: ["..****..*", "..***....", "..****"]
expected: 2
