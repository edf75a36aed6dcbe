package judge;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Loads the submission's classes for one run, so that their static fields start afresh. */
final class Reloader extends ClassLoader {
    private static final Pattern DRIVERS = Pattern.compile("judge\\.(Start|Driver|Run|Streams)");
    /** The parts of the JDK that keep nothing from run to run, except through what {@link ClassFile} refuses. */
    private static final Pattern STATELESS = Pattern.compile(String.join("|",
            "java\\.(lang|io|math|nio|text|time)\\..*",
            "java\\.util\\.((concurrent|function|random|regex|stream)\\..*|[^.]*)",
            "java\\.awt\\.(Point|Polygon|Rectangle|geom\\..*)",
            "java\\.security\\.(SecureRandom|\\w*Exception)",
            // Reflection generates classes that extend these.
            "(sun|jdk\\.internal)\\.reflect\\.\\w*AccessorImpl"));

    private static final Map<String, Class<?>> SHARED = new ConcurrentHashMap<>();
    private static final Map<String, byte[]> OWN = new ConcurrentHashMap<>();

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!SHARED.containsKey(name) && !OWN.containsKey(name)) lookUp(name);
        byte[] code = OWN.get(name);
        if (code == null) return SHARED.get(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    private static void lookUp(String name) throws ClassNotFoundException {
        if (DRIVERS.matcher(name).matches()) {
            SHARED.put(name, Class.forName(name));
            return;
        }
        try {
            SHARED.put(name, getSystemClassLoader().getParent().loadClass(name));
            if (!STATELESS.matcher(name).matches()) Warm.giveUp();
        } catch (ClassNotFoundException notInJdk) {
            OWN.put(name, readOwn(name));
        }
    }

    private static byte[] readOwn(String name) throws ClassNotFoundException {
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/').concat(".class"))) {
            if (file == null) throw new ClassNotFoundException(name);
            ByteArrayOutputStream code = new ByteArrayOutputStream();
            byte[] piece = new byte[8192];
            for (int length = file.read(piece); length >= 0; length = file.read(piece)) code.write(piece, 0, length);
            return new ClassFile(code.toByteArray()).adapted();
        } catch (IOException | RuntimeException unreadable) {
            Warm.giveUp();
            throw new ClassNotFoundException(name);
        }
    }
}
