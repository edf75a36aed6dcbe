package judge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;

/** The standard streams of one run in a warm JVM. They are opened anew, since a submission may close them. */
public final class Streams {
    /** These stand for FileDescriptor's fields. */
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final File OUTPUT = new File("/proc/self/fd/1");
    private static final File RESULT = new File("/proc/self/fd/4");

    private final FileInputStream input = new FileInputStream("/proc/self/fd/0");
    private final FileOutputStream output = new FileOutputStream(OUTPUT);
    private final FileOutputStream errors = new FileOutputStream("/proc/self/fd/2");
    private final Buffer outputBuffer = new Buffer(output);
    private long sizeAtClosing;

    Streams() throws IOException {
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(outputBuffer, true, encoding("stdout.encoding")));
        System.setErr(new PrintStream(new Buffer(errors), true, encoding("stderr.encoding")));
    }

    private static String encoding(String property) {
        return System.getProperty(property, Charset.defaultCharset().name());
    }

    /** Flushes nothing, just as the end of a process does not. */
    void close() {
        // How much of that a JVM would have written depends on its version.
        if (!outputBuffer.isEmpty()) Warm.giveUp();
        try {
            input.close();
            output.close();
            errors.close();
        } catch (IOException error) {
            Warm.giveUp();
        }
        sizeAtClosing = answerSize();
    }

    /** The submission may have opened one of the files by name. */
    boolean wereWrittenSinceClosing() {
        return answerSize() != sizeAtClosing;
    }

    private static long answerSize() {
        return OUTPUT.length() + RESULT.length();
    }

    private static final class Buffer extends BufferedOutputStream {
        Buffer(OutputStream file) {
            super(file);
        }

        boolean isEmpty() {
            return count == 0;
        }
    }
}
