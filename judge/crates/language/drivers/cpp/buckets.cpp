// Asks the compiler's own library how many buckets a hash table has, since that differs from version to version.
// The first line has each number that a growing table goes through. The second has one for each size that is reserved.

#include <cstdio>
#include <cstdlib>
#include <unordered_set>

int main(int count, char** sizes) {
    std::unordered_set<int> growing;
    std::size_t last = 0;
    for (int key = 0; key < 1000000; key++) {
        growing.insert(key);
        if (growing.bucket_count() != last) std::printf("%zu ", last = growing.bucket_count());
    }
    std::puts("");
    for (int index = 1; index < count; index++) {
        std::unordered_set<int> reserved;
        reserved.reserve(std::strtoul(sizes[index], nullptr, 10));
        std::printf("%zu ", reserved.bucket_count());
    }
}
