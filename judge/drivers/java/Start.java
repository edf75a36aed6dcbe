package judge;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Makes an exception in any thread end the run: solutions often do all their work in a second one. */
public final class Start implements Thread.UncaughtExceptionHandler {
    private Start() {}

    public static void watchThreads() {
        Thread.setDefaultUncaughtExceptionHandler(new Start());
    }

    /** Runs a whole program. The arguments are its class, then its own. */
    public static void main(String[] arguments) throws Throwable {
        watchThreads();
        Method main = Class.forName(arguments[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        try {
            System.err.append("Exception in thread \"").append(thread.getName()).append("\" ");
            error.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
