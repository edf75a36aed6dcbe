// Stands in for libstdc++'s debug/debug.h. The checks that walk a whole range are kept for short ranges alone.

#include_next <debug/debug.h>

#if defined _GLIBCXX_DEBUG && !defined JUDGE_IF_SHORT
#define JUDGE_IF_SHORT(first, last, check) \
    if (std::distance(first, last) < 64) { check; }

#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred

#define __glibcxx_requires_heap(a, b) JUDGE_IF_SHORT(a, b, __glibcxx_check_heap(a, b))
#define __glibcxx_requires_heap_pred(a, b, less) JUDGE_IF_SHORT(a, b, __glibcxx_check_heap_pred(a, b, less))
#define __glibcxx_requires_partitioned_lower(a, b, x) JUDGE_IF_SHORT(a, b, __glibcxx_check_partitioned_lower(a, b, x))
#define __glibcxx_requires_partitioned_upper(a, b, x) JUDGE_IF_SHORT(a, b, __glibcxx_check_partitioned_upper(a, b, x))
#define __glibcxx_requires_partitioned_lower_pred(a, b, x, less) \
    JUDGE_IF_SHORT(a, b, __glibcxx_check_partitioned_lower_pred(a, b, x, less))
#define __glibcxx_requires_partitioned_upper_pred(a, b, x, less) \
    JUDGE_IF_SHORT(a, b, __glibcxx_check_partitioned_upper_pred(a, b, x, less))
#endif
