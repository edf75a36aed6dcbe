package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a Java submission's arguments, and writes its result. It keeps to classes that the JVM has
 * loaded anyway, and has no lambdas or string concatenation, which would slow every start.
 */
public final class Driver {
    private final FileInputStream input = new FileInputStream("/proc/self/fd/3");
    private final FileOutputStream output = new FileOutputStream("/proc/self/fd/4", true);
    private final byte[] arguments = new byte[8192];
    private final byte[] reply = new byte[8192];
    private int position;
    private int filled;
    private int written;
    private long started;
    private long elapsed;

    public Driver() throws IOException {}

    /** The levels are the value's class, that of its elements, that of theirs, and so on. */
    public Object read(Class<?>... levels) throws IOException, ReflectiveOperationException {
        return read(levels, 0);
    }

    private Object read(Class<?>[] levels, int level) throws IOException, ReflectiveOperationException {
        Class<?> type = levels[level];
        long word = readWord();
        if (level + 1 < levels.length) return readElements(levels, level, (int) word);
        if (type == int.class || type == Integer.class) return (int) word;
        if (type == long.class || type == Long.class) return word;
        if (type == double.class || type == Double.class) return Double.longBitsToDouble(word);
        if (type == char.class || type == Character.class) return (char) word;
        if (type == boolean.class || type == Boolean.class) return word != 0;
        if (type != String.class) return new Nodes(type).read(this, (int) word);
        byte[] bytes = new byte[(int) word];
        for (int i = 0; i < word; i++) bytes[i] = readByte();
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private Object readElements(Class<?>[] levels, int level, int count)
            throws IOException, ReflectiveOperationException {
        if (!levels[level].isArray()) {
            ArrayList<Object> list = new ArrayList<Object>(count);
            for (int i = 0; i < count; i++) list.add(read(levels, level + 1));
            return list;
        }
        Class<?> element = levels[level + 1];
        Object array = Array.newInstance(element, count);
        for (int i = 0; i < count; i++) {
            // Reflection is slow enough to show on large arrays of numbers.
            if (element == int.class) ((int[]) array)[i] = (int) readWord();
            else if (element == long.class) ((long[]) array)[i] = readWord();
            else Array.set(array, i, read(levels, level + 1));
        }
        return array;
    }

    public void startClock() throws IOException {
        writeMagic();
        started = System.nanoTime();
    }

    public void stopClock() {
        elapsed = System.nanoTime() - started;
    }

    /** Sends the reply, and ends the run. */
    public void finish() throws IOException {
        writeWord(elapsed);
        writeMagic();
        output.write(reply, 0, written);
        input.close();
        output.close();
        System.out.flush();
        Start.end();
    }

    private void writeMagic() throws IOException {
        for (byte letter : "returned".getBytes(StandardCharsets.UTF_8)) writeByte(letter);
    }

    public void write(Object value, Class<?>... levels) throws IOException, ReflectiveOperationException {
        write(value, levels, 0);
    }

    private void write(Object value, Class<?>[] levels, int level) throws IOException, ReflectiveOperationException {
        if (value instanceof Double) {
            writeWord(Double.doubleToRawLongBits((Double) value));
        } else if (value instanceof Number) {
            writeWord(((Number) value).longValue());
        } else if (value instanceof Character) {
            writeWord((Character) value);
        } else if (value instanceof Boolean) {
            writeWord((Boolean) value ? 1 : 0);
        } else if (value instanceof String) {
            writeText((String) value);
        } else if (levels[level].getName().endsWith("Node")) {
            new Nodes(levels[level]).write(this, value);
        } else if (value == null) {
            Start.report("message the method returned ".concat(level == 0 ? "null" : "an array that holds null"));
            Runtime.getRuntime().halt(1);
        } else {
            writeElements(value instanceof List ? ((List<?>) value).toArray() : value, levels, level);
        }
    }

    private void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        // Half a surrogate pair becomes '?', which must not pass for a real one.
        if (!new String(bytes, StandardCharsets.UTF_8).equals(text)) bytes[0] = (byte) 0xff;
        writeWord(bytes.length);
        for (byte part : bytes) writeByte(part);
    }

    private void writeElements(Object array, Class<?>[] levels, int level)
            throws IOException, ReflectiveOperationException {
        int count = Array.getLength(array);
        writeWord(count);
        for (int i = 0; i < count; i++) {
            if (array instanceof int[]) writeWord(((int[]) array)[i]);
            else if (array instanceof long[]) writeWord(((long[]) array)[i]);
            else write(Array.get(array, i), levels, level + 1);
        }
    }

    private byte readByte() throws IOException {
        if (position == filled) {
            filled = input.read(arguments);
            position = 0;
        }
        return arguments[position++];
    }

    long readWord() throws IOException {
        long word = 0;
        for (int shift = 0; shift < 64; shift += 8) word |= (readByte() & 0xffL) << shift;
        return word;
    }

    private void writeByte(byte part) throws IOException {
        if (written == reply.length) {
            output.write(reply);
            written = 0;
        }
        reply[written++] = part;
    }

    void writeWord(long word) throws IOException {
        for (int shift = 0; shift < 64; shift += 8) writeByte((byte) (word >>> shift));
    }
}
