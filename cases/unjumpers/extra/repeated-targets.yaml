note: "Catches counting equal targets once."
input:
  start: "*"
  targets: ["*", "*", "*", "*", "*"]
expected: 5
