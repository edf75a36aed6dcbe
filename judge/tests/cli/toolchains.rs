//! A program that works under its plain toolchain works here.

use crate::support::*;

const JAVA: &str = "import java.io.*;\nimport java.nio.file.*;\nimport java.util.*;\n\
                    public class Main { public static void main(String[] args) throws Exception { BODY } }";

fn java(body: &str) -> String {
    JAVA.replace("BODY", body)
}

#[test]
fn java_reads_its_input_through_channels_and_so_does_a_checker() {
    need!("java");
    let project = Project::echoing("7\n");
    let reads = [
        "System.out.print(Files.readString(Path.of(\"/dev/stdin\")));",
        "System.out.print(new String(Files.readAllBytes(Paths.get(\"/dev/stdin\"))));",
        "java.nio.ByteBuffer b = java.nio.ByteBuffer.allocate(9); new FileInputStream(FileDescriptor.in).getChannel().read(b); \
         b.flip(); new FileOutputStream(FileDescriptor.out).getChannel().write(b);",
    ];
    project
        .write("all.java", java(&reads.map(|read| format!("{{ {read} }}")).join(" ")))
        .write("cases/p/1.out", "7 7 7");
    project
        .write("check.java", java("System.exit(Files.readString(Path.of(args[1])).equals(\"7\\n7\\n7\\n\") ? 0 : 1);"));
    project.judge("all.java").exits(0);
    project.judge("all.java --checker check.java").exits(0);
}

#[test]
fn a_program_may_lift_its_stack_limit_and_still_has_a_memory_limit() {
    need!("cpp", "py");
    let project = Project::echoing("7");
    project.write("a.py", "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\nprint(7)");
    project.judge("a.py").exits(0);
    let source = "#include <cstdio>\n#include <sys/resource.h>\n\
                  int dive(long n) { volatile char frame[999]; frame[0] = 1; return n ? dive(n - 1) * frame[0] : 7; }\n\
                  int main() { long n; scanf(\"%ld\", &n); rlimit all = {RLIM_INFINITY, RLIM_INFINITY};\n\
                  if (setrlimit(RLIMIT_STACK, &all)) return 1; printf(\"%d\", dive(n)); }";
    project.write("a.cpp", source).write("cases/p/2.in", "100000").write("cases/p/2.out", "7");
    assert_eq!(project.judge("a.cpp --memory-limit 64MB --format json").verdicts(), "AC MLE");
}

#[test]
fn harmless_system_calls_are_allowed() {
    need!("py");
    let source = "import asyncio, ctypes, errno, os, socket
asyncio.run(asyncio.sleep(0))
os.posix_fadvise(0, 0, 0, os.POSIX_FADV_SEQUENTIAL), os.getresuid(), os.getpgrp(), os.preadv(0, [bytearray(1)], 0)
PR_SVE_GET_VL = 51
assert ctypes.CDLL(None, use_errno=True).prctl(PR_SVE_GET_VL, 0, 0, 0, 0) >= 0 or ctypes.get_errno() == errno.EINVAL
try: socket.socketpair(type=socket.SOCK_DGRAM)
except PermissionError: print(7)";
    if sandbox_works() {
        Project::echoing("7").write("a.py", source).judge("a.py --time-limit 20s").exits(0);
    }
}

#[test]
fn the_paths_that_a_program_may_read_stay_open_while_it_runs() {
    if !(have("cpp") && sandbox_works()) {
        return;
    }
    let project = Project::acting(&["sleep"]);
    let judge = project.command(&format!("'{}' --time-limit 50s", fixture("Actor.cpp"))).spawn().unwrap();
    wait_until("a launcher holds the build's folder", || {
        let open = glob::glob("/proc/[0-9]*/fd/*").unwrap().flatten().flat_map(std::fs::read_link);
        open.into_iter().any(|path| path.starts_with(project.path(".tmp")) && path.ends_with("out"))
            && project.processes().iter().any(|line| line.ends_with("/program\0"))
    });
    interrupt(&judge);
    Run::finish(judge).exits(130);
}
