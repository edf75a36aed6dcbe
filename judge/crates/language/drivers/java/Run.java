package judge;

import java.io.IOException;
import java.util.Locale;

/** One run in a warm JVM, from its main thread's start to its last thread's end. */
public final class Run implements Runnable {
    private static final ThreadGroup THREADS = new Threads();
    private static final Thread.UncaughtExceptionHandler HANDLER = Thread.getDefaultUncaughtExceptionHandler();
    private static final Locale LOCALE = Locale.getDefault();
    private static final Locale DISPLAY_LOCALE = Locale.getDefault(Locale.Category.DISPLAY);
    private static final Locale FORMAT_LOCALE = Locale.getDefault(Locale.Category.FORMAT);
    private static volatile Run current;

    private final String mainClass;
    private final String[] command;
    private final Streams streams = new Streams();
    private volatile boolean hasExited;

    Run(String mainClass, String[] command) throws IOException {
        this.mainClass = mainClass;
        this.command = command;
    }

    /** Returns only if the run ended well, and left nothing that the next could notice. */
    void complete() throws InterruptedException {
        current = this;
        int earlierThreads = countAllThreads();
        Thread main = new Thread(THREADS, this, "main");
        main.setContextClassLoader(new Reloader());
        main.start();
        joinThreads();
        end();
        // A library's pool may keep its threads in another group.
        if (countAllThreads() > earlierThreads || streams.wereWrittenSinceClosing()) Warm.giveUp();
        restoreDefaults();
    }

    @Override
    public void run() {
        try {
            Start.callMain(mainClass, Thread.currentThread().getContextClassLoader(), command);
        } catch (Throwable error) {
            // Not left to a handler, since the submission may have set its own.
            fail();
        }
    }

    /** Stands for System.exit. A thread cannot be stopped, so it unwinds, and nothing that it then does counts. */
    public static void exit(int status) {
        if (status != 0) current.fail();
        current.end();
        throw new Error("the program has exited");
    }

    private void fail() {
        if (!hasExited) Warm.giveUp();
    }

    private synchronized void end() {
        if (hasExited) return;
        hasExited = true;
        streams.close();
    }

    private static void joinThreads() throws InterruptedException {
        Thread[] living = new Thread[1];
        while (THREADS.enumerate(living) > 0) {
            // A JVM would not have waited for it.
            if (living[0].isDaemon()) Warm.giveUp();
            living[0].join();
        }
    }

    private static int countAllThreads() {
        ThreadGroup top = THREADS;
        while (top.getParent() != null) top = top.getParent();
        return top.activeCount();
    }

    private static void restoreDefaults() {
        Thread.setDefaultUncaughtExceptionHandler(HANDLER);
        Locale.setDefault(LOCALE);
        Locale.setDefault(Locale.Category.DISPLAY, DISPLAY_LOCALE);
        Locale.setDefault(Locale.Category.FORMAT, FORMAT_LOCALE);
    }

    /** A group hears of an exception before any default handler that the submission sets. */
    private static final class Threads extends ThreadGroup {
        Threads() {
            super("main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            current.fail();
        }
    }
}
