// The baseline: runs a command once for each input file, with no limits and no checking.
// Usage: spawn COUNT FOLDER COMMAND...
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string>

int main(int, char** arguments) {
    for (int number = 0; number < std::stoi(arguments[1]); number++) {
        std::string input = std::string(arguments[2]) + "/" + std::to_string(number) + ".in";
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, 0, input.c_str(), O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
        pid_t child;
        int status;
        if (posix_spawnp(&child, arguments[3], &files, nullptr, arguments + 3, environ)) return 1;
        if (waitpid(child, &status, 0) < 0 || status) return 1;
        posix_spawn_file_actions_destroy(&files);
    }
}
