# TopCoder SRM 376, "Unjumpers", by jmzero. The values under archived/ are TopCoder's.
format: 1
class: Unjumpers
signature: int reachableTargets(string start, vector<string> targets)
time_limit: 2s
memory_limit: 256MB
reference: ../../solution
constraints:
  start: {length: 1..50, chars: "*."}
  targets: {count: 1..50, length: 1..50, chars: "*."}
