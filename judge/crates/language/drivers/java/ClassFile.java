package judge;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adapts a class to a warm JVM. Only its constant pool changes; see section 4.4 of the JVM's specification. */
final class ClassFile {
    /** Members of the JDK, and the driver's class whose member of the same name stands for each. */
    private static final Map<String, String> STAND_INS = new HashMap<>();

    static {
        STAND_INS.put("java/lang/System.exit", "judge/Run");
        STAND_INS.put("java/io/FileDescriptor.in", "judge/Streams");
        STAND_INS.put("java/io/FileDescriptor.out", "judge/Streams");
        STAND_INS.put("java/io/FileDescriptor.err", "judge/Streams");
    }

    /** These outlast a run, or act when the JVM ends. One with no class may be declared or inherited by any. */
    private static final List<String> REFUSED = Arrays.asList(
            "java/lang/IO.readln",
            "java/lang/System.clearProperty",
            "java/lang/System.console",
            "java/lang/System.getProperties",
            "java/lang/System.setProperties",
            "java/lang/System.setProperty",
            "java/lang/System.setSecurityManager",
            "java/util/SimpleTimeZone.setDefault",
            "java/util/TimeZone.setDefault",
            "addShutdownHook",
            "finalize",
            "getSystemClassLoader",
            "privateLookupIn",
            "setAccessible",
            "setDaemon",
            "trySetAccessible");

    private static final int COUNT_OFFSET = 8;
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    /** The bytes that follow each tag. A text's own bytes come on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer bytes;
    /** Of each constant, or 0 where an index is unused. */
    private final int[] tags;
    private final int[] offsets;
    private final int endOfPool;

    ClassFile(byte[] code) {
        bytes = ByteBuffer.wrap(code);
        tags = new int[bytes.getChar(COUNT_OFFSET)];
        offsets = new int[tags.length];
        int offset = COUNT_OFFSET + 2;
        for (int index = 1; index < tags.length; index++) {
            int tag = code[offset++];
            tags[index] = tag;
            offsets[index] = offset;
            offset += SIZES[tag] + (tag == TEXT ? bytes.getChar(offset) : 0);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        endOfPool = offset;
    }

    /** Returns only if the class can run warm. */
    byte[] adapted() throws IOException {
        ByteArrayOutputStream added = new ByteArrayOutputStream();
        int count = tags.length;
        for (int index = 1; index < tags.length; index++) {
            boolean isMember = tags[index] == FIELD || tags[index] == METHOD;
            if (!isMember && tags[index] != TEXT) continue;
            String name = isMember ? member(index) : text(index);
            if (REFUSED.contains(name)) Warm.giveUp();
            if (isMember && STAND_INS.containsKey(name)) {
                writeClass(new DataOutputStream(added), STAND_INS.get(name), count);
                bytes.putChar(offsets[index], (char) count);
                count += 2;
            }
        }
        bytes.putChar(COUNT_OFFSET, (char) count);
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        code.write(bytes.array(), 0, endOfPool);
        added.writeTo(code);
        code.write(bytes.array(), endOfPool, bytes.capacity() - endOfPool);
        return code.toByteArray();
    }

    /** Two constants: the class, at this index, and then its name. */
    private static void writeClass(DataOutputStream pool, String name, int index) throws IOException {
        pool.writeByte(CLASS);
        pool.writeShort(index + 1);
        pool.writeByte(TEXT);
        pool.writeUTF(name);
    }

    private String member(int index) {
        String owner = text(link(link(index, 0), 0));
        String name = text(link(link(index, 1), 0));
        return String.join(".", owner, name);
    }

    /** The index that a constant holds at this position. */
    private int link(int index, int position) {
        return bytes.getChar(offsets[index] + 2 * position);
    }

    private String text(int index) {
        return new String(bytes.array(), offsets[index] + 2, bytes.getChar(offsets[index]), StandardCharsets.UTF_8);
    }
}
