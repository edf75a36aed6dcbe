package judge;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;

/** Reads and writes a list or a tree. It goes by reflection, since the class may be the submission's own. */
final class Nodes {
    private final Class<?> type;
    private final Field value;
    private final Field[] links;

    Nodes(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        value = field("val");
        boolean isList = type.getName().endsWith("ListNode");
        links = isList ? new Field[] {field("next")} : new Field[] {field("left"), field("right")};
    }

    private Field field(String name) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** The one with the fewest parameters. */
    private Constructor<?> constructor() {
        Constructor<?> best = null;
        for (Constructor<?> own : type.getDeclaredConstructors()) {
            if (best == null || own.getParameterCount() < best.getParameterCount()) best = own;
        }
        best.setAccessible(true);
        return best;
    }

    Object read(Driver driver, int count) throws IOException, ReflectiveOperationException {
        Constructor<?> constructor = constructor();
        Class<?>[] parameters = constructor.getParameterTypes();
        Object[] blanks = new Object[parameters.length];
        for (int i = 0; i < blanks.length; i++) blanks[i] = parameters[i].isPrimitive() ? (Object) 0 : null;
        Object[] nodes = new Object[count];
        for (int i = 0; i < count; i++) nodes[i] = constructor.newInstance(blanks);
        for (Object node : nodes) {
            value.set(node, (int) driver.readWord());
            for (Field link : links) {
                int target = (int) driver.readWord();
                link.set(node, target < 0 ? null : nodes[target]);
            }
        }
        return count == 0 ? null : nodes[0];
    }

    void write(Driver driver, Object first) throws IOException, ReflectiveOperationException {
        ArrayList<Object> nodes = new ArrayList<Object>();
        IdentityHashMap<Object, Integer> positions = new IdentityHashMap<Object, Integer>();
        positions.put(null, -1);
        meet(first, nodes, positions);
        for (int i = 0; i < nodes.size(); i++) {
            for (Field link : links) meet(link.get(nodes.get(i)), nodes, positions);
        }
        driver.writeWord(nodes.size());
        for (Object node : nodes) {
            driver.writeWord(((Number) value.get(node)).longValue());
            for (Field link : links) driver.writeWord(positions.get(link.get(node)));
        }
    }

    private static void meet(Object node, ArrayList<Object> nodes, IdentityHashMap<Object, Integer> positions) {
        if (positions.putIfAbsent(node, nodes.size()) == null) nodes.add(node);
    }
}
