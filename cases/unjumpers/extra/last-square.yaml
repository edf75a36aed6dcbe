note: "Catches dropping the 50th square, or packing a board into 32 bits."
input:
  start: ".................................................*"
  targets:
    - ".*"
    - "................................................*"
    - "."
    - "....*"
expected: 2
