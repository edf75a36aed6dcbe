package judge;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.jar.JarFile;

/** Starts a program, and makes an exception in any thread end the run: solutions often work in a second one. */
public final class Start implements Thread.UncaughtExceptionHandler {
    private static final int MOST_CAUSES = 20;
    private static boolean isWarm;

    private Start() {}

    /** The command is the program's class or jar, then its arguments. In a warm JVM, only each run's call returns. */
    public static void begin(String... command) {
        if (isWarm) return;
        // The empty report tells the judge that the JVM is up.
        report("");
        Thread.setDefaultUncaughtExceptionHandler(new Start());
        isWarm = System.getenv("JUDGE_WARM") != null;
        if (isWarm) Warm.serve(command);
    }

    /** Ends the run well, whatever threads the submission left running. */
    static void end() {
        if (isWarm) Run.exit(0);
        else Runtime.getRuntime().halt(0);
    }

    /** Runs a whole program. */
    public static void main(String[] command) throws Throwable {
        begin(command);
        callMain(mainClass(command[0]), ClassLoader.getSystemClassLoader(), command);
    }

    static void callMain(String mainClass, ClassLoader loader, String[] command) throws Throwable {
        Class<?> program = Class.forName(mainClass, true, loader);
        Method main = findMain(program, String[].class);
        if (main == null) main = findMain(program);
        if (main == null) throw new NoSuchMethodException(command[0].concat(".main"));
        main.setAccessible(true);
        Object[] passed = {Arrays.copyOfRange(command, 1, command.length)};
        try {
            Object receiver = Modifier.isStatic(main.getModifiers()) ? null : create(program);
            main.invoke(receiver, Arrays.copyOf(passed, main.getParameterCount()));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    static String mainClass(String classOrJar) throws IOException {
        if (classOrJar.indexOf('/') < 0) return classOrJar;
        try (JarFile jar = new JarFile(classOrJar)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** As JDK 25 finds it: any that is not private, static or not. */
    private static Method findMain(Class<?> program, Class<?>... parameters) {
        for (Class<?> type = program; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                boolean fits = method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters);
                if (fits && !Modifier.isPrivate(method.getModifiers())) return method;
            }
        }
        return null;
    }

    private static Object create(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        try {
            Throwable root = error;
            for (int depth = 0; depth < MOST_CAUSES && root.getCause() != null; depth++) root = root.getCause();
            report(describe(root) + "\n" + place(root));
            System.err.append("Exception in thread \"").append(thread.getName()).append("\" ");
            error.printStackTrace();
            System.out.flush();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static String describe(Throwable error) {
        if (error instanceof OutOfMemoryError) return "out-of-memory";
        if (error instanceof StackOverflowError) return "stack-overflow";
        return "message uncaught exception " + error.toString().split("\n")[0];
    }

    private static String place(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isOwn = !frame.getClassName().matches("(javax?|jdk|sun|kotlin|judge)\\..*|(.*\\.)?JudgeCall");
            if (isOwn) return "place " + frame.getFileName() + ":" + frame.getLineNumber();
        }
        return "";
    }

    /** Writes the crash report that language/crash.rs reads. */
    static void report(String lines) {
        try (FileOutputStream file = new FileOutputStream(new File(System.getenv("TMPDIR"), ".judge-crash"))) {
            file.write(lines.getBytes(StandardCharsets.UTF_8));
        } catch (IOException full) {
            // The judge looks for a full disk itself.
        }
    }
}
