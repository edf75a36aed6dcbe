note: "Catches comparing layouts as strings."
input:
  start: "*.*"
  targets: ["*.*.", "*.*...............................................", "*.*"]
expected: 3
