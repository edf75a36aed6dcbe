package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Runs the submission once for each request, so that the JVM starts only once. process/warm.rs is the other end.
 *
 * <p>It replies only to a run that ended well. Anything else ends the JVM, and the judge runs that input afresh.
 */
final class Warm {
    /** A status of 0, and no copy whose time and memory would count. */
    private static final byte[] ENDED_WELL = new byte[24];
    /** Garbage may fill one in this many parts of the heap. More would look like memory that a run needs. */
    private static final int GARBAGE_PARTS = 8;

    private Warm() {}

    /** Never returns. The command is the program's class or jar, then its arguments. */
    static void serve(String[] command) {
        try (InputStream requests = new FileInputStream("/proc/self/fd/5");
                OutputStream replies = new FileOutputStream("/proc/self/fd/6")) {
            String mainClass = Start.mainClass(command[0]);
            replies.write(0);
            while (requests.read() >= 0) {
                new Run(mainClass, command).complete();
                replies.write(ENDED_WELL);
                collectGarbage();
            }
        } catch (IOException | InterruptedException error) {
            error.printStackTrace();
        }
        giveUp();
    }

    private static void collectGarbage() {
        Runtime runtime = Runtime.getRuntime();
        long used = runtime.totalMemory() - runtime.freeMemory();
        if (used > runtime.maxMemory() / GARBAGE_PARTS) runtime.gc();
    }

    /** Leaves this input to a fresh JVM. */
    static void giveUp() {
        Runtime.getRuntime().halt(1);
    }
}
