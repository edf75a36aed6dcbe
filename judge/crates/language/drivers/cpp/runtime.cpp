// Input, output and crash handling for C++ submissions. It is compiled on its own, so that a
// submission's macros cannot reach it, and it uses syscall(), since a submission may well have a
// global called read, write or time. It builds from C++98 on.

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

// Defined after a submission that has a method; a whole program has none.
extern "C" void judge_flush_streams() __attribute__((weak));

// std::cout and its flush, if the program has libstdc++'s. Out of step with stdio, it has a buffer of its own.
extern void* standard_stream __asm__("_ZSt4cout") __attribute__((weak));
extern void flush_stream(void*) __asm__("_ZNSo5flushEv") __attribute__((weak));

namespace {

const int ARGUMENTS = 3, REPLY = 4;

char arguments[1 << 14], reply[1 << 14];
size_t position, filled, written;
int64_t started, elapsed;

int64_t now() {
    timespec time;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return static_cast<int64_t>(time.tv_sec) * 1000000000 + time.tv_nsec;
}

void send_reply() {
    for (size_t sent = 0; sent < written;) {
        long count = syscall(SYS_write, REPLY, reply + sent, written - sent);
        if (count <= 0) _exit(0);
        sent += static_cast<size_t>(count);
    }
    written = 0;
}

void flush_prints() {
    if (judge_flush_streams) {
        judge_flush_streams();
    } else if (&standard_stream && flush_stream && standard_stream) {
        flush_stream(&standard_stream);
    }
    fflush_unlocked(stdout);
}

// Adds a line to the crash report that language/crash.rs reads.
template <size_t size> void report(const char (&line)[size]) {
    const char* scratch = getenv("TMPDIR");
    long folder = scratch ? syscall(SYS_openat, AT_FDCWD, scratch, O_PATH) : -1;
    long file = syscall(SYS_openat, folder, ".judge-crash", O_WRONLY | O_CREAT | O_APPEND, 0600);
    syscall(SYS_write, file, line, size - 1);
}

// C reports a refused call only in errno, which is still there if the program ends soon after.
__attribute__((destructor)) void report_refusal() {
    if (errno == EACCES || errno == EPERM) report("refused\n");
}

uintptr_t stack_top;

bool is_stack_overflow(const siginfo_t* fault, const ucontext_t* context) {
#ifdef __x86_64__
    uintptr_t pointer = static_cast<uintptr_t>(context->uc_mcontext.gregs[REG_RSP]);
#else
    uintptr_t pointer = context->uc_mcontext.sp;
#endif
    uintptr_t address = reinterpret_cast<uintptr_t>(fault->si_addr);
    // All that lies between the stack pointer and the top is mapped, unless the stack ran out.
    return syscall(SYS_gettid) == syscall(SYS_getpid) && address + 4096 >= pointer && address < stack_top;
}

void on_fatal_signal(int number, siginfo_t* fault, void* context) {
    report_refusal();
    if (number == SIGSEGV && is_stack_overflow(fault, static_cast<ucontext_t*>(context))) report("stack-overflow\n");
    flush_prints();
    syscall(SYS_kill, syscall(SYS_getpid), number);
}

// Runs before the submission's static initialisers. A sanitizer's handler, if any, says more.
__attribute__((constructor(101))) void catch_fatal_signals() {
    static char spare_stack[1 << 16];
    static stack_t stack;
    static struct sigaction action, previous;
    errno = 0;
    stack_top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
    sigaction(SIGSEGV, 0, &previous);
    if (previous.sa_handler != SIG_DFL) return;
    sigaltstack(&stack, 0);
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGTRAP, SIGTERM};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, 0);
}

}  // namespace

extern "C" {

// Zeroed, as solutions that never initialise their members assume, yet costing nothing until used.
void* judge_allocate(size_t size) {
    void* memory = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        report("out-of-memory\n");
        _exit(1);
    }
    return memory;
}

void judge_read(void* into, size_t size) {
    for (size_t done = 0; done < size; done++) {
        if (position == filled) {
            long count = syscall(SYS_read, ARGUMENTS, arguments, sizeof arguments);
            if (count <= 0) _exit(0);
            position = 0;
            filled = static_cast<size_t>(count);
        }
        static_cast<char*>(into)[done] = arguments[position++];
    }
}

void judge_write(const void* from, size_t size) {
    for (size_t done = 0; done < size; done++) {
        if (written == sizeof reply) send_reply();
        reply[written++] = static_cast<const char*>(from)[done];
    }
}

void judge_start_clock() {
    judge_write("returned", 8);
    now();  // The first call pays for page faults.
    started = now();
}

void judge_stop_clock() { elapsed = now() - started; }

// Skips static destructors: the answer has been given.
void judge_finish() {
    judge_write(&elapsed, sizeof elapsed);
    judge_write("returned", 8);
    send_reply();
    flush_prints();
    _exit(0);
}
}
