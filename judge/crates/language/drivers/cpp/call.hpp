// Follows the submission in the same file, once every name used here has been #undef'ed. It
// includes nothing, since headers would be read under the submission's macros.

extern "C" {
void* judge_allocate(__SIZE_TYPE__);
void judge_read(void*, __SIZE_TYPE__);
void judge_write(const void*, __SIZE_TYPE__);
void judge_start_clock();
void judge_stop_clock();
void judge_finish();

void judge_flush_streams() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}
}

namespace judge_driver {
struct Place {
    void* memory;
};
}  // namespace judge_driver

inline void* operator new(__SIZE_TYPE__, judge_driver::Place place) { return place.memory; }
inline void operator delete(void*, judge_driver::Place) {}

namespace judge_driver {

typedef __INT64_TYPE__ Word;
typedef __SIZE_TYPE__ Size;

// What the signature declares. Each stands for the C++ types that can hold it.
struct Integer {};
struct Real {};
struct Character {};
struct Truth {};
struct Text {};
template <class Kind> struct Array {};

template <class Solution> Place place_for() {
    Place place = {judge_allocate(sizeof(Solution))};
    return place;
}

inline Word read_word() {
    Word word;
    judge_read(&word, sizeof word);
    return word;
}

template <class Kind, class T> void take(Kind, T& value) { value = static_cast<T>(read_word()); }

inline void take(Real, double& value) { judge_read(&value, sizeof value); }

template <class String> void take(Text, String& text) {
    text.resize(static_cast<Size>(read_word()));
    if (!text.empty()) judge_read(&text[0], text.size());
}

template <class Kind, class Vector> void take(Array<Kind>, Vector& values) {
    values.resize(static_cast<Size>(read_word()));
    for (Size index = 0; index < values.size(); index++) take(Kind(), values[index]);
}

// An element of a vector<bool> is no lvalue.
template <class Vector> void take(Array<Truth>, Vector& truths) {
    truths.resize(static_cast<Size>(read_word()));
    for (Size index = 0; index < truths.size(); index++) truths[index] = read_word() != 0;
}

template <class Wide, class Narrow> void widen(Integer, Wide& wide, const Narrow& narrow) { wide = narrow; }

template <class Kind, class Wide, class Narrow> void widen(Array<Kind>, Wide& wide, const Narrow& narrow) {
    wide.resize(narrow.size());
    for (Size index = 0; index < wide.size(); index++) widen(Kind(), wide[index], narrow[index]);
}

// Integers that also pass as vectors of 64-bit ones: int64_t, or int after #define int long long.
template <class Kind, class Vector, class Longs, class LongLongs> struct Widening : Vector {
    Longs* longs;
    LongLongs* long_longs;
    Widening() : longs(), long_longs() {}
    template <class Wide> Wide& as(Wide*& copy) {
        copy = new Wide;
        widen(Kind(), *copy, *this);
        return *copy;
    }
    operator Longs&() { return as(longs); }
    operator LongLongs&() { return as(long_longs); }
};

// Stands for the type that is no wider than the vector's own.
struct Unused {};
template <class Kind, class Narrow> void widen(Array<Kind>, Unused&, const Narrow&) {}

inline void write_word(Word word) { judge_write(&word, sizeof word); }

inline void write_text(const char* text, Size size) {
    write_word(static_cast<Word>(size));
    judge_write(text, size);
}

template <class T> struct Returned {};
template <class Kind, class T> void give(Kind, const T&) { Returned<T>::is_not_the_declared_type(); }

inline void give(Integer, int value) { write_word(value); }
inline void give(Integer, unsigned value) { write_word(value); }
inline void give(Integer, long value) { write_word(value); }
inline void give(Integer, unsigned long value) { write_word(static_cast<Word>(value)); }
inline void give(Integer, long long value) { write_word(value); }
inline void give(Integer, unsigned long long value) { write_word(static_cast<Word>(value)); }
inline void give(Real, double value) { judge_write(&value, sizeof value); }
inline void give(Real, float value) { give(Real(), static_cast<double>(value)); }
inline void give(Real, long double value) { give(Real(), static_cast<double>(value)); }
inline void give(Character, char value) { write_word(static_cast<unsigned char>(value)); }
inline void give(Truth, bool value) { write_word(value); }
inline void give(Text, const char* text) { write_text(text, __builtin_strlen(text)); }

template <class String> void give(Text, const String& text) { write_text(text.c_str(), text.size()); }

template <class Kind, class Vector> void give(Array<Kind>, const Vector& values) {
    write_word(static_cast<Word>(values.size()));
    for (Size index = 0; index < values.size(); index++) {
        give(Kind(), static_cast<const typename Vector::value_type&>(values[index]));
    }
}

// A void method changes whichever copy it was given.
template <class Kind> void give(Array<Kind>, const Unused&) {}

template <class Kind, class Own, class Vector, class Longs, class LongLongs>
void give(Array<Kind> kind, const Widening<Own, Vector, Longs, LongLongs>& values) {
    if (values.longs) return give(kind, *values.longs);
    if (values.long_longs) return give(kind, *values.long_longs);
    give(kind, static_cast<const Vector&>(values));
}

// Keeps the optimiser from moving the method's work outside the clock.
inline void pin(const void* value) { __asm__ __volatile__("" : : "r"(value) : "memory"); }

template <class Kind, class T> void reply(Kind kind, const T& result) {
    pin(&result);
    judge_stop_clock();
    give(kind, result);
    judge_finish();
}

#if __cplusplus >= 201103L
// A parameter too narrow for its argument is a wrong signature, not a wrong answer.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"

// Arguments are moved if the method takes them so, which keeps copying out of its time.
template <class Kind, class Solution, class... Arguments>
auto call(int, Kind kind, Solution* solution, Arguments&... arguments)
    -> decltype(void(solution->JUDGE_METHOD(static_cast<Arguments&&>(arguments)...))) {
    reply(kind, solution->JUDGE_METHOD(static_cast<Arguments&&>(arguments)...));
}

template <class Kind, class Solution, class... Arguments>
void call(long, Kind kind, Solution* solution, Arguments&... arguments) {
    reply(kind, solution->JUDGE_METHOD(arguments...));
}
#pragma GCC diagnostic pop
#endif

}  // namespace judge_driver
