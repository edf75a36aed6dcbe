// Comes before a LeetCode solution. A JUDGE_OWN_ macro says that the solution defines that type itself.

#include <bits/stdc++.h>
using namespace std;
// The JUDGE_OWN_ macros go here.
#ifndef JUDGE_OWN_ListNode
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int value = 0, ListNode* rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifndef JUDGE_OWN_TreeNode
struct TreeNode {
    int val;
    TreeNode* left;
    TreeNode* right;
    TreeNode(int value = 0, TreeNode* first = nullptr, TreeNode* second = nullptr)
        : val(value), left(first), right(second) {}
};
#endif

// C++23's `[&](this auto&& self, ...)` needs GCC 14. Before that, the lambda is wrapped, and is passed its wrapper.
#ifdef __cpp_explicit_this_parameter
#define JUDGE_RECURSIVE
#define JUDGE_THIS this
#else
#define JUDGE_RECURSIVE ::judge_driver::Wrap() +
#define JUDGE_THIS
namespace judge_driver {
// Two wrappers, since a call whose type is still being deduced cannot be made again from inside itself.
template <class Lambda> struct Itself {
    Lambda& lambda;
    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        return lambda(*this, std::forward<Arguments>(arguments)...);
    }
};
template <class Lambda> struct Recursive {
    mutable Lambda lambda;
    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        const Itself<Lambda> itself{lambda};
        return lambda(itself, std::forward<Arguments>(arguments)...);
    }
};
struct Wrap {
    template <class Lambda> Recursive<Lambda> operator+(Lambda lambda) const { return {std::move(lambda)}; }
};
}  // namespace judge_driver
#endif
