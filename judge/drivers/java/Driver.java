package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;

/**
 * Reads a Java submission's arguments, and writes its result. It keeps to classes that the JVM has
 * loaded anyway, and has no lambdas or string concatenation, which would slow every start.
 */
public final class Driver {
    private final FileInputStream input = new FileInputStream("/proc/self/fd/3");
    private final FileOutputStream output = new FileOutputStream("/proc/self/fd/4", true);
    private final byte[] buffer = new byte[8192];
    private int position;
    private int filled;
    private long started;

    public Driver() throws IOException {}

    public Object read(Class<?> type) throws IOException {
        if (type == double.class) return Double.longBitsToDouble(readWord());
        long word = readWord();
        if (type == int.class) return (int) word;
        if (type == long.class) return word;
        if (type == char.class) return (char) word;
        if (type == boolean.class) return word != 0;
        if (type == String.class) {
            byte[] bytes = new byte[(int) word];
            for (int i = 0; i < word; i++) bytes[i] = readByte();
            return new String(bytes, StandardCharsets.UTF_8);
        }
        Class<?> element = type.getComponentType();
        Object array = Array.newInstance(element, (int) word);
        for (int i = 0; i < word; i++) {
            // Reflection is slow enough to show on large arrays of numbers.
            if (element == int.class) ((int[]) array)[i] = (int) readWord();
            else if (element == long.class) ((long[]) array)[i] = readWord();
            else Array.set(array, i, read(element));
        }
        return array;
    }

    public void startClock() {
        started = System.nanoTime();
    }

    public long elapsed() {
        return System.nanoTime() - started;
    }

    /** Ends the process, whatever threads the submission left running. */
    public void reply(long elapsed, Object result) throws IOException {
        position = 0;
        for (byte letter : "returned".getBytes(StandardCharsets.UTF_8)) writeByte(letter);
        writeWord(elapsed);
        write(result, "the method returned null");
        output.write(buffer, 0, position);
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private void write(Object value, String ifNull) throws IOException {
        if (value == null) {
            Start.report("message ".concat(ifNull));
            Runtime.getRuntime().halt(1);
        } else if (value instanceof Double) {
            writeWord(Double.doubleToRawLongBits((Double) value));
        } else if (value instanceof Number) {
            writeWord(((Number) value).longValue());
        } else if (value instanceof Character) {
            writeWord((Character) value);
        } else if (value instanceof Boolean) {
            writeWord((Boolean) value ? 1 : 0);
        } else if (value instanceof String) {
            byte[] bytes = ((String) value).getBytes(StandardCharsets.UTF_8);
            // Half a surrogate pair becomes '?', which must not pass for a real one.
            if (!new String(bytes, StandardCharsets.UTF_8).equals(value)) bytes[0] = (byte) 0xff;
            writeWord(bytes.length);
            for (byte part : bytes) writeByte(part);
        } else {
            int count = Array.getLength(value);
            writeWord(count);
            for (int i = 0; i < count; i++) {
                if (value instanceof int[]) writeWord(((int[]) value)[i]);
                else if (value instanceof long[]) writeWord(((long[]) value)[i]);
                else write(Array.get(value, i), "the method returned an array that holds null");
            }
        }
    }

    private byte readByte() throws IOException {
        if (position == filled) {
            filled = input.read(buffer);
            position = 0;
        }
        return buffer[position++];
    }

    private long readWord() throws IOException {
        long word = 0;
        for (int shift = 0; shift < 64; shift += 8) word |= (readByte() & 0xffL) << shift;
        return word;
    }

    private void writeByte(byte part) throws IOException {
        if (position == buffer.length) {
            output.write(buffer);
            position = 0;
        }
        buffer[position++] = part;
    }

    private void writeWord(long word) throws IOException {
        for (int shift = 0; shift < 64; shift += 8) writeByte((byte) (word >>> shift));
    }
}
